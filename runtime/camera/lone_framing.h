#pragma once

#include "runtime/camera/camera.h"
#include "runtime/camera/camera_choice.h"
#include "runtime/motion/performance.h"

namespace troupe {

/// The one shot of a script that is not a scene.
class LoneFraming {
 public:
  LoneFraming(const Performance& performance, const CameraChoice& choice, float aspect);

  Camera camera_at(Time time) const;

 private:
  /// A point of the followed actor, averaged over the moments around `time` so that the camera glides.
  Vector3 followed(Time time, Joint joint, const Vector3& point, double seconds) const;
  /// How far a clip has the hips below where they are in standing; nothing for a dip or a sway.
  float lowered_by_clips(Time time) const;
  void frame_all_action();
  Camera looking_at(const Vector3& centre, float half_height, float half_width, float half_depth) const;

  const Performance& performance_;
  CameraChoice choice_;
  float aspect_;
  float reach_ = 0;  ///< How far across the picture the body goes from where it stands.
  std::optional<Camera> fixed_;
};

}  // namespace troupe
