#pragma once

#include <functional>

#include "runtime/stage/timeline.h"

/// The director of actors who have roles or a demeanour. It works alike on a live stage and ahead of a
/// render.
namespace troupe::characters {

inline constexpr Time tick = std::chrono::milliseconds(200);

/// Whatever holds the timeline.
class Venue {
 public:
  virtual ~Venue() = default;

  virtual std::shared_ptr<const Timeline> timeline() const = 0;

  /// `edit` changes a timeline after a time, or returns false. It may be called more than once.
  virtual bool change(const std::function<bool(Timeline&, Time)>& edit) = 0;

  /// Whether the directors of dialogue act on each line as it is added, and not on the whole scene
  /// afterwards.
  virtual bool is_live() const = 0;
};

}  // namespace troupe::characters
