#include "runtime/stage/gatherings/turns.h"

#include <fmt/core.h>

namespace troupe::gatherings {
namespace {

using std::chrono::milliseconds;

struct Speaking {
  Time shortest_turn = milliseconds(2000);
  Time pause_in_meeting = milliseconds(400);
  Time after_failure = milliseconds(3000);
  float out_of_range = 6;       ///< Metres. Someone has been taken so far away that the act is off.
  double worth_telling = 0.03;  ///< Of a change in liking.
};
constexpr Speaking speaking;

std::string reason_for(const social::GroupEngine::Engagement& engagement) {
  if (!engagement.reason.empty()) return std::string(engagement.reason);
  return fmt::format(
      "its energy is {:.2f}: {:.2f} from its rates, {:.2f} in reaction and {:.2f} for being near",
      engagement.proactive + engagement.reactive + engagement.head_start, engagement.proactive,
      engagement.reactive, engagement.head_start);
}

bool is_talk(const Cue& cue) { return gathering_track_of(cue) == GatheringTrack::talk; }

}  // namespace

Crew::Crew(const Attendees& attendees, social::GroupEngine& of, const DeferredCues& deferred,
           const Voices* voices)
    : people(attendees),
      engine(of),
      floor(people),
      talk(people, voices),
      mingling(people, floor, log),
      agenda(people, mingling, log),
      meetings(people, mingling, agenda,
               [this](std::size_t person) { return engagement_of(person) != nullptr; }),
      strolling(people, floor, mingling),
      pastimes(people, floor, mingling, strolling, deferred),
      doorway(people, floor, deferred) {}

void note_feelings(const Attendees& people, const social::PairTable<social::Bond>& before, std::size_t by,
                   const People& hearers, social::Category category) {
  for (const std::size_t hearer : hearers) {
    for (const auto& [self, other] : {std::pair(hearer, by), std::pair(by, hearer)}) {
      const double was = before(people.member_index(self), people.member_index(other)).liking;
      const double is = people.bond(self, other).liking;
      if (std::abs(is - was) < speaking.worth_telling) continue;
      people.note(self, roles::Happening::feels,
                  fmt::format("{} for {}", is > was ? "more" : "less", people.actor(other).id),
                  fmt::format("its liking goes from {:.2f} to {:.2f} with {}'s {}", was, is,
                              people.actor(by).id, social::category_names[category]));
    }
  }
}

Time Turns::next_try(std::size_t person) const {
  const auto found = next_tries_.find(person);
  return found != next_tries_.end() ? found->second : Time();
}

std::string Turns::title_of(const Turn& turn) const {
  return fmt::format("{} to {}", social::category_names[turn.act.category],
                     turn.act.receiver ? people_.actor(turn.hearers.front()).id : "everyone");
}

bool Turns::is_current(std::size_t person, const Turn& turn) const {
  const auto* engagement = crew_.engagement_of(person);
  return engagement != nullptr && engagement->serial == turn.serial;
}

std::optional<bool> Turns::are_words_whole(std::size_t person, const Turn& turn) const {
  for (const Cue& cue : people_.editor.cues(people_.actor_id(person))) {
    if (is_talk(cue) && cue.start >= turn.act.start) return !cue.interruption;
  }
  // Words that are over may have been folded away.
  return turn.act.end < people_.editor.now() ? std::optional(true) : std::nullopt;
}

void Turns::release(std::size_t person, const Turn& turn, Time now) {
  People freed = turn.hearers;
  freed.push_back(person);
  for (const std::size_t each : freed) {
    if (crew_.engagement_of(each) == nullptr) crew_.agenda.idle(each, now);
  }
}

void Turns::abandon(std::size_t person, Time now, std::string why) {
  const Turn turn = std::move(turns_.extract(person).mapped());
  if (is_current(person, turn)) crew_.engine.abandon(people_.member_index(person));
  crew_.talk.close(turn.serial);
  release(person, turn, now);
  next_tries_[person] = now + speaking.after_failure;
  people_.note(person, roles::Happening::stops, title_of(turn), std::move(why));
}

void Turns::give_way(std::size_t person, Time now) {
  const Turn& turn = turns_.at(person);
  if (is_current(person, turn) && crew_.engagement_of(person)->is_supplied) postponed_.push_back(turn.act);
  abandon(person, now, "a party is needed elsewhere");
}

void Turns::end(std::size_t person, Time now, bool is_cut_short) {
  Turn turn = std::move(turns_.extract(person).mapped());
  if (is_current(person, turn)) {
    const social::PairTable<social::Bond> before = people_.state.bonds;
    crew_.engine.conclude(people_.member_index(person));
    note_feelings(people_, before, person, turn.hearers, turn.act.category);
  }
  turn.act.interrupted = is_cut_short && now < turn.act.end;
  if (turn.act.interrupted) {
    turn.act.end = std::max(now, turn.act.start);
    crew_.floor.pending.withdrawals.push_back({people_.actor_id(person), turn.act.end, is_talk});
    release(person, turn, now);
  }
  const std::optional<Id<Actor>> to =
      turn.act.receiver ? std::optional(people_.actor_id(turn.hearers.front())) : std::nullopt;
  crew_.log.acts.push_back({people_.actor_id(person), to, turn.act});
  // A touch brings two nearer than they care to stay.
  if (turn.has_touched && !is_cut_short && crew_.mingling.companions(person).size() == 1)
    crew_.mingling.pair_up(person, turn.hearers.front(), turn.part(), now);
}

void Turns::review(Time now) {
  for (auto next = turns_.begin(); next != turns_.end();) {
    const auto& [person, turn] = *next++;
    const Time words = std::max(now, turn.act.start);
    const auto is_lent = [&](std::size_t party) {
      return people_.loans[party].during({words, words + speaking.shortest_turn}) != nullptr;
    };
    if (!turn.end) {
      if (!is_current(person, turn)) {
        abandon(person, now, "it is interrupted before it can speak");
      } else if (is_lent(person) || std::ranges::all_of(turn.hearers, is_lent)) {
        give_way(person, now);
      }
    } else if (const std::optional<bool> are_whole = are_words_whole(person, turn); !are_whole) {
      abandon(person, now, "a client has stopped it");
    } else if (const bool is_cut_short = !*are_whole || !is_current(person, turn);
               is_cut_short || *turn.end <= now) {
      end(person, now, is_cut_short);
    }
  }
}

void Turns::drop_all(Time now) {
  while (!turns_.empty()) {
    const auto& [person, turn] = *turns_.begin();
    turn.end ? end(person, now, false) : abandon(person, now, "the gathering is over");
  }
}

std::optional<Time> Turns::take_up(std::size_t person, Time earliest, std::string_view why) {
  const auto* engagement = crew_.engagement_of(person);
  if (has_turn(person) || engagement == nullptr ||
      engagement->act.initiator.index != people_.member_index(person))
    return std::nullopt;
  Turn& turn = turns_[person] = {.serial = engagement->serial,
                                 .act = engagement->act,
                                 .why = why.empty() ? reason_for(*engagement) : std::string(why)};
  for (const std::size_t member : engagement->hearers)
    turn.hearers.push_back(*people_.person_playing(member));
  turn.is_greeting = turn.hearers.size() == 1 && !people_.is_meeting() &&
                     !crew_.meetings.have_greeted(person, turn.hearers.front());
  const std::optional<Time> start =
      turn.hearers.empty() ? std::nullopt : crew_.meetings.stage(person, turn.hearers, turn.part(), earliest);
  if (!start) {
    abandon(person, earliest, "there is no way or no room for it");
    ++crew_.log.abandoned;
    return std::nullopt;
  }
  turn.act.start = std::max(*start, crew_.pastimes.sips_until(person));
  crew_.talk.ask(turn.serial, person, turn.hearers, turn.part());
  roles::TraceEntry& entry = people_.note(person, roles::Happening::acts, title_of(turn), turn.why);
  entry.beliefs.push_back(fmt::format("its success is {:.2f}", turn.act.success));
  if (turn.act.receiver) {
    const social::Bond& bond = people_.bond(person, turn.hearers.front());
    entry.beliefs.push_back(fmt::format("liking {:.2f}, familiarity {:.2f} and trust {:.2f}", bond.liking,
                                        bond.familiarity, bond.trust));
  }
  return turn.act.start;
}

void Turns::begin_words(std::size_t person, Turn& turn, SpeechAction speech, Time now) {
  const Time start = std::max(turn.act.start, now);
  const Interval span{start, start + std::max(speech.timing.length, speaking.shortest_turn)};
  const auto is_missing = [&](std::size_t hearer) {
    return people_.loans[hearer].during(span) != nullptr ||
           (!people_.is_meeting() &&
            (crew_.mingling.position(hearer) - crew_.mingling.position(person)).norm() >
                speaking.out_of_range);
  };
  if (speech.request && span.end > people_.span.end)
    return abandon(person, now, "the end would cut it short");
  if (people_.loans[person].during(span) != nullptr || std::ranges::all_of(turn.hearers, is_missing))
    return give_way(person, now);

  turn.act.start = start;
  turn.act.end = start + speech.timing.length;
  turn.end = span.end + (people_.is_meeting() ? speaking.pause_in_meeting : Time());
  crew_.engine.note_performed(people_.member_index(person));
  if (turn.act.receiver && !people_.is_meeting()) {
    const std::optional<Time> touching =
        crew_.pastimes.touch(person, turn.hearers.front(), turn.part(), turn.is_greeting, start);
    turn.has_touched = touching.has_value();
    turn.end = std::max(*turn.end, touching.value_or(Time()));
  }
  crew_.meetings.take_turn(person, turn.hearers, turn.part(), {start, *turn.end});
  People audience = crew_.mingling.companions(person);
  audience.push_back(person);
  audience.insert(audience.end(), turn.hearers.begin(), turn.hearers.end());
  crew_.talk.close(turn.serial, audience);
  asked_.erase(person);
  for (const std::size_t hearer : turn.hearers)
    is_question(turn.act.category) ? void(asked_.insert(hearer)) : void(asked_.erase(hearer));
  const std::string rule = speech.act;
  Cue cue = people_.writer(GatheringTrack::talk).cue(std::move(speech), Point::start, start, rule);
  cue.end = std::min(cue.end, people_.span.end);
  crew_.floor.pending.cues.emplace_back(people_.actor_id(person), std::move(cue));
}

void Turns::speak(Time now) {
  for (auto next = turns_.begin(); next != turns_.end();) {
    auto& [person, turn] = *next++;
    if (turn.end || turn.act.start >= now + director_tick) continue;
    if (const SpeechAction* speech = crew_.talk.speech_of(turn.serial))
      begin_words(person, turn, *speech, now);
  }
}

}  // namespace troupe::gatherings
