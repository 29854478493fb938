#include "runtime/motion/footsteps.h"

namespace troupe {
namespace {

struct FootRoll {
  float heel_strike = radians(21);
  float toe_off = radians(-55);
  float trailing = -7;      ///< Radians of droop in mid-swing, for each metre that the foot is lifted.
  double flatten = 0.3;     ///< The time from heel strike to a flat foot, as a share of the swing.
  double heel_rise = 0.64;  ///< The time from a flat foot to toe-off, likewise.
  Time unpin = std::chrono::milliseconds(250);
};

constexpr FootRoll foot_roll;

/// The sole as seen from the side: (ahead, up) from the floor under the ankle.
struct Sole {
  Vector2 ankle;
  Vector2 heel;
  Vector2 ball;
};

Sole sole_of(const Skeleton& skeleton) {
  const Vector3& ankle = skeleton.centre[Joint::l_ankle];
  const Vector3& ball = skeleton.centre[Joint::l_metatarsal];
  return {{0, ankle.y()}, {skeleton.outline.heel - ankle.z(), 0}, {ball.z() - ankle.z(), ball.y()}};
}

/// Where the ankle is when the foot has rolled about its heel or its ball.
Vector2 rolled_ankle(const Sole& sole, float pitch) {
  const Vector2& pivot = pitch > 0 ? sole.heel : sole.ball;
  return pivot + Eigen::Rotation2Df(pitch) * (sole.ankle - pivot);
}

FootPose planted_foot(const Skeleton& skeleton, Side side, const Placement& print, float splay, float pitch) {
  const float heading = print.heading + splay * outward(side);
  const Vector2 rolled = rolled_ankle(sole_of(skeleton), pitch);
  const Vector2 floor = print.position +
                        turned(on_floor(skeleton.centre[on_side(side, Joint::l_ankle)]), print.heading) +
                        turned({0, rolled.x()}, heading);
  return {{floor.x(), rolled.y(), floor.y()}, heading, pitch, std::max(-pitch, 0.0F)};
}

FootPose swinging_foot(const Skeleton& skeleton, Side side, const Step& step, float splay, Time time) {
  const float along = progress(time, step.lift, step.land);
  const float left = 1 - along;
  const float arch = std::max(std::sin(pi * along), 0.0F);
  // The foot goes on tipping for a moment after toe-off, and its toes rise late.
  const float tipped = std::lerp(foot_roll.toe_off, foot_roll.heel_strike, ease_between(0.1F, 0.92F, along)) +
                       1.3F * foot_roll.toe_off * along * std::pow(left, 6.0F);
  const float pitch = step.roll * (tipped + foot_roll.trailing * step.clearance * arch * left);
  // The sole leaves and meets the floor with no speed along it, and a stride sets off sooner than it lands.
  const float carried = ease(along) + 2 * step.roll * along * along * left * left * left;
  const Placement aim = between(step.first_aim, step.to, ease(progress(time, step.redirected, step.land)));
  FootPose foot = planted_foot(skeleton, side, between(step.from, aim, carried), splay, pitch);
  foot.toes = std::min(foot.toes, -step.roll * foot_roll.toe_off * (1 - ease_between(0, 0.5F, along)));

  // The lift is measured from the height at which the sole, so tipped, would touch the floor.
  const float toe_length = skeleton.outline.toe - skeleton.centre[Joint::l_metatarsal].z();
  const float toes_below_ball = toe_length * std::sin(std::max(-pitch - foot.toes, 0.0F));
  foot.ankle.y() += toes_below_ball + step.clearance * std::pow(arch, 0.75F);
  return foot;
}

float stance_pitch(const Step* last, const Step* next, Time time) {
  float pitch = 0;
  Time flat = Time::min();
  if (last != nullptr) {
    flat = last->land + scaled(last->land - last->lift, foot_roll.flatten);
    if (next != nullptr) flat = std::min(flat, last->land + (next->lift - last->land) / 3);
    const float left = 1 - progress(time, last->land, flat);
    pitch = last->roll * foot_roll.heel_strike * left * left;
  }
  if (next != nullptr) {
    const Time rise = std::max(
        {next->lift - scaled(next->land - next->lift, foot_roll.heel_rise), next->planted_from, flat});
    const float risen = progress(time, rise, next->lift);
    pitch += next->roll * foot_roll.toe_off * risen * risen;
  }
  return pitch;
}

/// The last step begun at `time` and the next one; null where there is none.
std::pair<const Step*, const Step*> steps_around(const std::vector<Step>& steps, Time time) {
  const auto next = std::ranges::upper_bound(steps, time, {}, &Step::lift);
  return {next == steps.begin() ? nullptr : &*std::prev(next), next == steps.end() ? nullptr : &*next};
}

}  // namespace

FootPose foot_at(const Skeleton& skeleton, Side side, const std::vector<Step>& steps,
                 const Placement& standing, float splay, Time time) {
  const auto [last, next] = steps_around(steps, time);
  if (last != nullptr && time < last->land) return swinging_foot(skeleton, side, *last, splay, time);
  Placement print = standing;
  if (next != nullptr && time >= next->planted_from) {
    print = next->from;
  } else if (last != nullptr && time < last->planted_until + foot_roll.unpin) {
    print = between(last->to, standing,
                    ease(progress(time, last->planted_until, last->planted_until + foot_roll.unpin)));
  }
  return planted_foot(skeleton, side, print, splay, stance_pitch(last, next, time));
}

float unloading_at(const std::vector<Step>& steps, Time time) {
  const auto [last, next] = steps_around(steps, time);
  float unloading = 0;
  for (const Step* step : {last, next}) {
    if (step == nullptr) continue;
    const Time margin = std::min((step->land - step->lift) / 2, Time(std::chrono::milliseconds(230)));
    unloading += bump(progress(time, step->lift - margin, step->land + margin));
  }
  return unloading;
}

}  // namespace troupe
