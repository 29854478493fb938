#include "runtime/body/rotation.h"

#include <tuple>

#include "runtime/base/curves.h"

namespace troupe {
namespace {

Eigen::Matrix3f frame_along(const Vector3& first, const Vector3& side) {
  const Vector3 x = first.normalized();
  const Vector3 across = x.cross(side);
  const Vector3 z = across.squaredNorm() > 1e-12F ? across.normalized() : x.unitOrthogonal();
  Eigen::Matrix3f frame;
  frame << x, z.cross(x), z;
  return frame;
}

Vector3 unwrapped_near(const Vector3& angles, const Vector3& near) {
  return near + (angles - near).unaryExpr([](float angle) {
    return std::abs(angle) <= pi ? angle : wrap_angle(angle);
  });
}

/// `std::atan2` to within 3e-7, at a third of its cost, by Abramowitz and Stegun's 4.4.49. Not for (0, 0).
float quick_atan2(float y, float x) {
  const float ratio = std::min(std::abs(x), std::abs(y)) / std::max(std::abs(x), std::abs(y));
  const float square = ratio * ratio;
  float sum = 0.0028662257F;
  for (const float term : {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F, -0.1420889944F,
                           0.1999355085F, -0.3333314528F, 1.0F})
    sum = sum * square + term;
  const float in_quadrant = std::abs(y) > std::abs(x) ? pi / 2 - sum * ratio : sum * ratio;
  return std::copysign(x < 0 ? pi - in_quadrant : in_quadrant, y);
}

}  // namespace

Rotation turn_about(const Vector3& unit_axis, float angle) {
  const Vector3 part = unit_axis * std::sin(angle / 2);
  return {std::cos(angle / 2), part.x(), part.y(), part.z()};
}

Rotation turn_between(const Vector3& from, const Vector3& to) {
  const Vector3 across = from.cross(to);
  const float sine = across.norm();
  const Vector3 axis = sine > 1e-12F ? Vector3(across / sine) : from.unitOrthogonal();
  return turn_about(axis, std::atan2(sine, from.dot(to)));
}

Rotation turn_between(const Vector3& from, const Vector3& from_side, const Vector3& to,
                      const Vector3& to_side) {
  return Rotation(Eigen::Matrix3f(frame_along(to, to_side) * frame_along(from, from_side).transpose()));
}

Vector3 angles_about(const std::array<Vector3, 3>& axes, const Rotation& rotation, const Vector3& near) {
  // In the axes' own frame the rotation is Rx(a)·Ry(b)·Rz(±c). The sum and the difference of a and c
  // come straight from the quaternion, which stays accurate where a matrix would not: at b = ±90°.
  const Vector3 third = axes[0].cross(axes[1]);
  const float handedness = third.dot(axes[2]) > 0 ? 1.0F : -1.0F;
  const float w = rotation.w();
  const float x = rotation.vec().dot(axes[0]);
  const float y = rotation.vec().dot(axes[1]);
  const float z = rotation.vec().dot(third);
  const float sum_size = std::sqrt((w + y) * (w + y) + (x + z) * (x + z));
  const float difference_size = std::sqrt((w - y) * (w - y) + (x - z) * (x - z));
  constexpr float locked = 1e-5F;
  const float half_sum =
      sum_size > locked ? quick_atan2(x + z, w + y) : (near.x() + handedness * near.z()) / 2;
  const float half_difference =
      difference_size > locked ? quick_atan2(x - z, w - y) : (near.x() - handedness * near.z()) / 2;
  const Vector3 angles(half_sum + half_difference, 2 * quick_atan2(sum_size, difference_size) - pi / 2,
                       handedness * (half_sum - half_difference));

  Vector3 direct = unwrapped_near(angles, near);
  // The other answer is half a turn away in two of the angles.
  if ((direct - near).squaredNorm() < 2) return direct;
  const Vector3 flipped = unwrapped_near({angles.x() + pi, pi - angles.y(), angles.z() + pi}, near);
  return (direct - near).squaredNorm() <= (flipped - near).squaredNorm() ? direct : flipped;
}

Rotation rotation_of(Joint joint, const BodyPose& pose) {
  // Written out, the product stays in registers; this is most of the cost of a pose.
  float w = 1, x = 0, y = 0, z = 0;
  for (const Bap bap : rotations_of(joint)) {
    if (pose[bap] == 0) continue;
    const float sine = std::sin(pose[bap] / 2);
    const float cosine = std::cos(pose[bap] / 2);
    const Axis& axis = info_of(bap).axis;
    const float i = axis.x * sine, j = axis.y * sine, k = axis.z * sine;
    std::tie(w, x, y, z) = std::tuple(w * cosine - x * i - y * j - z * k, w * i + x * cosine + y * k - z * j,
                                      w * j + y * cosine + z * i - x * k, w * k + z * cosine + x * j - y * i);
  }
  return {w, x, y, z};
}

void set_rotation(Joint joint, const Rotation& rotation, BodyPose& pose) {
  const std::span<const Bap> baps = rotations_of(joint);
  const Vector3 angles = angles_about({axis_of(baps[0]), axis_of(baps[1]), axis_of(baps[2])}, rotation,
                                      {pose[baps[0]], pose[baps[1]], pose[baps[2]]});
  pose[baps[0]] = angles.x();
  pose[baps[1]] = angles.y();
  pose[baps[2]] = angles.z();
}

}  // namespace troupe
