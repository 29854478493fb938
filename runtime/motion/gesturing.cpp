#include "runtime/motion/gesturing.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/key_curve.h"
#include "runtime/motion/key_solving.h"

namespace troupe {
namespace {

struct GestureFeel {
  Time fade = std::chrono::milliseconds(150);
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
};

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
  const auto fade_from = [&](Time start) {
    Fade fade = Fade::within(start, cue.end, is_cut(cue) ? Fade::longest : feel.fade);
    if (lasting && !is_cut(cue)) {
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
    layers.add(rank, fade_from(start), part & ~legs_mask(), std::move(motion));
    plant_feet(rank, fade_from(start), part, layers);
  }
  if (timing.keys.back().pose->face)
    layers.face.push_back(gesture_face(timing, action, cue, fade_from(cue.start)));
}

}  // namespace troupe
