#include "runtime/body/clearance.h"

namespace troupe {
namespace {

constexpr auto trunk_levels = all_values<TrunkLevel, 4>();

Vector3 in_neutral_pose(const Skeleton& skeleton, Joint joint, const JointFrame& frame,
                        const Vector3& point) {
  return skeleton.centre[joint] + frame.rotation.conjugate() * (point - frame.position);
}

Vector3 out_of_ellipsoid(const Vector3& offset, const Vector3& radii) {
  const float depth = offset.cwiseQuotient(radii).norm();
  if (depth >= 1) return Vector3::Zero();
  return depth > 1e-4F ? Vector3(offset * (1 / depth - 1)) : Vector3(0, 0, radii.z());
}

TrunkSlice slice_at(const Outline& outline, float height) {
  std::size_t upper = 1;
  while (upper + 1 < outline.trunk.size() && outline.trunk[upper].height < height) ++upper;
  const TrunkSlice& a = outline.trunk[upper - 1];
  const TrunkSlice& b = outline.trunk[upper];
  const float share = std::clamp((height - a.height) / (b.height - a.height), 0.0F, 1.0F);
  return {height, std::lerp(a.half_width, b.half_width, share), std::lerp(a.front, b.front, share),
          std::lerp(a.back, b.back, share)};
}

}  // namespace

Joint carrier_of(TrunkLevel level) {
  constexpr EnumArray<TrunkLevel, Joint, 4> carriers = {
      {Joint::sacroiliac, Joint::vl4, Joint::vt9, Joint::vt1}};
  return carriers[level];
}

BodyVolume::BodyVolume(const Skeleton& skeleton, const BodyPose& pose)
    : skeleton_(skeleton), head_(frame_of(skeleton, pose, Joint::skullbase)) {
  for (const TrunkLevel level : trunk_levels) trunk_[level] = frame_of(skeleton, pose, carrier_of(level));
}

Vector3 BodyVolume::way_out(const Vector3& point, float radius) const {
  return out_of_trunk(point, radius) + out_of_head(point, radius);
}

Vector3 BodyVolume::out_of_trunk(const Vector3& point, float radius) const {
  const Outline& outline = skeleton_.outline;
  const auto seen_from = [&](TrunkLevel level) {
    return in_neutral_pose(skeleton_, carrier_of(level), trunk_[level], point);
  };
  const TrunkLevel nearest = std::ranges::min(trunk_levels, {}, [&](TrunkLevel level) {
    return (seen_from(level) - Vector3(0, outline.trunk[level].height, 0)).squaredNorm();
  });
  const Vector3 local = seen_from(nearest);
  const TrunkSlice& hips = outline.trunk[TrunkLevel::hips];
  const float crotch = hips.height - hips.half_width / 2;
  if (local.y() < crotch || local.y() > outline.trunk[TrunkLevel::shoulders].height) return Vector3::Zero();
  const TrunkSlice slice = slice_at(outline, local.y());
  const Vector3 offset(local.x(), 0, local.z() - (slice.front + slice.back) / 2);
  const Vector3 radii(slice.half_width + radius, 1, (slice.front - slice.back) / 2 + radius);
  return trunk_[nearest].rotation * out_of_ellipsoid(offset, radii);
}

Vector3 BodyVolume::out_of_head(const Vector3& point, float radius) const {
  const Outline& outline = skeleton_.outline;
  const Vector3 offset = in_neutral_pose(skeleton_, Joint::skullbase, head_, point) - outline.head_centre;
  return head_.rotation * out_of_ellipsoid(offset, outline.head_radii + Vector3::Constant(radius));
}

}  // namespace troupe
