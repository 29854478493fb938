#include "runtime/rig/motion_survey.h"

#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/rig/bone_search.h"
#include "runtime/rig/stance.h"

namespace troupe {
namespace {

using Samples = std::vector<NodeFrames>;

NodeFrames frame_of(const RigMotion& motion, std::size_t frame) {
  NodeFrames frames;
  motion.frame_at(frame, frames);
  return frames;
}

Samples samples_of(const RigMotion& motion, std::size_t first) {
  constexpr std::size_t most = 400;
  const std::size_t count = std::min(motion.frames - first, most);
  Samples samples;
  for (std::size_t i = 0; i < count; ++i)
    samples.push_back(frame_of(motion, first + i * (motion.frames - first) / count));
  return samples;
}

/// Converters put a T pose in the first frame, and some then smooth the jump from it over a few more.
std::size_t count_reference_frames(const RigMotion& motion, const BoneMap& bones) {
  const auto rate = static_cast<float>(motion.rate.per_second());
  const auto longest = static_cast<std::size_t>(0.15F * rate);
  if (rate < 20 || motion.frames < longest + 3 || is_hanim(motion.rig, bones)) return 0;
  const auto arm_turn = [&](const NodeFrames& from, const NodeFrames& to) {
    float most = 0;
    for (const Joint joint : {Joint::l_shoulder, Joint::r_shoulder})
      most =
          std::max(most, from[bones[joint]->node].rotation.angularDistance(to[bones[joint]->node].rotation));
    return most;
  };
  const auto speed = [&](std::size_t frame) {
    return rate * arm_turn(frame_of(motion, frame), frame_of(motion, frame + 1));
  };
  if (speed(0) < radians(900)) return 0;
  for (std::size_t frame = 1; frame <= longest; ++frame) {
    if (std::max(speed(frame), speed(frame + 1)) < std::min(radians(400), speed(0) / 4)) return frame;
  }
  return 0;
}

/// BVH does not say which way is up, but people mostly stand.
Vector3 up_of(const Samples& samples, const BoneMap& bones, const Vector3& up_at_rest) {
  const auto standing = [&](const Vector3& up) {
    return static_cast<std::size_t>(std::ranges::count_if(samples, [&](const NodeFrames& frames) {
      const Vector3 body =
          bones[Joint::skullbase]->position_in(frames) - midpoint(bones, frames, Joint::l_ankle);
      return body.normalized().dot(up) > 0.8F;
    }));
  };
  if (10 * standing(Vector3::UnitY()) >= samples.size()) return Vector3::UnitY();
  return 2 * standing(Vector3::UnitZ()) > samples.size() ? Vector3::UnitZ() : nearest_axis(up_at_rest);
}

/// A straight limb does not show which way it bends; the motion does.
void correct_hinge(const Samples& samples, const BoneMap& bones, Joint top, float bend,
                   Rotation& correction) {
  const Vector3 along = neutral_direction(top);
  Vector3 sum = Vector3::Zero();
  float evidence = 0;
  for (const NodeFrames& frames : samples) {
    const auto at = [&](std::size_t step) { return bones[next_joint(top, step)]->position_in(frames); };
    const Vector3 hinge = bend * (at(1) - at(0)).normalized().cross((at(2) - at(1)).normalized());
    if (hinge.norm() < std::sin(radians(20))) continue;
    sum += (frames[bones[top]->node].rotation * correction).conjugate() * hinge;
    evidence += hinge.norm();
  }
  if (sum.cross(along).norm() > 0.8F * evidence)
    correction *= turn_between(along, -Vector3::UnitX(), along, sum);
}

float lowest_of(std::vector<float> heights) {
  const auto low = heights.begin() + static_cast<std::ptrdiff_t>(heights.size() / 20);
  std::ranges::nth_element(heights, low);
  return *low;
}

/// Rest poses tilt feet in many ways, but a foot whose ankle is at its lowest stands flat.
void correct_foot(const Samples& samples, const BoneMap& bones, Side side, MotionSurvey& found) {
  const Joint ankle = on_side(side, Joint::l_ankle);
  std::vector<float> heights;
  for (const NodeFrames& frames : samples)
    heights.push_back((found.to_world * bones[ankle]->position_in(frames)).y());
  const float flat_below = lowest_of(heights) + 0.015F * found.leg_length;
  Vector3 up = Vector3::Zero();
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Rotation foot = found.to_world * samples[i][bones[ankle]->node].rotation * found.corrections[ankle];
    if (heights[i] < flat_below) up += foot.conjugate() * Vector3::UnitY();
  }
  constexpr std::size_t fewest_samples = 10;
  if (samples.size() < fewest_samples || up.normalized().y() < std::cos(radians(30))) return;
  for (const Joint joint : {ankle, on_side(side, Joint::l_metatarsal)})
    found.corrections[joint] *= turn_between(Vector3::UnitY(), up);
}

void find_floor(const Samples& samples, const BoneMap& bones, float root_over_ankle, MotionSurvey& found) {
  std::vector<float> heights;
  for (const NodeFrames& frames : samples) {
    const auto height = [&](Joint joint) { return (found.to_world * bones[joint]->position_in(frames)).y(); };
    heights.push_back(std::min(height(Joint::l_ankle), height(Joint::r_ankle)));
  }
  found.ankle_height = lowest_of(std::move(heights));
  found.standing_height = found.ankle_height + root_over_ankle;
}

}  // namespace

MotionSurvey survey(const RigMotion& motion, const BoneMap& bones) {
  MotionSurvey found{count_reference_frames(motion, bones)};
  const NodeFrames reference = looks_human(bones, motion.rig.rest) ? motion.rig.rest : frame_of(motion, 0);
  const RigStance stance = stance_of(motion.rig, bones, reference);
  const Samples samples = samples_of(motion, found.reference_frames);
  const Vector3 up =
      motion.up ? *motion.up : up_of(samples, bones, stance.upright.conjugate() * Vector3::UnitY());
  found.is_hanim = is_hanim(motion.rig, bones);
  found.to_world = turn_between(up, Vector3::UnitY());
  found.leg_length = leg_length(bones, samples.front());
  found.corrections.fill(Rotation::Identity());
  for (const Joint joint : all_joints) {
    if (!bones[joint]) continue;
    found.corrections[joint] =
        (stance.upright * reference[bones[joint]->node].rotation).conjugate() * stance.turns[joint];
  }
  const Vector3 root_over_ankles =
      bones[Joint::root]->position_in(reference) - midpoint(bones, reference, Joint::l_ankle);
  find_floor(samples, bones, found.is_hanim ? (stance.upright * root_over_ankles).y() : found.leg_length,
             found);
  if (found.is_hanim) return found;
  for (const Side side : both_sides) {
    for (const auto& [top, bend] : {std::pair(Joint::l_shoulder, 1.0F), std::pair(Joint::l_hip, -1.0F)})
      correct_hinge(samples, bones, on_side(side, top), bend, found.corrections[on_side(side, top)]);
    correct_foot(samples, bones, side, found);
  }
  return found;
}

}  // namespace troupe
