#include "runtime/motion/plan.h"

#include "runtime/base/limits.h"
#include "runtime/base/overloaded.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/handling.h"
#include "runtime/motion/jumping.h"
#include "runtime/motion/pointing.h"
#include "runtime/motion/touch_geometry.h"
#include "runtime/motion/touching.h"
#include "runtime/motion/using.h"

namespace troupe {
namespace {

constexpr double reset_seconds = 0.8;

template <class Kind>
concept Travelling = Kind::traits.travels();

/// For an action with no stroke of its own: it is ready once it has faded in.
Phases plain_phases(Time length) {
  const Time fade = std::min(Fade::longest, length / 3);
  return {{Time(), fade, fade, length - fade, length}};
}

Phases expression_phases(const ExpressionAction& expression) {
  Phases phases{};
  float peak = -1;
  for (const EnvelopePoint& point : expression.envelope) {
    // Held just past the limit, so that a long list cannot overflow.
    phases[Point::end] = std::min(phases[Point::end] + point.duration, 2 * limits::performance);
    if (point.intensity > peak) phases[Point::ready] = phases[Point::stroke] = phases[Point::end];
    if (point.intensity >= peak) phases[Point::relax] = phases[Point::end];
    peak = std::max(peak, point.intensity);
  }
  return phases;
}

Phases speech_phases(const SpeechTiming& timing) {
  if (timing.words.empty()) return {{Time(), Time(), Time(), timing.length, timing.length}};
  return {{Time(), timing.words.front().start, timing.words.front().start, timing.words.back().end,
           timing.length}};
}

}  // namespace

Phases phases_of(const Action& action, const Library& library, Time travel) {
  const auto of_gesture = [&](const GestureAction& gesture) {
    return time_gesture(library.gestures[gesture.gesture], gesture, is_lasting(action)).phases;
  };
  return std::visit(
      Overloaded{
          of_gesture,
          [&](const ClipAction& clip) {
            return plain_phases(scaled(library.clips[clip.clip].clip->length, 1 / clip.speed));
          },
          [](const ExpressionAction& expression) { return expression_phases(expression); },
          [](const SpeechAction& speech) { return speech_phases(speech.timing); },
          [&](const PointAction& point) { return pointing_phases(point, travel); },
          [&](const GazeAction& gaze) { return gazing_phases(gaze, travel); },
          [](const TouchAction& touch) { return touch_phases(touch); },
          [](const HandleAction& handle) { return handling_phases(handle); },
          [](const UseAction& use) { return using_phases(use); },
          [&](const JumpAction& jump) { return jumping_phases(jump, travel); },
          [](const MoodAction&) { return Phases(); },
          [](const AttitudeAction& attitude) { return plain_phases(attitude.duration); },
          [](const ResetAction& reset) { return plain_phases(from_seconds(reset_seconds / reset.speed)); },
          [](const WaitAction& wait) {
            return Phases{{Time(), Time(), Time(), wait.duration, wait.duration}};
          },
          [&](const Travelling auto&) {
            return Phases{{Time(), Time(), travel, travel, travel}};
          },
      },
      action);
}

BodyMask driven_by(const Cue& cue, const Library& library, const Skeleton& skeleton, const Travel& travel) {
  const BodyMask driven = std::visit(
      Overloaded{
          [&](const GestureAction& gesture) {
            return mask_of(last_key(library.gestures[gesture.gesture]), gesture.hands);
          },
          [&](const ClipAction& clip) { return library.clips[clip.clip].clip->body_mask; },
          [&](const PointAction& point) {
            return arm_mask(pointing_side(point, skeleton, travel.arrival)) | head_mask();
          },
          [](const TouchAction& touch) {
            return head_mask() | spine_mask() | (reaches_out(touch) ? arm_mask(touch.hand) : BodyMask());
          },
          [](const HandleAction& handle) {
            return handle.is_needless ? BodyMask() : head_mask() | spine_mask() | arm_mask(handle.hand);
          },
          [](const UseAction&) { return head_mask() | arms_mask(); },
          [](const JumpAction&) { return ~BodyMask(); },
          [](const MoodAction&) { return BodyMask(); },
          [](const GazeAction&) { return head_mask(); },
          [](const ResetAction&) { return ~BodyMask(); },
          [](const AttitudeAction&) { return ~BodyMask(); },
          [](const ExpressionAction&) { return BodyMask(); },
          [](const SpeechAction&) { return BodyMask(); },
          [](const WaitAction&) { return BodyMask(); },
          [&](const Travelling auto&) {
            return travel.outcome == TravelOutcome::made ? ~BodyMask() : BodyMask();
          },
      },
      cue.action);
  return driven & cue.mask & ~travel_mask();
}

}  // namespace troupe
