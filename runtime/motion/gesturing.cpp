#include "runtime/motion/gesturing.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/clearance.h"
#include "runtime/body/joint_limits.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/key_curve.h"
#include "runtime/motion/key_solving.h"

namespace troupe {
namespace {

struct GestureFeel {
  double fade = 0.6;  ///< The share of the way in, and of the way out, over which the weight changes.
  Time guard_fade = std::chrono::milliseconds(80);
  Time wrist_lag = std::chrono::milliseconds(65);   ///< The hand follows the arm, and arrives after it.
  Time elbow_lead = std::chrono::milliseconds(45);  ///< The elbow bends before the arm rises.
};

constexpr GestureFeel feel;

struct GestureMotion {
  KeyCurve curve;
  std::vector<std::shared_ptr<const BodyPose>> poses;  ///< Keeps alive what the curve points to.
  Time first_key;

  void operator()(const Moment& moment, const BodyMask& mask, BodyPose& pose) const {
    const Time time = moment.time;
    if ((mask & arms_mask()).none()) {
      sample_over_rest(moment, mask, pose);
      return;
    }
    curve.sample(time, mask, moment.beneath, pose);
    const BodyMask hands = mask & (mask_from(Joint::l_wrist) | mask_from(Joint::r_wrist));
    if (hands.none()) return;
    const Time start = curve.keys.front().time;
    const Time end = curve.keys.back().time;
    const float lag = 1 - ease(progress(time, end - 5 * feel.wrist_lag, end));
    curve.sample(time - scaled(feel.wrist_lag, lag), hands, moment.beneath, pose);
    curve.sample(time + scaled(feel.elbow_lead, bump(progress(time, start, first_key))),
                 mask & mask_of({Bap::l_elbow_flexion, Bap::r_elbow_flexion}), moment.beneath, pose);
  }

  /// The head and trunk bend from where they would be anyway, so a held pose still breathes and sways.
  void sample_over_rest(const Moment& moment, const BodyMask& mask, BodyPose& pose) const {
    BodyPose beneath = moment.beneath;
    for_each_in(mask, [&](Bap bap) { beneath[bap] -= moment.rest[bap]; });
    curve.sample(moment.time, mask, beneath, pose);
    for_each_in(mask, [&](Bap bap) { pose[bap] += moment.rest[bap]; });
  }
};

/// Keys are clear of the body and within limits, but the way between them and a blend with another cue
/// need not be. This lies just above the cue, and mends the mixed arms where they need it.
void add_guard(const Cue& cue, const BodyMask& driven, Time end, Layers& layers) {
  const BodyMask wrists = driven & (mask_from(Joint::l_wrist) | mask_from(Joint::r_wrist));
  const Rank just_above{Level::cue, std::nextafter(cue.priority, HUGE_VAL), Tier::posture};
  layers.add(just_above, Fade::within(cue.start, end, feel.guard_fade), cue.mask & arms_mask(),
             [wrists](const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) {
               for_each_in(wrists, [&](Bap bap) { pose[bap] = within_limits(bap, pose[bap]); });
               const BodyVolume body(moment.skeleton, pose);
               for (const Side side : both_sides) keep_hand_clear(moment.skeleton, body, side, pose);
             });
}

FaceLayer gesture_face(const GestureTiming& timing, const GestureAction& action, const Cue& cue,
                       const Fade& fade) {
  std::vector<std::pair<Time, FacePose>> keys = {{cue.start, {}}};
  for (const TimedKey& key : timing.keys)
    keys.emplace_back(cue.start + key.time, key_face(*key.pose, action));
  if (!is_lasting(cue.action)) keys.emplace_back(time_of(cue, Point::end), FacePose{});
  return {fade, [keys = std::move(keys)](Time time) {
            const auto next = std::ranges::upper_bound(keys, time, {}, &std::pair<Time, FacePose>::first);
            if (next == keys.end()) return keys.back().second;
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
  const GestureTiming timing = time_gesture(library_.gestures[action.gesture], action, lasting);
  const Rank rank{Level::cue, cue.priority,
                  std::holds_alternative<PostureAction>(cue.action) ? Tier::posture : Tier::action};
  const Time way_out = timing.phases[Point::end] - timing.keys.back().time;
  const auto fade_from = [&](Time start, Time first_key) {
    Fade fade = Fade::within(start, cue.end);
    if (is_cut(cue)) return fade;
    fade.full = start + scaled(first_key - start, feel.fade);
    fade.release = cue.end - scaled(way_out, feel.fade);
    if (lasting) {
      fade.release = replaced.start;
      fade.end = replaced.end;
    }
    return fade;
  };

  // Each part of the body sets off from what lies beneath, one key before it is first named.
  BodyMask started;
  for (std::size_t first = 0; first < timing.keys.size(); ++first) {
    const BodyMask part = mask_of(*timing.keys[first].pose, action.hands) & cue.mask & ~started;
    const Time start = cue.start + (first == 0 ? Time() : timing.keys[first - 1].time);
    if (part.none() || start >= cue.end) continue;
    started |= part;
    GestureMotion motion{{{{start, nullptr}}, std::min(2 * action.manner.fluidity, 1.3F)},
                         {},
                         cue.start + timing.keys[first].time};
    for (const TimedKey& key : std::span(timing.keys).subspan(first)) {
      motion.poses.push_back(solved(*key.pose, action));
      motion.curve.keys.push_back({cue.start + key.time, motion.poses.back().get()});
    }
    motion.curve.keys.push_back(lasting ? KeyCurve::Key{Fade::never, motion.poses.back().get()}
                                        : KeyCurve::Key{cue.start + timing.phases[Point::end], nullptr});
    const Fade fade = fade_from(start, motion.first_key);
    layers.add(rank, fade, part & ~legs_mask(), std::move(motion));
    plant_feet(rank, fade, part, layers);
  }
  const Fade whole = fade_from(cue.start, cue.start + timing.keys.front().time);
  if (started.any()) add_guard(cue, started, whole.end, layers);
  if (timing.keys.back().pose->face || (started & head_mask()).any())
    layers.face.push_back(gesture_face(timing, action, cue, whole));
}

}  // namespace troupe
