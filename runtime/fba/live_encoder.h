#pragma once

#include "runtime/fba/leveller.h"

namespace troupe::fba {

/// Writes a stream as its frames come. It cannot look ahead to narrow the limits, so it is larger than a file
/// of the same motion. Each plane is whole bytes, so a listener can decode it at once.
class LiveEncoder {
 public:
  struct Plane {
    std::string bytes;
    bool is_intra = false;
  };

  /// The source's frames are not asked for.
  LiveEncoder(const Source& source, const Options& options);

  /// A value that no plane can hold is sent as near as can be.
  Plane encode(const Values& values);

  /// A plane that repeats the last for some frames that were missed, so that the stream keeps time.
  std::string hold(std::int64_t frames);

 private:
  Leveller leveller_;
  PlaneWriter writer_;
  PlaneHeader header_;
  IntraSettings settings_;
  std::int64_t interval_;                    ///< In frames.
  std::optional<std::int64_t> since_intra_;  ///< Absent before the first plane.
  Levels last_{};
  Values wrap_{};
};

}  // namespace troupe::fba
