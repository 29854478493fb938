#include "runtime/stage/dialogue/commitments.h"

#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/mood.h"
#include "runtime/program/gathering_cues.h"

namespace troupe::dialogue {
namespace {

struct Deference {
  Time for_ever = Time::max() / 4;
  Time look_returns =
      std::chrono::milliseconds(700);  ///< Before an authored look ends, to be ready beneath it.
  Time before_stroke = std::chrono::milliseconds(450);
  Time before_relaxing = std::chrono::milliseconds(400);
  std::array<std::string_view, 4> phrased = {"beat", "illustrator", "emblem", "greeting"};
  float mild_head = 10;  ///< Degrees. A posture that bends it further keeps the head.
};

constexpr Deference deference;
constexpr std::string_view speech_tags_track = "speech tags";

bool aims_eyes(const Gesture& gesture) {
  return std::ranges::any_of(gesture.stroke, [](const KeyPose& key) {
    return key.face && ((*key.face)[Fap::yaw_l_eyeball] != 0 || (*key.face)[Fap::pitch_l_eyeball] != 0);
  });
}

/// Takes the cues from last to first, so that each that lasts knows what ends it.
class CommitmentFinder {
 public:
  explicit CommitmentFinder(const Library& library) : library_(library) {}

  void add(const Cue& cue) {
    std::visit([&](const auto& action) { note(action, cue, {cue.start, cue.end}); }, cue.action);
  }

  Commitments found;

 private:
  void take_hands(const Interval& span) {
    for (Spans& hand : found.hands) hand.add(span);
    found.stance.add(span);
  }

  void take_body(const Interval& span) {
    take_hands(span);
    found.head.add(span);
  }

  void take_eyes(const Cue& cue) {
    found.eyes.add({time_of(cue, Point::stroke),
                    std::min(time_of(cue, Point::relax), cue.end) - deference.look_returns});
  }

  void underlay(const Cue& cue, const Interval& span) {
    found.stance.add(span);
    found.underlaid.add(span);
    found.underlying_priority = std::max(found.underlying_priority, cue.priority);
  }

  void note(const GestureAction& action, const Cue& cue, const Interval& span) {
    const Gesture& gesture = library_.gestures[action.gesture];
    if (cue.track == speech_tags_track && std::ranges::count(deference.phrased, gesture.category) > 0) {
      found.head.add(span);
      found.strokes.add({time_of(cue, Point::stroke) - deference.before_stroke,
                         time_of(cue, Point::relax) - deference.before_relaxing});
    } else {
      take_body(span);
    }
    if (last_key(gesture).face) found.face.add(span);
    if (aims_eyes(gesture)) found.eyes.add({span.start, time_of(cue, Point::relax)});
  }

  void note(const PostureAction& action, const Cue& cue, Interval span) {
    const KeyPose& key = last_key(library_.gestures[action.gesture]);
    if (!action.hold) span.end = std::exchange(next_posture_, span.end);
    underlay(cue, span);
    if (key.main_hand || key.other_hand) take_hands(span);
    if (key.face) found.face.add(span);
    const Bend head = key.head.value_or(Bend());
    if (std::max({std::abs(head.bow), std::abs(head.turn), std::abs(head.lean)}) > deference.mild_head)
      found.head.add(span);
  }

  void note(const ClipAction& action, const Cue& cue, const Interval& span) {
    const Clip& clip = *library_.clips[action.clip].clip;
    const BodyMask driven = clip.body_mask & cue.mask;
    if (driven.any()) take_body(span);
    if (driven.any() && action.hold) found.stance.add({span.start, next_reset_});
    if ((driven & head_mask()).any() || !clip.face.empty()) found.eyes.add(span);
    if (!clip.face.empty()) found.face.add({span.start, action.hold ? next_reset_ : span.end});
  }

  void note(const ExpressionAction& action, const Cue& cue, const Interval& span) {
    Time& next = next_expression_.try_emplace(cue.track_number, deference.for_ever).first->second;
    const bool stays = !is_cut(cue) && !action.envelope.empty() && action.envelope.back().intensity != 0;
    found.face.add({span.start, stays ? std::max(next, span.end) : span.end});
    next = span.start;
  }

