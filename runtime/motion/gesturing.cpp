#include "runtime/motion/gesturing.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gesture_motion.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/idle.h"
#include "runtime/motion/key_solving.h"

namespace troupe {
namespace {

struct GestureFeel {
  double fade = 0.6;  ///< The share of the way in, and of the way out, over which the weight changes.
  Time guard_fade = std::chrono::milliseconds(80);
  double unwinding = 0.35;  ///< The share of its replacement in which a posture passes its retraction keys.
  float most_flow = 1.3F;   ///< Beyond 1.5 the curve could overshoot a key.
};

constexpr GestureFeel feel;

/// A posture that is replaced leaves by way of its retraction keys.
void add_way_out(const Gesture& posture, const Interval& replaced, GestureTiming& timing) {
  if (posture.retraction.empty() || replaced.start < timing.keys.back().time) return;
  timing.keys.push_back({replaced.start + Time(1), timing.keys.back().pose});
  const Time step = scaled(replaced.end - replaced.start, feel.unwinding) / std::ssize(posture.retraction);
  for (const KeyPose& key : posture.retraction)
    timing.keys.push_back({timing.keys.back().time + std::max(step, Time(1)), &key});
}

FaceLayer gesture_face(const GestureTiming& timing, const GestureAction& action, const Cue& cue,
                       const Fade& fade) {
  std::vector<std::pair<Time, FacePose>> keys = {{cue.start, {}}};
  for (const TimedKey& key : timing.keys)
    keys.emplace_back(cue.start + key.time, key_face(*key.pose, action));
  if (!is_lasting(cue.action)) keys.emplace_back(time_of(cue, Point::end), FacePose{});
  return {fade, [keys = std::move(keys)](Time time) {
            const auto next = std::ranges::upper_bound(keys, time, {}, &std::pair<Time, FacePose>::first);
            if (next == keys.end() || next->second == std::prev(next)->second) return std::prev(next)->second;
            const float share = ease(progress(time, std::prev(next)->first, next->first));
            FacePose face{};
            add_scaled(face, std::prev(next)->second, 1 - share);
            add_scaled(face, next->second, share);
            return face;
          }};
}

}  // namespace

Gesturing::SolvedKey Gesturing::solved(const KeyPose& key, const GestureAction& action) {
  SolvedKey& pose = solved_[{&key, action.hands, action.manner.extent, action.manner.intensity}];
  if (!pose) pose = std::make_shared<const BodyPose>(solve_key(skeleton_, key, action));
  return pose;
}

void Gesturing::add(const Cue& cue, const Interval& replaced, Layers& layers) {
  const GestureAction& action = *as_gesture(cue.action);
  const bool lasting = is_lasting(cue.action);
  const Gesture& gesture = library_.gestures[action.gesture];
  GestureTiming timing = time_gesture(gesture, action, lasting);
  const std::size_t own_keys = timing.keys.size();
  if (lasting && replaced.start != Fade::never)
    add_way_out(gesture, {replaced.start - cue.start, replaced.end - cue.start}, timing);
  const Rank rank{Level::cue, cue.priority,
                  std::holds_alternative<PostureAction>(cue.action) ? Tier::posture : Tier::action};
  const Time way_out = timing.phases[Point::end] - timing.keys[own_keys - 1].time;
  const auto fade_from = [&](Time start, Time first_key) {
    Fade fade = Fade::within(start, cue.end);
    if (is_cut(cue)) return fade;
    // A posture comes in more slowly, as the one that it replaces needs time to unwind.
    fade.full = start + scaled(first_key - start, lasting ? 1 : feel.fade);
    fade.release = cue.end - scaled(way_out, feel.fade);
    if (lasting) {
      fade.release = replaced.start;
      fade.end = replaced.end;
    }
    return fade;
  };

  const auto motion_from = [&](Time start, std::size_t first) {
    GestureMotion motion{{{{start, nullptr}}, std::min(2 * action.manner.fluidity, feel.most_flow)}};
    for (const TimedKey& key : std::span(timing.keys).subspan(first))
      motion.add_key(cue.start + key.time, solved(*key.pose, action));
    motion.add_key(lasting ? Fade::never : time_of(cue, Point::end), lasting ? motion.poses.back() : nullptr);
    return motion;
  };

  // Each part of the body sets off from what lies beneath, one key before it is first named.
  BodyMask started;
  for (std::size_t first = 0; first < own_keys; ++first) {
    const BodyMask part = mask_of(*timing.keys[first].pose, action.hands) & cue.mask & ~started;
    const Time start = cue.start + (first == 0 ? Time() : timing.keys[first - 1].time);
    if (part.none() || start >= cue.end) continue;
    started |= part;
    const Fade fade = fade_from(start, cue.start + timing.keys[first].time);
    layers.add(rank, fade, part & ~legs_mask(), motion_from(start, first));
    plant_feet(rank, fade, part, layers);
  }
  const Fade whole = fade_from(cue.start, cue.start + timing.keys.front().time);
  if ((started & ~head_mask()).any()) {
    const BodyMask swings = mask_of(
        {Bap::l_shoulder_flexion, Bap::r_shoulder_flexion, Bap::l_shoulder_abduct, Bap::r_shoulder_abduct});
    // Beneath every cue and held pose, so that it moves only arms which nothing else does.
    layers.add({Level::held, -HUGE_VAL}, whole, swings & cue.mask & ~started,
               hanging_motion(motion_from(cue.start, 0), relaxed_pose(skeleton_)));
  }
  if (started.any()) {
    const Rank just_above{Level::cue, std::nextafter(cue.priority, HUGE_VAL), Tier::posture};
    layers.add(just_above, Fade::within(cue.start, whole.end, feel.guard_fade), cue.mask & arms_mask(),
               guarding_motion(started));
  }
  if (timing.keys.back().pose->face || (started & head_mask()).any())
    layers.face.push_back(gesture_face(timing, action, cue, whole));
}

}  // namespace troupe
