#include "player/preview/gathering_trials.h"

#include "player/preview/newcomers.h"
#include "runtime/base/overloaded.h"
#include "runtime/motion/obstruction.h"

namespace troupe::preview {
namespace {

constexpr Time between_readings = std::chrono::milliseconds(400);
constexpr std::int64_t most_readings = 1'000;

group_command::AddMember guest() { return {.person = {.name = "Guest"}, .is_outside = true}; }

}  // namespace

GatheringTrials::GatheringTrials(std::span<const Trial> trials, const Compiler& compiler, Retake& result)
    : result_(result),
      gathering_(*gathering_of(result.program)),
      group_(result.program, result.program.society->groups[gathering_.group], gathering_.mode, compiler),
      engine_(group_.embodied(gathering_.cast)),
      user_(outside_actor_of(result.program)) {
  for (const CastMember& part : gathering_.cast) result.members.push_back(part.actor);
  bool has_user = user_.has_value();
  for (const Trial& trial : trials) {
    const auto* commanded = std::get_if<Commanded>(&trial.what);
    const auto* added =
        commanded != nullptr ? std::get_if<group_command::AddMember>(&commanded->command) : nullptr;
    const bool is_guest = std::holds_alternative<Joined>(trial.what) && !std::exchange(has_user, true);
    if (added != nullptr || is_guest)
      newcomers_.push_back(add_newcomer(result.program, is_guest ? guest().person : added->person));
  }
}

Result<> GatheringTrials::bring_in(const group_command::AddMember& newcomer, SocietyDirector& director) {
  const Id<Actor> actor = newcomers_.front();
  newcomers_.pop_front();
  if (Result<> added = group_.obey(newcomer); !added) return added;
  TimelineEditor& editor = director.editor();
  std::vector<Vector2> others;
  for (Id<Actor> other; other.index < editor.opening().actors.size(); ++other.index) {
    if (!editor.is_present(other)) continue;
    for (const Time time : {editor.now(), editor.still_from(other)})
      others.push_back(body_middle(editor.presence(other), time));
  }
  const Move entrance{PresenceAction{entrance_among(others, editor.opening(), actor)}, "entrance"};
  if (const Result<AddedScript> entered =
          editor.add(actor, {&entrance, 1}, {.director = "window", .rule = "join"}, editor.now());
      !entered)
    return entered.error();
  director.gatherings().front().admit(actor);
  result_.members.push_back(actor);
  return {};
}

Result<> GatheringTrials::join(bool is_in, SocietyDirector& director) {
  gatherings::Director& gathering = director.gatherings().front();
  if (!user_) {
    user_ = newcomers_.front();
    is_guest_ = true;
    if (Result<> come = bring_in(guest(), director); !come) return come;
  } else if (const std::optional<std::size_t> person = gathering.people().person_of(*user_);
             person && is_guest_) {
    engine_.set_present(gathering.people().member_index(*person), is_in);
  }
  // Relationships then grow, so that the user's acts tell.
  if (is_in) engine_.set_mode(social::Mode::evolution);
  director.drive(*user_, is_in);
  gathering.watch_for(*user_);
  result_.user = is_in ? user_ : std::nullopt;
  return {};
}

Result<> GatheringTrials::obey(const GroupCommand& command, SocietyDirector& director) {
  gatherings::Director& gathering = director.gatherings().front();
  if (const auto* newcomer = std::get_if<group_command::AddMember>(&command))
    return bring_in(*newcomer, director);
  const auto* act = std::get_if<group_command::InjectAct>(&command);
  if (act == nullptr) {
    Result<> obeyed = group_.obey(command);
    gathering.set_speed(group_.speed());
    return obeyed;
  }
  const gatherings::Attendees& people = gathering.people();
  const std::optional<std::size_t> from = people.person_playing(act->from.index);
  const std::optional<std::size_t> to = people.person_playing(act->to.value_or(act->from).index);
  if (!from || !to) return Error{"no actor plays that member"};
  gathering.supply({people.actor_id(*from), act->to ? std::optional(people.actor_id(*to)) : std::nullopt,
                    act->category, act->success, "the user asks for it"});
  return {};
}

Result<> GatheringTrials::apply(const Trial& trial, SocietyDirector& director) {
  gatherings::Director& gathering = director.gatherings().front();
  Result<> applied;
  std::visit(Overloaded{
                 [&](const Joined& joined) { applied = join(joined.is_in, director); },
                 [&](const Commanded& commanded) { applied = obey(commanded.command, director); },
                 [&](const Acted& act) {
                   gathering.supply({act.from, act.to, act.category, std::nullopt, "the user asks for it"});
                 },
                 [&](const Sent& sent) {
                   if (result_.user) gathering.send(*result_.user, sent.goal);
                 },
                 [](const auto&) {},
             },
             trial.what);
  note_group(trial.at);
  return applied;
}

void GatheringTrials::note_group(Time time) {
  std::erase_if(result_.groups, [&](const GroupReading& reading) { return reading.from >= time; });
  result_.groups.push_back({time, std::make_shared<const GroupSnapshot>(group_.snapshot())});
}

void GatheringTrials::follow(Time now, std::optional<Time> saved_at) {
  group_.catch_up(std::max(now - gathering_.start, Time()));
  if (result_.groups.empty() ||
      now >=
          result_.groups.back().from + std::max(between_readings, result_.program.duration / most_readings))
    note_group(now);
  if (saved_at && !result_.saved_group &&
      (now >= *saved_at || now + director_tick >= result_.program.duration))
    result_.saved_group = group_.saved();
}

}  // namespace troupe::preview