  void note(const SpeechAction& speech, const Cue&, const Interval& span) {
    if (!speech.face_clip) return;
    found.face.add(span);
    if (library_.clips[*speech.face_clip].clip->face_mask[index_of(Fap::yaw_l_eyeball)]) found.eyes.add(span);
  }

  void note(const AttitudeAction& attitude, const Cue&, const Interval& span) {
    take_body(span);
    if (attitude.shows_face) found.face.add(span);
    if (attitude.observes) found.eyes.add(span);
  }

  void note(const PointAction&, const Cue& cue, const Interval& span) {
    take_body(span);
    take_eyes(cue);
  }

  void note(const GazeAction&, const Cue& cue, const Interval& span) {
    if (!is_automatic(cue)) found.head.add(span);
    take_eyes(cue);
  }

  void note(const ResetAction&, const Cue&, const Interval& span) {
    take_body(span);
    next_posture_ = next_reset_ = span.end;
  }

  void note(const WalkAction&, const Cue& cue, const Interval& span) {
    underlay(cue, span);
    found.stepping.add(span);
  }

  void note(const FaceAction&, const Cue& cue, const Interval& span) {
    underlay(cue, span);
    found.head.add(span);
  }

  void note(const TouchAction&, const Cue&, const Interval& span) { take_body(span); }
  void note(const JumpAction&, const Cue&, const Interval& span) { take_body(span); }
  void note(const PresenceAction&, const Cue&, const Interval&) {}
  void note(const MoodAction&, const Cue&, const Interval&) {}

  void note(const HandleAction& handle, const Cue&, const Interval& span) {
    take_body(span);
    next_handling_[handle.prop] = span.start;
  }

  void note(const UseAction& use, const Cue&, const Interval& span) {
    // One who is on the phone for long still nods, and gestures with the other hand.
    if (use.purpose != Purpose::call) take_body(span);
    Time& next = next_handling_.try_emplace(use.prop, deference.for_ever).first->second;
    if (use.purpose == Purpose::call) found.calling.add({span.start, use.hold ? span.end : next});
    next = span.start;
  }

  void note(const SitAction&, const Cue&, const Interval& span) { take_body(span); }
  void note(const StandAction&, const Cue&, const Interval& span) { take_body(span); }
  void note(const WaitAction&, const Cue&, const Interval&) {}

  const Library& library_;
  Time next_posture_ = deference.for_ever;  ///< When it has taken over.
  Time next_reset_ = deference.for_ever;
  std::map<int, Time> next_expression_;        ///< By track.
  std::map<std::string, Time> next_handling_;  ///< By prop.
};

}  // namespace

Commitments commitments_of(const Program& program, std::size_t actor, const Presence& presence) {
  std::vector<const Cue*> cues;
  for (const Cue& cue : program.actors[actor].cues) {
    if (!is_gathering_body_language(cue)) cues.push_back(&cue);
  }
  std::ranges::stable_sort(cues, {}, &Cue::start);
  CommitmentFinder finder(program.library);
  std::for_each(cues.rbegin(), cues.rend(), [&](const Cue* cue) { finder.add(*cue); });
  finder.found.brows = finder.found.face;
  for (const MoodSpell& mood : moods_of(program.actors[actor], program.library))
    finder.found.face.add(mood.span);
  const std::vector<PropTrack> tracks = prop_tracks(program);
  for (const Holding& holding : holdings_of(tracks, {static_cast<std::uint32_t>(actor)})) {
    const Interval held{std::max(holding.span().start, Time()),
                        std::min(holding.span().end, deference.for_ever)};
    finder.found.hands[holding.hand].add(held);
    finder.found.stance.add(held);
  }
  const std::vector<SeatChange>& changes = presence.ground.seat_changes;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].to > 0)
      finder.found.stance.add(
          {changes[i].start, i + 1 < changes.size() ? changes[i + 1].end : deference.for_ever});
  }
  return std::move(finder.found);
}

}  // namespace troupe::dialogue
