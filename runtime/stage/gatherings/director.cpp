#include "runtime/stage/gatherings/director.h"

#include <fmt/core.h>

#include "runtime/social/groups/theories.h"

namespace troupe::gatherings {
namespace {

struct Directing {
  Time patience = std::chrono::seconds(30);  ///< Of a supplied act, with parties who are not free.
  std::int64_t most_steps = 2'000;           ///< Of the engine in a tick.
  std::int64_t most_standings = 200;
  double success_of_a_line = 0.7;  ///< Where it names no act. One that does succeeds wholly.
};
constexpr Directing directing;

}  // namespace

Director::Director(const Gathering& gathering, social::GroupEngine& engine, TimelineEditor& editor,
                   const DeferredCues& deferred, roles::Trace& trace, const Voices* voices)
    : deferred_(deferred),
      people_(gathering, engine.state(), editor, trace),
      crew_(people_, engine, deferred, voices),
      turns_(crew_),
      conduct_(crew_, turns_),
      live_(crew_.log, people_, crew_.floor),
      sociogram_(engine.state().size()) {
  crew_.log.activities.resize(people_.size());
  for (std::size_t member = 0; member < engine.state().size(); ++member) {
    if (!people_.person_playing(member)) engine.set_present(member, false);
  }
  engine.embody(conduct_);
  engine.take_moved_bonds(*people_.program.society, gathering.group);
}

void Director::open() {
  phase_ = Phase::during;
  crew_.floor.centre_on_people();
  for (std::size_t person = 0; person < people_.size(); ++person) {
    if (!people_.editor.is_present(people_.actor_id(person)))
      crew_.engine.set_present(people_.member_index(person), false);
  }
  conduct_.open(now_);
}

void Director::close() {
  if (std::exchange(phase_, Phase::after) != Phase::during) return;
  turns_.drop_all(now_);
  for (std::size_t person = 0; person < people_.size(); ++person) {
    Custody& custody = people_.custody(person);
    custody.is_gathered = custody.is_with_group = custody.is_promised = custody.is_heated = false;
  }
}

void Director::feel(const Stimulus& stimulus) {
  const std::optional<std::size_t> by = people_.person_of(stimulus.actor);
  if (!stimulus.act || stimulus.is_of_gathering || !by || !people_.is_present(*by)) return;
  People hearers;
  std::vector<std::size_t> members;
  Remark remark{stimulus.actor, stimulus.to, *stimulus.act, stimulus.what, "", {stimulus.actor}};
  for (std::size_t person = 0; person < people_.size(); ++person) {
    const Id<Actor> actor = people_.actor_id(person);
    const bool is_reached = stimulus.to.empty() ? people_.editor.is_in_earshot(stimulus.actor, actor)
                                                : std::ranges::count(stimulus.to, actor) > 0;
    if (person == *by || !people_.is_present(person)) continue;
    if (is_reached || crew_.mingling.are_together(person, *by)) remark.heard_by.push_back(actor);
    if (!is_reached) continue;
    hearers.push_back(person);
    members.push_back(people_.member_index(person));
  }
  if (hearers.empty()) return;
  const std::vector<CastMember>& cast = people_.gathering.cast;
  const std::optional<CastMember> to =
      stimulus.to.size() == 1 ? std::optional(cast[hearers.front()]) : std::nullopt;
  const social::Act act{stimulus.began,   stimulus.time,
                        cast[*by].member, to ? std::optional(to->member) : std::nullopt,
                        *stimulus.act,    stimulus.is_stated ? 1 : directing.success_of_a_line};
  const bool is_touch = stimulus.kind == Stimulus::Kind::touch;
  people_.note(*by, roles::Happening::acts,
               fmt::format("{} to {}", social::category_names[act.category],
                           to ? people_.actor(hearers.front()).id : "everyone"),
               is_touch             ? "that is what its touch comes to"
               : stimulus.is_stated ? "its line says so"
                                    : "that is what its line comes to");
  const social::PairTable<social::Bond> before = people_.state.bonds;
  crew_.engine.feel(act, members, stimulus.is_stated);
  note_feelings(people_, before, *by, hearers, act.category);
  crew_.log.acts.push_back({stimulus.actor, to ? std::optional(to->actor) : std::nullopt, act});
  if (!is_touch) crew_.talk.note(std::move(remark));
}

void Director::follow_events() {
  const std::vector<social::Event>& events = people_.state.group->events;
  for (; next_event_ < events.size() && events[next_event_].at <= now_ - people_.span.start; ++next_event_) {
    const social::Event& event = events[next_event_];
    const std::optional<std::size_t> person = people_.person_playing(event.member.index);
    const std::optional<std::size_t> other =
        event.receiver ? people_.person_playing(event.receiver->index) : person;
    if (!person || !other) continue;
    if (event.kind != social::EventKind::act) {
      crew_.engine.set_present(event.member.index, event.kind == social::EventKind::join);
      continue;
    }
    supply({people_.actor_id(*person),
            event.receiver ? std::optional(people_.actor_id(*other)) : std::nullopt, event.category,
            event.success, "it is one of the group's events"});
  }
}

People Director::parties_to(const SuppliedAct& act) const {
  People parties = {*people_.person_of(act.from)};
  if (act.to) parties.push_back(*people_.person_of(*act.to));
  return parties;
}

void Director::supply(const SuppliedAct& act) {
  if (has(act.from) && has(act.to.value_or(act.from))) waiting_.push_back({act, now_});
}

std::optional<Time> Director::begin(const SuppliedAct& act) {
  const People parties = parties_to(act);
  const std::vector<CastMember>& cast = people_.gathering.cast;
  Time earliest = now_;
  for (const std::size_t party : parties) {
    conduct_.reserve(party);
    earliest = std::max(earliest, people_.loans[party].back_at(now_));
  }
  conduct_.is_supplying = true;
  crew_.engine.supply({.member = cast[parties.front()].member,
                       .receiver = act.to ? std::optional(cast[parties.back()].member) : std::nullopt,
                       .category = act.category,
                       .success = act.success});
  conduct_.is_supplying = false;
  turns_.review(now_);
  return turns_.take_up(parties.front(), earliest, act.why);
}

void Director::start_waiting_acts() {
  const auto actor_of = [&](Id<social::Member> member) {
    return people_.actor_id(*people_.person_playing(member.index));
  };
  for (const social::Act& act : turns_.take_postponed())
    supply({actor_of(act.initiator), act.receiver ? std::optional(actor_of(*act.receiver)) : std::nullopt,
            act.category, act.success, "it was asked for, and had to wait"});
  People taken;
  std::vector<Waiting> left;
  for (const Waiting& waiting : std::exchange(waiting_, {})) {
    const People parties = parties_to(waiting.act);
    const auto is_ready = [&](std::size_t party) {
      // Whoever is speaking finishes the sentence, and so does whoever has the floor of a meeting.
      const auto is_talking = [&](std::size_t person) {
        const auto* engagement = crew_.engagement_of(person);
        return engagement != nullptr &&
               (engagement->is_supplied || crew_.mingling.still_from(person) <= now_);
      };
      return people_.is_present(party) && !crew_.agenda.is_lent(party) &&
             std::ranges::count(taken, party) == 0 && !is_talking(party) &&
             std::ranges::none_of(crew_.mingling.companions(party), is_talking);
    };
    if (!std::ranges::all_of(parties, is_ready) || turns_.next_try(parties.front()) > now_ ||
        !begin(waiting.act)) {
      if (now_ < waiting.since + directing.patience) {
        left.push_back(waiting);
      } else {
        people_.note(parties.front(), roles::Happening::fails,
                     std::string(social::category_names[waiting.act.category]),
                     "its parties could not meet within half a minute");
      }
    }
    for (const std::size_t party : parties) {
      taken.push_back(party);
      conduct_.reserve(party);
      for (const std::size_t companion : crew_.mingling.companions(party)) conduct_.reserve(companion);
    }
  }
  waiting_ = std::move(left);
}

Result<Time> Director::interpose(const SuppliedAct& act) {
  if (phase_ == Phase::after)
    return Error{fmt::format("the gathering was over at {:g} s", to_seconds(people_.span.end))};
  if (phase_ == Phase::before)
    return Error{fmt::format("the gathering begins only at {:g} s", to_seconds(people_.span.start))};
  if (act.from == act.to) return Error{"one actor cannot be both parties to an act"};
  for (const Id<Actor> party : {act.from, act.to.value_or(act.from)}) {
    const std::string& id = people_.program.actors[party.index].id;
    if (!has(party)) return Error{fmt::format("'{}' takes no part in the gathering", id)};
    if (!people_.is_present(*people_.person_of(party))) return Error{fmt::format("'{}' is not there", id)};
  }
  crew_.floor.look();
  for (std::size_t person = 0; person < people_.size(); ++person)
    people_.loans[person] = {people_.actor_id(person), people_.editor, deferred_};
  // Its words are ready for the next tick.
  const Time before = std::exchange(now_, std::max(now_, people_.editor.now()) + director_tick);
  const std::optional<Time> start = begin(act);
  now_ = before;
  crew_.floor.flush();
  crew_.talk.prepare();
  if (!start) return Error{"the act cannot be played: its parties have no way or no room to meet"};
  return *start;
}

void Director::send(Id<Actor> actor, const Vector2& goal) {
  if (const std::optional<std::size_t> person = people_.person_of(actor)) conduct_.send(*person, goal);
}

void Director::admit(Id<Actor> actor) {
  std::vector<CastMember>& cast = people_.gathering.cast;
  const Actor& newcomer = people_.program.actors[actor.index];
  const auto alike = std::ranges::find(cast, newcomer.appearance.gender, [&](const CastMember& part) {
    return people_.program.actors[part.actor.index].appearance.gender;
  });
  const std::string voice = (alike != cast.end() ? *alike : cast.front()).voice;
  cast.push_back({{static_cast<std::uint32_t>(people_.state.size() - 1)}, actor, voice});
  people_.loans.emplace_back();
  crew_.log.activities.emplace_back();
  sociogram_.grow_to(people_.state.size());
  conduct_.admit();
  crew_.agenda.idle(people_.size() - 1, std::max(now_, people_.span.start));
  crew_.engine.follow_model();
}

void Director::run_engine(Time passed) {
  social::GroupEngine& engine = crew_.engine;
  owed_ = std::min(owed_ + scaled(passed, people_.gathering.tempo * speed_),
                   directing.most_steps * engine.step_length());
  for (; owed_ >= engine.step_length(); owed_ -= engine.step_length()) {
    engine.step();
    turns_.review(now_);
    for (std::size_t person = 0; person < people_.size(); ++person) turns_.take_up(person, now_);
  }
}

void Director::step(std::span<const Stimulus> stimuli) {
  const Time before = std::exchange(now_, people_.editor.now() + director_tick);
  if (now_ >= people_.span.end) close();
  if (phase_ == Phase::after || now_ < people_.span.start) return;
  crew_.floor.look();
  for (std::size_t person = 0; person < people_.size(); ++person)
    people_.loans[person] = {people_.actor_id(person), people_.editor, deferred_};
  if (phase_ == Phase::before) open();

  for (const Stimulus& stimulus : stimuli) feel(stimulus);
  follow_events();
  turns_.review(now_);
  conduct_.follow_changes(now_);
  start_waiting_acts();
  run_engine(now_ - before);
  turns_.speak(now_);
  conduct_.pass_time();
  crew_.floor.flush();
  if (people_.editor.is_live()) {
    live_.add(now_);
    crew_.floor.flush();
  } else {
    note_standing();
  }
  crew_.talk.prepare();
}

std::vector<PerformedAct> Director::take_performed() { return std::exchange(crew_.log.acts, {}); }

void Director::note_standing() {
  std::vector<social::Standing>& standings = crew_.log.standings;
  const Time between = std::max<Time>(std::chrono::seconds(2),
                                      (people_.span.end - people_.span.start) / directing.most_standings);
  if (!standings.empty() && now_ < standings.back().time + between) return;
  const social::GroupState& state = people_.state;
  for (int round = standings.empty() ? 5 : 1; round > 0; --round) sociogram_.settle(state);
  social::Standing standing{standings.empty() ? people_.span.start : now_};
  for (const std::size_t from : state.present) {
    standing.actors.push_back(people_.actor_id(*people_.person_playing(from)).index);
    standing.places.push_back(sociogram_.places()[from]);
    if (user_)
      standing.with_user.push_back(
          {state.bonds(people_.member_index(*user_), from), state.bonds(from, people_.member_index(*user_))});
    for (const std::size_t to : state.present) {
      const social::Bond& bond = state.bonds(from, to);
      standing.ratings.push_back(rating_of(bond) < 0 ? rating_of(bond) : bond.liking);
    }
  }
  standings.push_back(std::move(standing));
}

Log Director::finish(Program& program, social::Society& society,
                     std::vector<std::vector<Interval>>& gathered) {
  close();
  crew_.agenda.close(people_.span.end);
  add_body_language(people_, crew_.log, program);
  note_moved_bonds(people_.state, people_.gathering.group, society);
  for (std::size_t person = 0; person < people_.size(); ++person) {
    std::vector<Interval>& spans = gathered[people_.actor_index(person)];
    for (const Activity& activity : crew_.log.activities[person]) {
      if (activity.kind == ActivityKind::lent) continue;
      if (spans.empty() || spans.back().end < activity.start) spans.push_back({activity.start, activity.end});
      spans.back().end = activity.end;
    }
  }
  return std::move(crew_.log);
}

}  // namespace troupe::gatherings
