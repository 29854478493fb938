#include "runtime/camera/stand_ins.h"

#include "runtime/base/map_to_vector.h"
#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/kinematics.h"
#include "runtime/camera/addressing.h"
#include "runtime/camera/sight_lines.h"
#include "runtime/motion/posture.h"

namespace troupe {
namespace {

Program without_automatic_gaze(Program program) {
  for (Actor& actor : program.actors) {
    std::erase_if(actor.cues, [](const Cue& cue) {
      return !cue.reason.director.empty() && std::holds_alternative<GazeAction>(cue.action);
    });
    for (Cue& cue : actor.cues) {
      auto* point = std::get_if<PointAction>(&cue.action);
      if (point != nullptr && is_lens(point->target)) point->target = {};
      // Of a look into the lens, only a turn of the feet is left.
      const auto* gaze = std::get_if<GazeAction>(&cue.action);
      if (gaze != nullptr && is_lens(gaze->target)) cue.mask &= travel_mask();
    }
  }
  return program;
}

/// The mean of a point over the moments around `time`, of which the nearest count most.
Vector3 smoothed(Time time, Time duration, const auto& point_at) {
  constexpr int samples_each_side = 8;
  constexpr double seconds_apart = 0.08;
  Vector3 sum = Vector3::Zero();
  float total = 0;
  for (int i = -samples_each_side; i <= samples_each_side; ++i) {
    const auto weight = static_cast<float>(samples_each_side + 1 - std::abs(i));
    sum += weight * point_at(std::clamp(time + from_seconds(seconds_apart * i), Time(), duration));
    total += weight;
  }
  return sum / total;
}

}  // namespace

Silhouette silhouette_of(const Performance& performance, Id<Actor> actor, const JointFrames& frames,
                         Time time) {
  const Skeleton& skeleton = performance.skeleton(actor.index);
  const GroundTrack& ground = performance.ground(actor.index);
  const Outline& outline = skeleton.outline;
  const float arm = arm_length(skeleton);
  const Vector3 hips = (frames[Joint::l_hip].position + frames[Joint::r_hip].position) / 2;
  const Vector3 neck = (frames[Joint::l_shoulder].position + frames[Joint::r_shoulder].position) / 2;
  const float girth = outline.trunk[TrunkLevel::chest].half_width;
  Silhouette seen{
      .place = performance.place_at(actor.index, time),
      .facing = frames[Joint::skullbase].rotation * Vector3::UnitZ(),
      .recline = ground.seating_at(time).recline,
      .is_seen = ground.is_present_at(time),
      .head = {carried_by(skeleton, Joint::skullbase, frames[Joint::skullbase], outline.head_centre),
               1.2F * outline.head_radii.maxCoeff()},
      .trunk = {{{hips, girth}, {hips + 0.4F * (neck - hips), girth}, {hips + 0.8F * (neck - hips), girth}}}};
  for (const Side side : both_sides) {
    const std::size_t i = index_of(side);
    const Vector3& hand = frames[on_side(side, Joint::l_middle1)].position;
    seen.shoulders[i] = {frames[on_side(side, Joint::l_shoulder)].position, 0.14F * arm};
    seen.hands[i] = {hand, 0.22F * arm};
    seen.gestures[i] = hand.y() > hips.y() + 0.1F * arm || on_floor(hand - hips).norm() > 0.8F * arm;
    seen.feet[i] = {frames[on_side(side, Joint::l_midtarsal)].position, (outline.toe - outline.heel) / 2};
  }
  return seen;
}

StandIns::StandIns(const Program& program, bool in_place)
    : performance_(without_automatic_gaze(program), {.idle = false, .in_place = in_place}),
      attendance_(performance_.program()),
      affects_(map_to_vector(
          performance_.program().actors,
          [&](const Actor& actor) { return AffectTrack(actor, performance_.program().library); })),
      blockers_(program.scenery ? blockers_of(*program.scenery) : std::vector<Obstacle>()) {}

Silhouette StandIns::at(Id<Actor> actor, Time time) const {
  const Skeleton& skeleton = performance_.skeleton(actor.index);
  Pose pose = performance_.pose_at(actor.index, time);
  const BodyPose felt = posture_offsets(affects_[actor.index].at(time).scores, skeleton, 0);
  // A feeling comes and goes within a shot, so the frame is set halfway.
  for_each_in(spine_mask() | head_mask(), [&](Bap bap) { pose.body[bap] += felt[bap] / 2; });
  const JointFrames frames = frames_of(skeleton, pose);
  Silhouette body = silhouette_of(performance_, actor, frames, time);
  body.is_seen = attendance_.is_in_view(actor, time);
  return body;
}

std::vector<Obstacle> StandIns::blockers(Time time) const {
  constexpr float half_thickness = 0.04F;
  std::vector<Obstacle> all = blockers_;
  for (const Prop& prop : props_of(program().scenery.get())) {
    if (!prop.hinge || prop.grip || prop.hinge->axis.y() == 0) continue;
    const PropPose pose = prop_pose(performance_, prop, time);
    if (pose.swing == 0) continue;
    const JointFrame leaf = swung_frame(prop, pose);
    const Vector2 hinge = on_floor(point_in(leaf, prop.hinge->point));
    const Vector2 way = on_floor(point_in(leaf, prop.hinge->handle)) - hinge;
    all.push_back({prop.id,
                   {hinge + way / 2, heading_of(way)},
                   {half_thickness, way.norm() / 2 + 2 * half_thickness},
                   prop.position.y(),
                   prop.position.y() + prop.size.y()});
  }
  return all;
}

Vector3 StandIns::followed(std::span<const Id<Actor>> actors, Time time) const {
  Vector3 sum = Vector3::Zero();
  for (const Id<Actor> actor : actors) {
    sum += smoothed(time, program().duration, [&](Time moment) -> Vector3 {
      const Pose pose = performance_.pose_at(actor.index, moment);
      return frame_of(performance_.skeleton(actor.index), pose.body, Joint::root).position;
    });
  }
  return sum / static_cast<float>(actors.size());
}

Vector3 StandIns::followed(const Prop& prop, Time time) const {
  return smoothed(time, program().duration,
                  [&](Time moment) -> Vector3 { return at(prop, moment).position; });
}

}  // namespace troupe
