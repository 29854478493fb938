#include "runtime/motion/gesture_timing.h"

#include "runtime/body/body_masks.h"

namespace troupe {

GestureTiming time_gesture(const Gesture& gesture, const GestureAction& action, bool lasting) {
  const Expressivity& manner = action.manner;
  // Fluidity stretches the way in and the way out, from 0.7 to 1.4 times.
  const double transition = std::exp2(manner.fluidity - 0.5) / manner.speed;
  GestureTiming timing;
  Time clock{};
  const auto add = [&](const KeyPose& key, Time duration) {
    clock += std::max(duration, Time(1));
    timing.keys.push_back({clock, &key});
  };
  for (const KeyPose& key : gesture.preparation) add(key, scaled(key.duration, transition));
  timing.phases[Point::ready] = clock;
  const std::size_t peak = timing.keys.size();
  for (int round = 0; round < manner.repeats.value_or(gesture.repeats); ++round) {
    // A stroke of one key repeats by way of the pose that prepared it.
    if (round > 0 && gesture.stroke.size() == 1 && !gesture.preparation.empty()) {
      add(gesture.preparation.back(), scaled(gesture.stroke[0].duration, 1.3 / manner.speed));
    }
    for (const KeyPose& key : gesture.stroke) add(key, scaled(key.duration, 1 / manner.speed));
  }
  timing.phases[Point::stroke] = timing.keys[peak].time;
  if (const Time hold = action.hold.value_or(scaled(gesture.hold, 1 / manner.speed));
      !lasting && hold > Time()) {
    add(gesture.stroke.back(), hold);
  }
  timing.phases[Point::relax] = timing.phases[Point::end] = clock;
  if (lasting) return timing;
  for (const KeyPose& key : gesture.retraction) add(key, scaled(key.duration, transition));
  timing.phases[Point::end] = clock + std::max(scaled(gesture.release, transition), Time(1));
  return timing;
}

bool is_lasting(const Action& action) {
  const auto* posture = std::get_if<PostureAction>(&action);
  return posture != nullptr && !posture->hold;
}

const std::optional<HandKey>& hand_key(const KeyPose& key, Hands hands, Side side) {
  if (side == main_side(hands)) return key.main_hand;
  return hands == Hands::both && !key.other_hand ? key.main_hand : key.other_hand;
}

BodyMask mask_of(const KeyPose& key, Hands hands) {
  BodyMask mask;
  for (const Side side : both_sides) {
    if (hand_key(key, hands, side)) mask |= arm_mask(side);
  }
  if (key.head) mask |= head_mask();
  if (key.trunk) mask |= spine_mask();
  if (key.hips) mask |= root_mask() | legs_mask();
  if (key.shoulders) mask |= shoulder_girdle_mask();
  return mask;
}

const KeyPose& last_key(const Gesture& gesture) {
  return gesture.retraction.empty() ? gesture.stroke.back() : gesture.retraction.back();
}

}  // namespace troupe
