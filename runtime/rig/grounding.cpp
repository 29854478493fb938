#include "runtime/rig/grounding.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

/// Joints that may bear weight, and the flesh round each in lengths of a leg.
constexpr std::array<std::pair<Joint, float>, 6> bearing_joints = {{{Joint::l_knee, 0.06F},
                                                                    {Joint::l_hip, 0.11F},
                                                                    {Joint::l_shoulder, 0.08F},
                                                                    {Joint::l_elbow, 0.05F},
                                                                    {Joint::l_wrist, 0.03F},
                                                                    {Joint::skullbase, 0.1F}}};

}  // namespace

float flight_of(const NodeFrames& frames, const BoneMap& bones, const MotionSurvey& found) {
  const auto over_ankles = [&](Joint joint) {
    return ((found.to_world * bones[joint]->position_in(frames)).y() - found.ankle_height) / found.leg_length;
  };
  constexpr float usual_ankle = 0.09F;
  constexpr float usual_toes = 0.2F;  ///< Ahead of the ankle.
  float lowest = HUGE_VALF;
  for (const Side side : both_sides) {
    const Joint ankle = on_side(side, Joint::l_ankle);
    const Rotation foot = found.to_world * frames[bones[ankle]->node].rotation * found.corrections[ankle];
    const float toes = (foot * Vector3(0, -usual_ankle, usual_toes)).y() + usual_ankle;
    lowest = std::min(lowest, over_ankles(ankle) + std::min(toes, 0.0F));
    // The rig's own flesh is unknown, and may be far thicker.
    for (const auto& [joint, flesh] : bearing_joints)
      lowest = std::min(lowest, over_ankles(on_side(side, joint)) + usual_ankle - 3 * flesh);
  }
  return lowest * ease_between(0.06F, 0.2F, lowest);
}

float lowest_point(const Skeleton& skeleton, const BodyPose& pose) {
  const JointFrames frames = frames_of(skeleton, {pose});
  float lowest = HUGE_VALF;
  for (const Side side : both_sides) {
    const auto sole = [&](Joint left, float z) {
      const Joint joint = on_side(side, left);
      return carried_by(skeleton, joint, frames[joint], {skeleton.centre[joint].x(), 0, z}).y();
    };
    lowest = std::min({lowest, sole(Joint::l_subtalar, skeleton.outline.heel),
                       sole(Joint::l_metatarsal, skeleton.outline.toe),
                       sole(Joint::l_metatarsal, skeleton.centre[Joint::l_metatarsal].z())});
    for (const auto& [joint, flesh] : bearing_joints)
      lowest = std::min(lowest, frames[on_side(side, joint)].position.y() - flesh * leg_length(skeleton));
  }
  return lowest;
}

}  // namespace troupe
