#pragma once

#include "player/export/take.h"
#include "runtime/figure/camera.h"

namespace troupe {

/// Places the camera for each moment. It depends on the whole performance and not on the take's frames,
/// so any frame looks the same however it is reached.
class Framing {
 public:
  Framing(const Take& take, ImageSize size);

  Camera camera_at(Time time) const;

 private:
  /// A point of the followed actor, averaged over the moments around `time` so that the camera glides.
  Vector3 followed(Time time, Joint joint, const Vector3& point, double seconds) const;
  void frame_all_action();
  Camera looking_at(const Vector3& centre, float half_height, float half_width, float half_depth) const;

  const Take& take_;
  float aspect_;
  std::optional<Camera> fixed_;
};

}  // namespace troupe
