#include "compiler/bml/gesture_fitting.h"

#include "runtime/motion/gesture_timing.h"

namespace troupe {
namespace {

/// Scales the keys' durations so that they add up to `length`.
void spread_keys(std::span<KeyPose> keys, Time length) {
  Time usual{};
  for (const KeyPose& key : keys) usual += key.duration;
  Time left = length;
  for (KeyPose& key : keys) {
    const double share = usual > Time() ? to_seconds(key.duration) / to_seconds(usual) : 0;
    key.duration = &key == &keys.back() ? left : std::min(scaled(length, share), left);
    left -= key.duration;
  }
}

/// The keys of every repeat of the stroke, in a row.
std::vector<KeyPose> unrolled_stroke(const Gesture& gesture, GestureAction action) {
  action.hold = Time();
  const GestureTiming timing = time_gesture(gesture, action, true);
  std::vector<KeyPose> keys;
  for (std::size_t i = gesture.preparation.size(); i < timing.keys.size(); ++i)
    keys.emplace_back(*timing.keys[i].pose).duration =
        timing.keys[i].time - (i > 0 ? timing.keys[i - 1].time : Time());
  return keys;
}

}  // namespace

GestureLengths lengths_of(const GestureAction& action, const Library& library) {
  const Gesture& gesture = library.gestures[action.gesture];
  const Phases phases = time_gesture(gesture, action, false).phases;
  const Time stroke_end = time_gesture(gesture, action, true).phases[Point::end];
  return {.preparation = phases[Point::ready],
          .to_peak = phases[Point::stroke] - phases[Point::ready],
          .after_peak = stroke_end - phases[Point::stroke],
          .hold = phases[Point::relax] - stroke_end,
          .retraction = phases[Point::end] - phases[Point::relax]};
}

GestureAction fit_gesture(GestureAction action, const GestureLengths& lengths, Library& library) {
  action.hold = lengths.hold;
  if (lengths_of(action, library) == lengths) return action;
  Gesture gesture = library.gestures[action.gesture];
  gesture.stroke = unrolled_stroke(gesture, action);
  gesture.repeats = 1;
  action.manner.repeats.reset();

  // A phase with no keys of its own lends its time to the next.
  gesture.stroke.front().duration = lengths.to_peak;
  if (gesture.preparation.empty()) {
    gesture.stroke.front().duration += lengths.preparation + lengths.waiting;
  } else {
    spread_keys(gesture.preparation, lengths.preparation);
    if (lengths.waiting > Time())
      gesture.preparation.emplace_back(gesture.preparation.back()).duration = lengths.waiting;
  }
  spread_keys(std::span(gesture.stroke).subspan(1), lengths.after_peak);
  if (gesture.stroke.size() == 1) *action.hold += lengths.after_peak;

  gesture.retraction.push_back({gesture.release});
  spread_keys(gesture.retraction, lengths.retraction);
  gesture.release = gesture.retraction.back().duration;
  gesture.retraction.pop_back();
  action.gesture = library.gestures.add(std::move(gesture));
  return action;
}

}  // namespace troupe
