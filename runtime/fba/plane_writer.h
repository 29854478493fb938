#pragma once

#include "runtime/fba/bits.h"
#include "runtime/fba/plane.h"

namespace troupe::fba {

/// One frame, each value as a whole number of its steps. Differences are taken between these, so no error
/// can build up.
using Levels = std::array<int, channel_count>;

/// What an I plane settles until the next one.
struct IntraSettings {
  Quantisers quantisers;
  bool male = false;
  ChannelMask active;  ///< With all the fields of FAP 1 or none, and likewise FAP 2.
  std::array<Limits, channel_count> limits{};
};

/// Writes a stream plane by plane, and needs to know nothing of the frames to come. Levels must lie within
/// the limits in force.
class PlaneWriter {
 public:
  PlaneWriter() { bits_.put(object_start_code, 32); }

  /// Padding and then a start code make the next plane begin at a byte, where a listener can join if it is an
  /// I plane.
  void pad() { bits_.pad(); }
  void write_code(std::uint32_t code) { bits_.put(code, 32); }

  /// Sends all four lists of limits, since decoders disagree about the defaults.
  void write_intra(PlaneHeader header, const IntraSettings& settings, const Levels& levels);
  void write_predicted(PlaneHeader header, const Levels& levels);
  void finish();

  /// The whole bytes written since the last call.
  std::string take_bytes() { return bits_.take_bytes(); }

 private:
  void write_header(const PlaneHeader& header);
  void write_masks(Part part);
  void write_limits(Part part, const IntraSettings& settings);
  void write_values(Part part, bool intra, const Levels& levels);

  BitWriter bits_;
  ChannelMask active_;
  std::array<Coding, channel_count> codings_;
  Levels previous_{};
};

}  // namespace troupe::fba
