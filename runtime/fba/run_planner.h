#pragma once

#include "runtime/fba/encoder.h"
#include "runtime/fba/plane_writer.h"

namespace troupe::fba {

/// An I plane and the P planes that follow it.
struct Run {
  std::int64_t first = 0;
  std::int64_t end = 0;
  IntraSettings settings;
  Values wrap{};  ///< Whole turns that are taken off rotations, to bring them within an I plane's range.
};

/// Looks through the frames of each run before any is written, so that its masks and limits are the
/// tightest that hold them. The adaptive coder starts afresh at each I plane, and pays for every value
/// that the limits allow.
class RunPlanner {
 public:
  RunPlanner(const Source& source, const Options& options);

  /// The run after the one before.
  Result<Run> next();

  /// For an I plane.
  Levels levels_of(const Values& values, const Values& wrap) const;

  /// For a P plane. A rotation that leaps too far goes the shorter way round, which changes `wrap`.
  Levels levels_after(const Levels& last, const Values& values, Values& wrap) const;

 private:
  int level_of(Channel channel, double value) const;
  double wrap_of(Channel channel, double value) const;

  /// The first channel that an I plane could not hold, if any.
  std::optional<Channel> beyond_intra(const Values& values) const;
  std::optional<Channel> beyond_predicted(const Levels& from, const Levels& to) const;

  Error out_of_range(Channel channel, std::int64_t frame, const Values& values) const;
  Error too_sudden(Channel channel, std::int64_t frame, double steps, Channel far) const;
  Error turns_too_far(std::int64_t frame, double turn) const;
  std::string quantity(Channel channel, double value) const;

  const Source& source_;
  Quantisers quantisers_;
  std::int64_t interval_;          ///< In frames.
  std::vector<Channel> channels_;  ///< Those that are driven.
  std::array<Coding, channel_count> widest_;
  std::int64_t frame_ = 0;
  ChannelMask owed_;  ///< Must be coded in the next run even if they stay at zero.
};

}  // namespace troupe::fba
