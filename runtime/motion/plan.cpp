#include "runtime/motion/plan.h"

#include "runtime/base/limits.h"
#include "runtime/base/overloaded.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/pointing.h"
#include "runtime/motion/touch_geometry.h"
#include "runtime/motion/touching.h"

namespace troupe {
namespace {

constexpr double reset_seconds = 0.8;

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
  if (const GestureAction* gesture = as_gesture(action)) {
    return time_gesture(library.gestures[gesture->gesture], *gesture, is_lasting(action)).phases;
  }
  return std::visit(
      Overloaded{
          [&](const ClipAction& clip) {
            return plain_phases(scaled(library.clips[clip.clip].clip->length, 1 / clip.speed));
          },
          [](const ExpressionAction& expression) { return expression_phases(expression); },
          [](const SpeechAction& speech) { return speech_phases(speech.timing); },
          [&](const PointAction& point) { return pointing_phases(point, travel); },
          [&](const GazeAction& gaze) { return gazing_phases(gaze, travel); },
          [](const TouchAction& touch) { return touch_phases(touch); },
          [](const AttitudeAction& attitude) { return plain_phases(attitude.duration); },
          [](const ResetAction& reset) { return plain_phases(from_seconds(reset_seconds / reset.speed)); },
          [](const WaitAction& wait) {
            return Phases{{Time(), Time(), Time(), wait.duration, wait.duration}};
          },
          [&](const auto&) {
            return Phases{{Time(), Time(), travel, travel, travel}};
          },
      },
      action);
}

BodyMask driven_by(const Cue& cue, const Library& library, const Skeleton& skeleton, const Travel& travel) {
  BodyMask driven;
  if (const GestureAction* gesture = as_gesture(cue.action)) {
    driven = mask_of(last_key(library.gestures[gesture->gesture]), gesture->hands);
  } else if (const auto* clip = std::get_if<ClipAction>(&cue.action)) {
    driven = library.clips[clip->clip].clip->body_mask;
  } else if (const auto* point = std::get_if<PointAction>(&cue.action)) {
    driven = arm_mask(pointing_side(*point, skeleton, travel.arrival)) | head_mask();
  } else if (const auto* touch = std::get_if<TouchAction>(&cue.action)) {
    driven = head_mask() | spine_mask() | (reaches_out(*touch) ? arm_mask(touch->hand) : BodyMask());
  } else if (std::holds_alternative<GazeAction>(cue.action)) {
    driven = head_mask();
  } else if (std::holds_alternative<ResetAction>(cue.action) ||
             std::holds_alternative<AttitudeAction>(cue.action) || travel.outcome == TravelOutcome::made) {
    driven.set();
  }
  return driven & cue.mask & ~travel_mask();
}

}  // namespace troupe
