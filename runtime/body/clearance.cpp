#include "runtime/body/clearance.h"

#include "runtime/body/joint_limits.h"

namespace troupe {
namespace {

/// Lengths are shares of the arm's length.
struct ClearanceParameters {
  float finger_radius = 0.02F;
  float knuckle_radius = 0.027F;
  float wrist_radius = 0.035F;
  float hip_taper = 0.7F;
  float neck = 0.6F;            ///< A share of the head's width.
  float thigh_radius = 0.078F;  ///< A share of the leg's length.
  float near_enough = 0.0005F;
  float longest_step = 0.08F;  ///< Of one round, over which the arm's motion is nearly linear.
  float damping = 0.08F;       ///< Keeps a nearly straight elbow from snapping.
  int most_rounds = 16;
};

constexpr ClearanceParameters clearing;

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
  const auto thigh = [&](Side side) {
    const JointFrame hip = child_frame(skeleton, pose, on_side(side, Joint::l_hip), trunk_[TrunkLevel::hips]);
    return Capsule{hip.position, child_frame(skeleton, pose, on_side(side, Joint::l_knee), hip).position,
                   clearing.thigh_radius * leg_length(skeleton)};
  };
  neck_and_thighs_ = {{{trunk_[TrunkLevel::shoulders].position, head_.position,
                        clearing.neck * skeleton.outline.head_radii.x()},
                       thigh(Side::left),
                       thigh(Side::right)}};
}

Vector3 BodyVolume::way_out(const Vector3& point, float radius) const {
  Vector3 longest = out_of_trunk(point, radius) + out_of_head(point, radius);
  for (const Capsule& capsule : neck_and_thighs_) {
    const Vector3 way = capsule.way_out(point, radius);
    if (way.squaredNorm() > longest.squaredNorm()) longest = way;
  }
  return longest;
}

BodyVolume::Intrusion BodyVolume::deepest_of_hand(Side side, const JointFrame& wrist,
                                                  const BodyPose& pose) const {
  const float length = arm_length(skeleton_);
  Intrusion deepest{wrist.position, way_out(wrist.position, clearing.wrist_radius * length)};
  const Joint hand = on_side(side, Joint::l_wrist);
  const float span = (tip_of(skeleton_, on_side(side, Joint::l_middle3)) - skeleton_.centre[hand]).norm();
  if (way_out(wrist.position, 1.5F * span).isZero()) return deepest;
  const auto consider = [&](const Vector3& point, float radius) {
    const Vector3 way = way_out(point, radius * length);
    if (way.squaredNorm() > deepest.way_out.squaredNorm()) deepest = {point, way};
  };
  JointFrames frames;
  frames[hand] = wrist;
  for (std::size_t i = index_of(Joint::l_thumb1); i <= index_of(Joint::l_pinky3); ++i) {
    const Joint digit = on_side(side, all_joints[i]);
    frames[digit] = child_frame(skeleton_, pose, digit, frames[parent_of(digit)]);
    consider(frames[digit].position,
             parent_of(digit) == hand ? clearing.knuckle_radius : clearing.finger_radius);
    if (const Vector3 tip = tip_of(skeleton_, digit); tip != skeleton_.centre[digit])
      consider(carried_by(skeleton_, digit, frames[digit], tip), clearing.finger_radius);
  }
  return deepest;
}

void keep_hand_clear(const Skeleton& skeleton, const BodyVolume& body, Side side, BodyPose& pose) {
  const float length = arm_length(skeleton);
  const Joint top = on_side(side, Joint::l_shoulder);
  const Bap flexion = on_side(side, Bap::l_elbow_flexion);
  const JointFrame base = frame_of(skeleton, pose, parent_of(top));
  for (int round = 0; round < clearing.most_rounds; ++round) {
    const JointFrame shoulder = child_frame(skeleton, pose, top, base);
    const JointFrame elbow = child_frame(skeleton, pose, on_side(side, Joint::l_elbow), shoulder);
    const JointFrame wrist = child_frame(skeleton, pose, on_side(side, Joint::l_wrist), elbow);
    const auto [point, way] = body.deepest_of_hand(side, wrist, pose);
    if (way.norm() < clearing.near_enough * length) return;

    // One step of damped least squares, along the way out alone: the hand is free to slide.
    const Vector3 outward_normal = way.normalized();
    const Vector3 shoulder_effect = (point - shoulder.position).cross(outward_normal) / length;
    const float elbow_effect =
        (point - elbow.position).cross(outward_normal).dot(shoulder.rotation * axis_of(flexion)) / length;
    const float step =
        std::min(way.norm() / length, clearing.longest_step) /
        (shoulder_effect.squaredNorm() + elbow_effect * elbow_effect + clearing.damping * clearing.damping);
    const Rotation swing = turn_about(shoulder_effect.normalized(), step * shoulder_effect.norm());
    set_rotation(top, base.rotation.conjugate() * swing * shoulder.rotation, pose);
    keep_within_limits(top, pose);
    pose[flexion] = within_limits(flexion, pose[flexion] + step * elbow_effect);
  }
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
  // The hips taper on into the thighs for as far as an arm reaches, so there is no way out underneath.
  const float down_the_thighs =
      std::max(hips.height - local.y(), 0.0F) / (clearing.hip_taper * arm_length(skeleton_));
  const float way_up = outline.trunk[TrunkLevel::shoulders].height + radius - local.y();
  if (down_the_thighs >= 1 || way_up <= 0) return Vector3::Zero();
  const float taper = std::sqrt(1 - down_the_thighs * down_the_thighs);
  const TrunkSlice slice = slice_at(outline, local.y());
  const Vector3 offset(local.x(), 0, local.z() - (slice.front + slice.back) / 2);
  const Vector3 radii(taper * slice.half_width + radius, 1, taper * (slice.front - slice.back) / 2 + radius);
  const Vector3 level = out_of_ellipsoid(offset, radii);
  return trunk_[nearest].rotation * (level.norm() < way_up ? level : Vector3(0, way_up, 0));
}

Vector3 BodyVolume::Capsule::way_out(const Vector3& point, float ball_radius) const {
  const Vector3 axis = to - from;
  const float along = std::clamp((point - from).dot(axis) / axis.squaredNorm(), 0.0F, 1.0F);
  return out_of_ellipsoid(point - from - along * axis, Vector3::Constant(radius + ball_radius));
}

Vector3 BodyVolume::out_of_head(const Vector3& point, float radius) const {
  const Outline& outline = skeleton_.outline;
  const Vector3 offset = in_neutral_pose(skeleton_, Joint::skullbase, head_, point) - outline.head_centre;
  return head_.rotation * out_of_ellipsoid(offset, outline.head_radii + Vector3::Constant(radius));
}

}  // namespace troupe
