#include "runtime/stage/gatherings/body_language.h"

#include <utility>

namespace troupe::gatherings {
namespace {

struct Foresight {
  Time piece = std::chrono::seconds(8);  ///< That is played of an activity whose end is not known.
  Time between_turns = std::chrono::milliseconds(700);   ///< So brief a silence is not shown.
  Time shortest_walk = std::chrono::milliseconds(2400);  ///< That rules out a posture.
};
constexpr Foresight body_foresight;

Performer performer_of(const Attendees& attendees, std::size_t person, const Program& program,
                       std::span<const Presence> cast, Log& log, BodyMemory& memory) {
  const std::size_t actor = attendees.actor_index(person);
  Performer performer{attendees, cast,   log,
                      person,    memory, dialogue::commitments_of(program, actor, cast[actor])};
  for (const Cue& cue : program.actors[actor].cues) {
    if (walk_of(cue.action) != nullptr && cue.end - cue.start > body_foresight.shortest_walk)
      performer.walking.add({cue.start, cue.end});
  }
  return performer;
}

}  // namespace

void add_body_language(const Attendees& attendees, Log& log, Program& program) {
  std::vector<Presence> cast;
  int first_track = 0;
  for (const Actor& actor : program.actors) {
    Presence& presence = cast.emplace_back(Presence{skeleton_of(actor, program.library)});
    presence.ground = plan_travel(actor, program.library, presence.skeleton).ground;
    for (const Cue& cue : actor.cues) first_track = std::max(first_track, cue.track_number + 1);
  }
  for (std::size_t person = 0; person < attendees.size(); ++person) {
    BodyMemory memory;
    Performer performer = performer_of(attendees, person, program, cast, log, memory);
    performer.activities = log.activities[person];
    play_displays(performer);
    play_bearing(performer);
    play_observation(performer);
    std::ranges::stable_sort(performer.cues, {}, &Cue::start);
    for (Cue& cue : performer.cues) {
      cue.track_number += first_track;
      if (cue.start < program.duration)
        program.actors[attendees.actor_index(person)].cues.push_back(std::move(cue));
    }
  }
}

void LiveBodyLanguage::withdraw(std::size_t person, Time from, std::vector<GatheringTrack> tracks) {
  floor_.pending.withdrawals.push_back(
      {attendees_.actor_id(person), from, [tracks = std::move(tracks)](const Cue& cue) {
         return std::ranges::count(tracks, gathering_track_of(cue)) > 0;
       }});
}

void LiveBodyLanguage::add(std::size_t person, Time now) {
  using enum GatheringTrack;
  std::vector<Activity>& activities = log_.activities[person];
  while (activities.size() > 1 && activities[1].start < now + director_tick)
    activities.erase(activities.begin());
  Shown& shown = shown_[person];
  Activity piece = activities.front();
  const bool is_new = piece.start != shown.activity_start;
  if (is_new ? piece.kind == ActivityKind::lingering && now < piece.start + body_foresight.between_turns
             : shown.until >= now + director_tick ||
                   (activities.size() > 1 && shown.until >= activities[1].start))
    return;
  shown.activity_start = piece.start;
  piece.start = std::max(now, is_new ? piece.start : shown.until);
  piece.end = std::min(activities.size() > 1 ? activities[1].start : piece.start + body_foresight.piece,
                       attendees_.span.end);
  const bool cuts_in = std::exchange(shown.until, piece.end) > piece.start;
  BodyMemory& memory = shown.memory;
  const bool keeps_posture = piece.kind == ActivityKind::listening || piece.kind == ActivityKind::attending ||
                             piece.kind == ActivityKind::lingering;
  if (is_new && !keeps_posture && memory.posture_until > piece.start) {
    withdraw(person, piece.start, {posture});
    memory.posture_until = memory.hands_until = piece.start;
  }
  if (cuts_in) {
    withdraw(person, piece.start, {displays, gaze});
    memory.head_until = memory.face_until = piece.start;
    memory.hands_until = std::max(piece.start, memory.posture_until);
  }
  const bool is_lent = piece.kind == ActivityKind::lent;
  const bool keeps_bearing = share_a_bearing(shown.bearing, piece) && shown.bearing.end >= piece.end;
  if (!keeps_bearing && shown.bearing.end > piece.start) withdraw(person, piece.start, {attitude, face});
  if (is_lent || piece.end <= piece.start) {
    if (is_lent) shown.bearing = piece;
    return;
  }

  Performer performer =
      performer_of(attendees_, person, attendees_.editor.program(), floor_.cast(), log_, memory);
  // A posture is taken as if the talk will go on.
  const std::array pieces = {piece, Activity{piece.end,
                                             ActivityKind::lingering,
                                             piece.target,
                                             piece.partners,
                                             {},
                                             {},
                                             piece.end + body_foresight.piece}};
  performer.activities = std::span(pieces).first(is_in_act(piece.kind) ? 2 : 1);
  performer.count = 1;
  play_displays(performer);
  play_observation(performer);
  if (!keeps_bearing) {
    shown.bearing = piece;
    shown.bearing.end = std::min(piece.end + body_foresight.piece, attendees_.span.end);
    performer.activities = {&shown.bearing, 1};
    play_bearing(performer);
  }
  for (Cue& cue : performer.cues)
    floor_.pending.cues.emplace_back(attendees_.actor_id(person), std::move(cue));
}

void LiveBodyLanguage::add(Time now) {
  for (std::size_t person = 0; person < attendees_.size(); ++person) add(person, now);
  log_.settlings.clear();
  log_.showings.clear();
  log_.score_errors.clear();
}

}  // namespace troupe::gatherings
