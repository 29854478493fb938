#include "runtime/figure/drawn_gaze.h"

#include "runtime/base/curves.h"
#include "runtime/figure/face_rig.h"

namespace troupe {
namespace {

float drawn_eye_turn(float angle) {
  constexpr float widest = radians(26);
  return widest * std::tanh(angle / widest);
}

}  // namespace

Rotation drawn_gaze(const Rotation& in_head, const EyeForm& eyes) {
  const Eigen::AngleAxisf turn(turn_between(Vector3::UnitZ(), in_head * Vector3::UnitZ()));
  Vector3 line = turn_about(turn.axis(), drawn_eye_turn(turn.angle())) * Vector3::UnitZ();
  const float more_room =
      line.y() > 0 ? eyes.upper_lid / head_marks::upper_lid : eyes.lower_lid / head_marks::lower_lid;
  line.y() *= 1 + std::min(more_room, 0.0F);
  return turn_between(Vector3::UnitZ(), line);
}

float pupil_drop(float pitch) {
  return head_marks::eyeball_radius * std::sin(drawn_eye_turn(pitch * radians_per_fap_unit)) /
         size_of(FapUnit::iris_diameter);
}

}  // namespace troupe
