#pragma once

#include "runtime/fba/encoder.h"
#include "runtime/fba/plane_writer.h"

namespace troupe::fba {

/// Counts a source's values in steps, and tells what the widest limits cannot hold.
class Leveller {
 public:
  Leveller(const Source& source, const Quantisers& quantisers);

  const Quantisers& quantisers() const { return quantisers_; }
  const Coding& widest(Channel channel) const { return widest_[channel]; }

  /// Those that are driven.
  const std::vector<Channel>& channels() const { return channels_; }

  /// The whole turns that must be taken off rotations to bring them within an I plane's range.
  Values wraps_of(const Values& values) const;

  /// For an I plane.
  Levels levels_of(const Values& values, const Values& wrap) const;

  /// For a P plane. A rotation that leaps too far goes the shorter way round, which changes `wrap`.
  Levels levels_after(const Levels& last, const Values& values, Values& wrap) const;

  /// The first channel that such a plane could not hold, if any.
  std::optional<Channel> beyond_intra(const Values& values) const;
  std::optional<Channel> beyond_predicted(const Levels& from, const Levels& to) const;

 private:
  int level_of(Channel channel, double value) const;
  double wrap_of(Channel channel, double value) const;

  Quantisers quantisers_;
  BodySteps steps_;
  std::vector<Channel> channels_;
  std::array<Coding, channel_count> widest_;
};

}  // namespace troupe::fba
