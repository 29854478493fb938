#pragma once

#include <array>
#include <optional>

#include "runtime/base/time.h"

namespace troupe::preview {

/// Chooses the frames to draw while playing. Each is begun so that it is ready when its sound is heard, and
/// those for which there is no time are left out.
class Pacer {
 public:
  /// After a jump.
  void restart() { last_.reset(); }

  /// For a renderer that is free at `now`. Nothing while it is far enough ahead.
  std::optional<std::int64_t> next_frame(Time now, FrameRate rate);

  void note_cost(Time cost);

  std::int64_t dropped() const { return dropped_; }

 private:
  Time expected_cost() const;

  std::array<Time, 5> costs_{};
  std::size_t noted_ = 0;
  std::optional<std::int64_t> last_;
  std::int64_t dropped_ = 0;
};

}  // namespace troupe::preview
