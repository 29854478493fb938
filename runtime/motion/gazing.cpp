#include "runtime/motion/gazing.h"

#include "runtime/body/body_masks.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/face_blend.h"

namespace troupe {
namespace {

struct GazeParameters {
  double eyes_take = 0.16;  ///< Seconds.
  double head_waits = 0.05;
  double head_takes = 0.45;
  double trunk_waits = 0.12;
  double trunk_takes = 0.58;
  double holding = 1.2;
  float trunk_joins_at = radians(20);
  float trunk_share = 0.42F;
  float hips_share = 0.6F;  ///< They add so much to the turn of the trunk, for a director's look.
  float widest_trunk = radians(42);
  float head_yaw_share = 0.82F;
  float head_pitch_share = 0.7F;
  float widest_head_yaw = radians(68);
  float widest_head_pitch = radians(48);
  float widest_eye_yaw = radians(42);
  float widest_eye_pitch = radians(35);
  float aversion_share = 0.33F;  ///< How much of a director's offset the head and trunk follow.
};

constexpr GazeParameters gazing;

/// The priority of a director's look. Any authored look covers it, but it adds to all other movement, so that
/// an actor still faces a partner through a gesture, a posture or a walk.
constexpr double underlying = -1;

/// Yaw to the left and pitch downward.
Vector2 angles_to(const Vector3& direction) {
  return {std::atan2(direction.x(), direction.z()), std::atan2(-direction.y(), on_floor(direction).norm())};
}

Vector3 between_eyes(const Skeleton& skeleton) {
  return (skeleton.centre[Joint::l_eyeball_joint] + skeleton.centre[Joint::r_eyeball_joint]) / 2;
}

Vector3 local_target(const Moment& moment, const Look& look, Fade Look::*part) {
  Vector3 target = look.is_in_own_frame ? *look.target.point : moment.sight_of(look.target);
  if (look.offset.isZero(0)) return target;
  const Vector3 eyes = between_eyes(moment.skeleton);
  const float share = look.priority == underlying && part != &Look::eyes ? gazing.aversion_share : 1;
  const Vector2 angles = angles_to(target - eyes) + share * look.offset;
  return eyes + turn_about(Vector3::UnitY(), angles.x()) * turn_about(Vector3::UnitX(), angles.y()) *
                    Vector3(0, 0, (target - eyes).norm());
}

/// Nobody looks straight behind, and fading there keeps the head from whipping round.
float within_view(const Vector3& target) {
  const float behind = ease_between(radians(140), radians(178), std::abs(angles_to(target).x()));
  return 1 - behind * ease_between(0.05F, 0.3F, on_floor(target).norm());
}

/// Blends what each look asks: a higher priority covers the lower ones, and equal ones average.
template <class Ask>
Vector2 blend_looks(const Attention& attention, Fade Look::*part, Vector2 result, Ask ask) {
  const std::span<const Look* const> looks = attention.looks;
  for (std::size_t i = 0; i < looks.size();) {
    Vector2 sum = Vector2::Zero();
    float total = 0;
    for (const double priority = looks[i]->priority; i < looks.size() && looks[i]->priority == priority;
         ++i) {
      const Vector3 target = local_target(attention.moment, *looks[i], part);
      const float weight = (looks[i]->*part).weight_at(attention.moment.time) * within_view(target);
      sum += weight * ask(*looks[i], target);
      total += weight;
    }
    // Weights add, so that a look which hands over to another does not swing to the front on the way.
    result = total > 1 ? Vector2(sum / total) : Vector2(result * (1 - total) + sum);
  }
  return result;
}

/// How much of a parameter is left to a look by its mask and by the cues that outrank it.
float share_left(const Attention& attention, const Look& look, Bap bap) {
  float share = look.mask[index_of(bap)] ? 1 : 0;
  if (look.priority == underlying) return share;
  for (const auto& [layer, weight] : attention.layers) {
    const bool outranks = layer->rank.level == Level::cue && layer->rank.priority > look.priority;
    if (outranks && layer->rank.tier != Tier::attention && layer->mask[index_of(bap)]) share *= 1 - weight;
  }
  return share;
}

}  // namespace

Phases gazing_phases(const GazeAction& gaze, Time turning) {
  const Time shifting = from_seconds((gazing.trunk_waits + gazing.trunk_takes) / gaze.speed);
  const Time stroke = std::max(turning, from_seconds((gazing.head_waits + gazing.head_takes) / gaze.speed));
  const Time relax = stroke + gaze.hold.value_or(from_seconds(gazing.holding / gaze.speed));
  return {{Time(), std::max(turning, from_seconds(gazing.eyes_take / gaze.speed)), stroke, relax,
           relax + shifting}};
}

void add_look(const Cue& cue, const Target& target, double speed, Time release, Layers& layers) {
  const Time returning = from_seconds((gazing.trunk_waits + gazing.trunk_takes) / speed);
  release = std::max(cue.start, std::min(release, cue.end - returning));
  const bool automatic = !cue.reason.director.empty();
  const auto fade = [&](double waits, double takes) {
    const Time delay = from_seconds(waits / speed);
    const Time done = delay + from_seconds(takes / speed);
    Fade timed{cue.start + delay, cue.start + done, std::min(release + delay, cue.end),
               std::min(release + done, cue.end)};
    // A scene opens on people who are already looking at each other.
    if (automatic && cue.start == Time()) timed.start = timed.full = Time();
    return timed;
  };
  Look look{target,
            automatic ? underlying : cue.priority,
            cue.mask,
            fade(0, gazing.eyes_take),
            fade(gazing.head_waits, gazing.head_takes),
            fade(gazing.trunk_waits, gazing.trunk_takes)};
  if (const auto* gaze = std::get_if<GazeAction>(&cue.action)) {
    look.head_share = gaze->head_share;
    look.trunk_share = gaze->trunk_share;
    look.offset = gaze->offset;
  }
  layers.looks.push_back(look);
  if (look.head_share == 0 || automatic) return;
  // The look takes the neck from weaker cues; a nod of its own priority still shows on top of it.
  layers.add({Level::cue, cue.priority, Tier::attention}, look.head, cue.mask & head_mask(), rest_motion);
}

void turn_trunk(const Attention& attention, BodyPose& pose) {
  if (attention.looks.empty()) return;
  const Vector2 turn =
      blend_looks(attention, &Look::trunk, Vector2::Zero(), [&](const Look& look, const Vector3& target) {
        const Vector2 angles = angles_to(target - Vector3(0, between_eyes(attention.moment.skeleton).y(), 0));
        const auto beyond = [](float angle) {
          const float size = std::max(std::abs(angle) - gazing.trunk_joins_at, 0.0F);
          return std::copysign(std::min(size * gazing.trunk_share, gazing.widest_trunk), angle);
        };
        return Vector2(Vector2(beyond(angles.x()), beyond(angles.y()) / 2) * look.trunk_share *
                       share_left(attention, look, Bap::vt10_torsion));
      });
  const Moment& moment = attention.moment;
  const float hips =
      gazing.hips_share * (1 - moment.ground.seating_at(moment.time).depth) *
      blend_looks(attention, &Look::trunk, Vector2::Zero(), [](const Look& look, const Vector3&) {
        return Vector2(look.priority == underlying ? 1 : 0, 0);
      }).x();
  bend_root({0, hips * turn.x()}, pose);
  bend_spine({turn.y(), turn.x()}, pose);
}

void turn_head(const Attention& attention, BodyPose& pose) {
  if (attention.looks.empty()) return;
  const Skeleton& skeleton = attention.moment.skeleton;
  const JointFrame chest = frame_of(skeleton, pose, Joint::vt1);
  const Vector3 head = carried_by(skeleton, Joint::vt1, chest,
                                  {0, between_eyes(skeleton).y(), skeleton.centre[Joint::skullbase].z()});
  const Vector2 turn =
      blend_looks(attention, &Look::head, Vector2::Zero(), [&](const Look& look, const Vector3& target) {
        const Vector2 angles = angles_to(chest.rotation.conjugate() * (target - head));
        const Vector2 asked(
            std::clamp(angles.x() * gazing.head_yaw_share, -gazing.widest_head_yaw, gazing.widest_head_yaw),
            std::clamp(angles.y() * gazing.head_pitch_share, -gazing.widest_head_pitch,
                       gazing.widest_head_pitch));
        return Vector2(asked * look.head_share * share_left(attention, look, Bap::skullbase_torsion));
      });
  // Shared among the neck's joints, a pitch after a yaw tips the head; this lean keeps the eyes level.
  bend_neck({turn.y(), turn.x(), 0.33F * turn.x() * turn.y()}, pose);
}

void turn_eyes(const Attention& attention, Pose& pose) {
  if (attention.looks.empty()) return;
  const Skeleton& skeleton = attention.moment.skeleton;
  JointFrame head = frame_of(skeleton, pose.body, Joint::skullbase);
  head.rotation *= head_rotation(pose.face);
  for (const Side side : both_sides) {
    const bool left = side == Side::left;
    float& yaw = pose.face[left ? Fap::yaw_l_eyeball : Fap::yaw_r_eyeball];
    const float pitch = pose.face[left ? Fap::pitch_l_eyeball : Fap::pitch_r_eyeball];
    const Vector3 eye =
        carried_by(skeleton, Joint::skullbase, head, skeleton.centre[on_side(side, Joint::l_eyeball_joint)]);
    const Vector2 before = Vector2(yaw, pitch) * radians_per_fap_unit;
    const Vector2 turn = blend_looks(attention, &Look::eyes, before, [&](const Look&, const Vector3& target) {
      const Vector2 widest(gazing.widest_eye_yaw, gazing.widest_eye_pitch);
      return Vector2(
          angles_to(head.rotation.conjugate() * (target - eye)).cwiseMin(widest).cwiseMax(-widest));
    });
    yaw = turn.x() / radians_per_fap_unit;
    pitch_eye(side, turn.y() / radians_per_fap_unit, pose.face);
  }
}

}  // namespace troupe
