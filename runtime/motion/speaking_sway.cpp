#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/body_language.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/posture.h"

namespace troupe {
namespace {

using std::chrono::milliseconds;

/// How one part of the body marks a word.
struct Marking {
  Time begins;  ///< Before the word does.
  Time lasts;
};

/// Sizes are at the default liveliness.
struct SpeakingParameters {
  double wander_period = 0.85;  ///< Seconds.
  Turn head_wander{radians(1.5F), radians(3), radians(2.6F)};
  Marking head_marking{milliseconds(130), milliseconds(520)};
  Turn head{radians(3), radians(1), radians(1)};
  Marking trunk_marking{milliseconds(260), milliseconds(950)};
  Turn trunk{radians(3.6F), radians(4), radians(2)};
  Marking hand_marking{milliseconds(200), milliseconds(600)};
  float elbow = radians(18);
  float forearm = radians(14);  ///< From side to side.
  float wrist = radians(9);
  float bounce = 0.022F;                  ///< Of one who is elated, as a share of the leg's length.
  Time longest_word = milliseconds(420);  ///< Longer words, which carry the stress, are marked more.
  Time warming = milliseconds(350);
  Turn wind_up{radians(1.2F), radians(3.5F), radians(1.2F)};
  Time follow_through = milliseconds(900);
};

constexpr SpeakingParameters speaking;

/// The sum of the words' marks. Each bows, and turns and leans a way of its own; 1 is a stressed word's most.
Turn marks_at(const Cue& speech, const RandomStream& random, const Marking& marking, Time time) {
  const std::vector<TimedWord>& words = std::get<SpeechAction>(speech.action).timing.words;
  time -= speech.start;
  Turn sum;
  auto word = std::ranges::upper_bound(words, time + marking.begins - marking.lasts, {}, &TimedWord::start);
  for (; word != words.end() && word->start - marking.begins < time; ++word) {
    const std::int64_t draw = speech.start.count() + 3 * (word - words.begin());
    const Time begins = word->start - marking.begins;
    const float stress = progress(word->end - word->start, Time(), speaking.longest_word) *
                         (0.5F + word->accent.value_or(0.5F));
    const float size = stress * bump(progress(time, begins, begins + marking.lasts));
    sum.bow += size * (0.4F + 0.6F * random.uniform(draw));
    sum.turn += size * (2 * random.uniform(draw + 1) - 1);
    sum.lean += size * (2 * random.uniform(draw + 2) - 1);
  }
  return sum;
}

Fade while_speaking(const Cue& speech) {
  const Time release = std::min(planned_end_of(speech) - speaking.warming / 2, falls_silent(speech));
  return {speech.start, speech.start + speaking.warming, std::max(release, speech.start),
          release + 2 * speaking.warming};
}

}  // namespace

void add_speaking_sway(const SharedBodyLanguage& self, const Cue& speech, Layers& layers) {
  const auto motion = [self, &speech, random = self->stream("speaking"),
                       own = self->amount * self->habit("sway", 0.85F, 1.15F)](
                          const Moment& moment, const BodyMask& mask, BodyPose& pose) {
    const social::Scores scores = self->affect.at(moment.time).scores;
    const bool head = (mask & head_mask()).any();
    const float size = own * vigour_of(scores) * (head ? 1 : std::lerp(0.3F, 1.0F, self->freedom_at(moment)));
    const Turn marks =
        marks_at(speech, random, head ? speaking.head_marking : speaking.trunk_marking, moment.time);
    const Turn& most = head ? speaking.head : speaking.trunk;
    const Turn turn{size * most.bow * (marks.bow - 0.4F), size * most.turn * marks.turn,
                    size * most.lean * marks.lean};
    if (!head) {
      bend_spine(turn, pose);
      pose[Bap::root_vertical] -= own * speaking.bounce * leg_length(moment.skeleton) *
                                  temper_of(scores).elation *
                                  marks_at(speech, random, speaking.head_marking, moment.time).bow;
      return;
    }
    const auto wander = [&](int lane) {
      return size * random.wander(to_seconds(moment.time) / speaking.wander_period + 1000.37 * lane);
    };
    bend_neck(
        {turn.bow + speaking.head_wander.bow * wander(1), turn.turn + speaking.head_wander.turn * wander(2),
         turn.lean + speaking.head_wander.lean * wander(3)},
        pose);
  };
  layers.add({Level::idle, 2}, while_speaking(speech),
             head_mask() | spine_mask() | mask_of({Bap::root_vertical}), motion);
}

void add_beats_over(const SharedBodyLanguage& self, const Cue& speech, const Cue& gesture, Layers& layers) {
  const auto& action = std::get<GestureAction>(gesture.action);
  const Gesture& form = self->program.library.gestures[action.gesture];
  // A gesture with a meaning is first held still, to be read.
  const Time still = form.category == "beat" ? Time() : form.hold;
  const Time release = std::min(time_of(gesture, Point::relax), falls_silent(speech) + speaking.warming);
  if (release + speaking.warming <= gesture.start) return;
  Fade fade{time_of(gesture, Point::ready) + still,
            time_of(gesture, Point::stroke) + still + speaking.warming / 2, release,
            release + speaking.warming};
  if (gesture.interruption) fade.interrupted = {gesture.interruption->time, gesture.end};
  BodyMask mask;
  for (const Side side : both_sides) {
    // A hand that rests on the body stays there.
    const std::optional<HandKey>& key = hand_key(form.stroke.back(), action.hands, side);
    if (key && key->offset.z() > 10)
      mask |= mask_of({on_side(side, Bap::l_shoulder_twisting), on_side(side, Bap::l_elbow_flexion),
                       on_side(side, Bap::l_wrist_pivot)});
  }
  const auto motion = [self, &speech, random = self->stream("speaking"),
                       size = self->amount * action.manner.extent](const Moment& moment, const BodyMask&,
                                                                   BodyPose& pose) {
    // The hand rises on the way to each word, and falls on it.
    const auto marks = [&](Time ahead) {
      return marks_at(speech, random, speaking.hand_marking, moment.time + ahead);
    };
    const float rise = marks(speaking.hand_marking.lasts / 2).bow - 0.3F;
    const float flick = marks(speaking.hand_marking.lasts / 3).bow - 0.3F;
    // A quarter of a beat later, so that the hand goes round and never quite halts.
    const Turn aside = marks(speaking.hand_marking.lasts / 4);
    for (const Side side : both_sides) {
      add_mirrored(side, Bap::l_elbow_flexion, size * speaking.elbow * rise, pose);
      add_mirrored(side, Bap::l_wrist_pivot, size * speaking.wrist * flick, pose);
      add_mirrored(side, Bap::l_shoulder_twisting,
                   size * speaking.forearm * (0.4F - aside.bow + aside.turn / 2), pose);
    }
  };
  layers.add({Level::cue, std::nextafter(gesture.priority, HUGE_VAL), Tier::gait}, fade, mask & gesture.mask,
             motion);
}

void add_wind_up(const SharedBodyLanguage& self, const Cue& gesture, Layers& layers) {
  const auto& action = std::get<GestureAction>(gesture.action);
  const bool is_one_handed =
      action.hands != Hands::both && !last_key(self->program.library.gestures[action.gesture]).other_hand;
  const Time stroke = time_of(gesture, Point::stroke);
  const Time end = std::min(stroke + speaking.follow_through, time_of(gesture, Point::end));
  Fade fade{gesture.start, gesture.start, end, end};
  if (gesture.interruption) fade.interrupted = {gesture.interruption->time, gesture.end};
  const auto motion = [self, start = gesture.start, ready = (gesture.start + stroke) / 2, stroke, end,
                       side = is_one_handed ? outward(main_side(action.hands)) : 0,
                       size = self->amount * action.manner.extent](const Moment& moment, const BodyMask&,
                                                                   BodyPose& pose) {
    // The shoulder of the gesturing hand draws back, and comes forward with the stroke.
    const float thrust = size * self->freedom_at(moment) *
                         (Fade{ready, stroke + (stroke - ready) / 3, stroke, end}.weight_at(moment.time) -
                          bump(progress(moment.time, start, stroke)) / 2);
    bend_spine({thrust * speaking.wind_up.bow * (2 - std::abs(side)), -thrust * side * speaking.wind_up.turn,
                thrust * side * speaking.wind_up.lean},
               pose);
  };
  // Each has a rank of its own, so that two which overlap add up.
  layers.add({Level::idle, 4 + to_seconds(gesture.start)}, fade, spine_mask() & gesture.mask, motion);
}

}  // namespace troupe
