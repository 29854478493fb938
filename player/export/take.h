#pragma once

#include "player/export/request.h"
#include "runtime/camera/camera_plan.h"

namespace troupe {

/// The frames of a performance that go into one output. Frame k of the performance shows time k / rate.
struct Take {
  const Performance& performance;
  const RenderRequest& request;
  FrameRate rate;
  std::int64_t first_frame = 0;
  std::int64_t frames = 0;
  std::size_t actor = 0;     ///< For a format that holds one, and for the camera to follow.
  bool singled_out = false;  ///< Whether that actor was asked for, by `--actor` or by `{actor}`.

  /// Filled by `cameras`, and shared by the take's copies.
  std::shared_ptr<std::optional<CameraPlan>> planned = std::make_shared<std::optional<CameraPlan>>();

  /// They are planned once, when an output first needs them.
  const CameraPlan& cameras() const {
    if (!*planned)
      planned->emplace(performance, camera_choice(request, actor, singled_out), aspect_of(request.size));
    return **planned;
  }

  /// Of the take's own frame, counted from 0.
  Time time_of(std::int64_t frame) const { return rate.time_of(first_frame + frame); }
};

}  // namespace troupe
