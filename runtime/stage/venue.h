#pragma once

#include <functional>

#include "runtime/stage/timeline.h"

namespace troupe {

/// How often characters and gatherings decide.
inline constexpr Time director_tick = std::chrono::milliseconds(200);

/// Whatever holds the timeline, so that directors work alike on a live stage and ahead of a render.
class Venue {
 public:
  virtual ~Venue() = default;

  virtual std::shared_ptr<const Timeline> timeline() const = 0;

  /// `edit` changes a timeline after a time, or returns false. It may be called more than once.
  virtual bool change(const std::function<bool(Timeline&, Time)>& edit) = 0;

  /// Whether the directors of dialogue act on each line as it is added, and not on the whole scene
  /// afterwards.
  virtual bool is_live() const = 0;

  /// Whether a line can be timed without holding everyone up. If not, its synthesis has been begun, and the
  /// director asks again at a later tick.
  virtual bool is_voiced(const SpeechRequest& /*request*/) { return true; }
};

}  // namespace troupe
