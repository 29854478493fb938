#include "runtime/rig/retarget.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/base/limits.h"
#include "runtime/rig/digits.h"
#include "runtime/rig/grounding.h"
#include "runtime/rig/stance.h"

namespace troupe {
namespace {

using Turns = PerJoint<Rotation>;

constexpr bool is_hinge(Joint joint) {
  return joint == Joint::l_elbow || joint == Joint::r_elbow || joint == Joint::l_knee ||
         joint == Joint::r_knee;
}

/// Files do not say their unit. Legs of a likely length in metres or centimetres are believed.
float metres_per_unit(const MotionSurvey& found) {
  const float shortest = found.is_hanim ? 0.2F : 0.55F;
  for (const float unit : {1.0F, 0.01F}) {
    if (found.leg_length * unit > shortest && found.leg_length * unit < 1.2F) return unit;
  }
  constexpr float usual_leg = 0.85F;
  return usual_leg / found.leg_length;
}

/// The vertebrae between two of the rig's bones share the bend between them.
void smooth_spine(const BoneMap& bones, Turns& turns) {
  std::size_t lower = index_of(Joint::vl5) - 1;
  Rotation from = turns[Joint::root];
  for (std::size_t upper = lower + 1; upper <= index_of(Joint::skullbase); ++upper) {
    // The arms hang from the top of the chest, so the neck's bend stays above it.
    if (!bones[upper] && upper != index_of(Joint::vt1)) continue;
    for (std::size_t joint = lower + 1; joint < upper; ++joint) {
      turns[joint] =
          from.slerp(static_cast<float>(joint - lower) / static_cast<float>(upper - lower), turns[upper]);
    }
    from = turns[lower = upper];
  }
}

/// Elbows and knees bend about one axis, so the bone above turns until that axis suits the bend.
void face_the_bend(Joint middle, Turns& turns) {
  constexpr float nearly_straight = 0.12F;
  const Joint top = parent_of(middle);
  const Vector3 upper = turns[top] * neutral_direction(top);
  const Vector3 carried = turns[top] * Vector3::UnitX();
  const Vector3 seen = upper.cross(turns[middle] * neutral_direction(middle));
  turns[top] = turn_between(neutral_direction(top), Vector3::UnitX(), upper,
                            nearly_straight * nearly_straight * carried + seen.dot(carried) * seen);
}

/// Sets a joint's angles to what they can make of `wanted`, near those that it has.
void fit_angles(Joint joint, const Rotation& wanted, BodyPose& pose) {
  const std::span<const Bap> baps = rotations_of(joint);
  if (baps.size() == 3) {
    set_rotation(joint, wanted, pose);
  } else if (baps.size() == 1) {
    pose[baps[0]] = wrap_angle(2 * std::atan2(wanted.vec().dot(axis_of(baps[0])), wanted.w()));
  } else if (baps.size() == 2) {
    const Vector3 first = axis_of(baps[0]);
    const Vector3 second = axis_of(baps[1]);
    const Vector3 angles =
        is_hinge(joint)
            ? angles_about({first, first.cross(second), second}, wanted, {pose[baps[0]], 0, pose[baps[1]]})
            : angles_about({first, second, first.cross(second)}, wanted, {pose[baps[0]], pose[baps[1]], 0});
    pose[baps[0]] = angles.x();
    pose[baps[1]] = is_hinge(joint) ? angles.z() : angles.y();
  }
}

/// Replaces the angles of the frame before with those of `frames`.
void fit_pose(const NodeFrames& frames, const BoneMap& bones, const MotionSurvey& found, BodyPose& pose) {
  Turns turns;
  for (const Joint joint : all_joints) {
    turns[joint] = bones[joint]
                       ? found.to_world * frames[bones[joint]->node].rotation * found.corrections[joint]
                       : turns[parent_of(joint)];
  }
  smooth_spine(bones, turns);
  for (const Joint joint : all_joints) {
    if (is_hinge(joint) && !found.is_hanim) face_the_bend(joint, turns);
  }
  // Angles follow on from the last frame's, but only the heading may wind up.
  for (const Bap bap : all_baps) {
    if (bap != Bap::root_turn) pose[bap] = std::clamp(pose[bap], -radians(120), radians(120));
  }
  // What a joint cannot do is left for the next one to make good.
  for (const Joint joint : all_joints) {
    const Rotation parent = joint == Joint::root ? Rotation::Identity() : turns[parent_of(joint)];
    fit_angles(joint, (parent.conjugate() * turns[joint]).normalized(), pose);
    turns[joint] = parent * rotation_of(joint, pose);
  }
}

}  // namespace

Result<Retargeted> retarget(const RigMotion& motion, BoneMap bones, const Skeleton& usual) {
  drop_idle_digits(motion, bones);
  const MotionSurvey found = survey(motion, bones);
  const float unit = metres_per_unit(found);
  Clip clip{.rate = motion.rate,
            .length = motion.rate.time_of(static_cast<std::int64_t>(motion.frames)),
            .body_mask = driven_by(bones),
            .leg_length = unit * found.leg_length};
  NodeFrames frames;
  BodyPose pose{};
  for (std::size_t frame = 0; frame < motion.frames; ++frame) {
    motion.frame_at(std::max(frame, found.reference_frames), frames);
    if (frame < motion.spins.size()) pose[Bap::root_turn] += motion.spins[frame];
    fit_pose(frames, bones, found, pose);
    // Some rigs leave their own root on the floor.
    const Vector3 root = found.to_world * (found.is_hanim ? bones[Joint::root]->position_in(frames)
                                                          : midpoint(bones, frames, Joint::l_hip));
    pose[Bap::root_lateral] = unit * root.x();
    pose[Bap::root_vertical] = unit * (root.y() - found.standing_height);
    pose[Bap::root_frontal] = unit * root.z();
    if (!found.is_hanim) {
      fill_in_fingers(bones, pose);
      // Feet and limbs of other lengths would hover or sink if the hips only copied the rig's height.
      pose[Bap::root_vertical] = 0;
      pose[Bap::root_vertical] = *clip.leg_length * (flight_of(frames, bones, found) -
                                                     lowest_point(usual, pose) / leg_length(usual));
    }
    const auto is_sound = [](float value) { return std::abs(value) <= limits::coordinate; };
    if (!std::ranges::all_of(pose, is_sound) || !(*clip.leg_length > 0))
      return Error{fmt::format("frame {} holds a pose or a place that no body can have", frame + 1)};
    clip.times.push_back(motion.rate.time_of(static_cast<std::int64_t>(frame)));
    clip.body.push_back(pose);
  }
  return Retargeted{std::move(clip), found.reference_frames};
}

}  // namespace troupe
