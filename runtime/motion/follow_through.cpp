#include "runtime/motion/follow_through.h"

#include "runtime/avatar/avatar.h"
#include "runtime/base/curves.h"
#include "runtime/body/kinematics.h"
#include "runtime/figure/swaying.h"
#include "runtime/figure/weeping.h"

namespace troupe {
namespace {

/// A weight on a damped spring, which the air holds back.
struct Pendulum {
  float frequency;  ///< Radians each second.
  float damping;    ///< 1 would be just enough for no swing back.
  float drag;       ///< Its acceleration for each unit of speed.
  float turn_drag;  ///< Likewise, in a turn. It is greater, and stands in for the outward pull of whirling.
};

struct FollowThrough {
  Pendulum hair{9, 0.36F, 1.6F, 3.5F};
  Pendulum cloth{7.5F, 0.42F, 1.5F, 5};
  Time step = std::chrono::milliseconds(110);  ///< Between the poses that are looked back on.
  Time tear_step = std::chrono::milliseconds(450);
  int trail_length = 18;  ///< Of poses, over which spring bones all but forget how they started.
};

constexpr FollowThrough follow_through;

/// A joint's frames, from the present back. By the last, a swing has all but died away.
using JointHistory = std::array<JointFrame, 8>;

/// Sums what is left of the push that each change of speed gave.
Lag lag_after(const JointHistory& frames, const Pendulum& pendulum) {
  const float step = short_seconds(follow_through.step);
  const float ringing = pendulum.frequency * std::sqrt(1 - pendulum.damping * pendulum.damping);
  const auto movement = [&](std::size_t until) {
    const JointFrame &from = frames[until + 1], &to = frames[until];
    if (from.rotation == to.rotation) return Lag{to.position - from.position};
    const Eigen::AngleAxisf turn(to.rotation * from.rotation.conjugate());
    return Lag{to.position - from.position, turn.angle() * turn.axis()};
  };
  Lag lag;
  Lag after = movement(0);
  for (std::size_t i = 1; i + 1 < frames.size(); ++i) {
    const Lag before = movement(i);
    const float since = step * static_cast<float>(i);
    const float left =
        std::exp(-pendulum.damping * pendulum.frequency * since) * std::sin(ringing * since) / ringing;
    const auto push = [&](const Vector3& first, const Vector3& second, float drag) -> Vector3 {
      return (second - first) / step + drag * (first + second) / 2;
    };
    lag.shift -= left * push(before.shift, after.shift, pendulum.drag);
    lag.turn -= left * push(before.turn, after.turn, pendulum.turn_drag);
    after = before;
  }
  return lag;
}

/// One who enters appears from elsewhere, which is no movement to follow.
Time present_since(const GroundTrack& ground, Time time) {
  const auto next = std::ranges::upper_bound(ground.presence_changes, time);
  return next == ground.presence_changes.begin() ? Time() : *std::prev(next);
}

void follow_body(const Performance& performance, std::size_t actor, Time time, const Pose& now,
                 SecondaryMotion& motion) {
  const Skeleton& skeleton = performance.skeleton(actor);
  const GroundTrack& ground = performance.ground(actor);
  const Time earliest = present_since(ground, time);
  JointHistory skull;
  JointHistory pelvis;
  for (std::size_t i = 0; i < skull.size(); ++i) {
    const Time then = std::max(time - follow_through.step * static_cast<int>(i), earliest);
    const Pose pose = then == time ? now : performance.pose_at(actor, then);
    pelvis[i] = frame_of(skeleton, pose.body, Joint::sacroiliac);
    skull[i] = frame_of(skeleton, pose.body, Joint::skullbase);
    skull[i].rotation *= head_rotation(pose.face);
  }
  // A seat holds the clothes still, and a bed the hair.
  const Seating seating = ground.seating_at(time);
  const auto held = [](const Lag& lag, float share) {
    return Lag{(1 - share) * lag.shift, (1 - share) * lag.turn};
  };
  motion.hair = held(lag_after(skull, follow_through.hair), seating.recline);
  motion.cloth = held(lag_after(pelvis, follow_through.cloth), seating.depth);
}

std::vector<Pose> trail_of(const Performance& performance, std::size_t actor, Time time) {
  const Time earliest = present_since(performance.ground(actor), time);
  const Time step = Time(std::chrono::seconds(1)) / SecondaryMotion::trail_rate;
  std::vector<Pose> trail;
  for (int back = follow_through.trail_length; back > 0; --back)
    trail.push_back(performance.pose_at(actor, std::max(time - back * step, earliest)));
  return trail;
}

/// Spares most performances the search of their past for tears.
bool has_weeping(const Library& library) {
  const auto key_weeps = [](const KeyPose& key) { return key.face && weeping_of(*key.face) > 0; };
  return std::ranges::any_of(library.expressions,
                             [](const Expression& each) { return weeping_of(each.face) > 0; }) ||
         std::ranges::any_of(library.gestures, [&](const Gesture& each) {
           return std::ranges::any_of(each.preparation, key_weeps) ||
                  std::ranges::any_of(each.stroke, key_weeps) ||
                  std::ranges::any_of(each.retraction, key_weeps);
         });
}

/// Tears have run further the longer ago the weeping began, and are drier the longer ago it ended.
Tears tears_at(const Performance& performance, std::size_t actor, Time time, const Pose& now) {
  std::array<float, 7> weeping = {weeping_of(now.face)};
  for (std::size_t i = 1; i < weeping.size(); ++i) {
    const Time then = std::max(time - follow_through.tear_step * static_cast<int>(i), Time());
    weeping[i] = weeping_of(performance.pose_at(actor, then).face);
  }
  Tears tears{.time = time};
  for (std::size_t i = 0; i < weeping.size(); ++i) {
    tears.run += std::ranges::max(std::span(weeping).subspan(i));
    tears.wetness += std::ranges::max(std::span(weeping).first(i + 1));
  }
  tears.run /= weeping.size();
  tears.wetness /= weeping.size();
  return tears;
}

}  // namespace

SecondaryMotion secondary_motion_at(const Performance& performance, std::size_t actor, Time time,
                                    const Pose& now) {
  const Program& program = performance.program();
  const Actor& performer = program.actors[actor];
  SecondaryMotion motion;
  if (!performance.ground(actor).is_present_at(time)) return motion;
  if (performer.avatar) {
    if (program.library.avatars[*performer.avatar].avatar->springs)
      motion.trail = trail_of(performance, actor, time);
    return motion;
  }
  if (has_loose_hair(performer.appearance) || has_loose_cloth(performer.appearance))
    follow_body(performance, actor, time, now, motion);
  if (has_weeping(program.library)) motion.tears = tears_at(performance, actor, time, now);
  return motion;
}

}  // namespace troupe
