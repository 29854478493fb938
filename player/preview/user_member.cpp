#include "player/preview/user_member.h"

#include "runtime/motion/obstruction.h"
#include "runtime/program/direction.h"
#include "runtime/program/supplied_acts.h"

namespace troupe::preview {
namespace {

/// Toward the audience, and clear of furniture and of everyone.
Placement entrance_of(const Program& program, const Skeleton& skeleton) {
  constexpr float apart = 1.5F;
  Vector2 middle = Vector2::Zero();
  for (const Actor& actor : program.actors)
    middle += actor.start.position / static_cast<float>(program.actors.size());
  for (int seed = 0;; ++seed) {
    const auto turns = static_cast<float>(seed);
    const Vector2 point = middle + Vector2(-1, 1) + turned({0, 0.2F * std::sqrt(turns)}, 2.39996F * turns);
    const auto is_near = [&](const Actor& actor) { return (actor.start.position - point).norm() < apart; };
    if (std::ranges::none_of(program.actors, is_near) &&
        obstacle_at(program.scenery.get(), skeleton, point) == nullptr)
      return {point, heading_of(middle - point)};
  }
}

CastMember add_stranger(Program& program, const Gathering& gathering, Direction& direction) {
  social::Society society = *program.society;
  std::vector<social::Member>& members = society.groups[gathering.group].members;
  CastMember part{{static_cast<std::uint32_t>(members.size())},
                  {static_cast<std::uint32_t>(program.actors.size())},
                  gathering.cast.front().voice};
  Actor actor{
      .id = "guest",
      .appearance = *appearance_from({{"top", "shirt"}, {"top_colour", "white"}, {"hair", "ponytail"}}),
      .name = "Guest"};
  while (std::ranges::count(program.actors, actor.id, &Actor::id) > 0) actor.id += '_';
  actor.start = entrance_of(program, skeleton_of(actor.appearance));
  for (const CastMember& other : gathering.cast) {
    if (program.actors[other.actor.index].appearance.gender == actor.appearance.gender)
      part.voice = other.voice;
  }
  members.push_back(
      {.person = {.name = actor.name}, .number = members.back().number + 1, .is_outside = true});
  program.actors.push_back(std::move(actor));
  program.society = std::make_shared<const social::Society>(std::move(society));
  direction.styles.resize(program.actors.size());
  return part;
}

void set_gathering(Program& program, Direction direction, Gathering gathering) {
  direction.gathering = std::make_shared<const Gathering>(std::move(gathering));
  program.direction = std::make_shared<const Direction>(std::move(direction));
}

}  // namespace

const Gathering* gathering_of(const Program& program) {
  const Gathering* gathering = program.direction ? program.direction->gathering.get() : nullptr;
  return gathering != nullptr && !gathering->cast.empty() ? gathering : nullptr;
}

Id<Actor> admit_user(Program& program) {
  Direction direction = *program.direction;
  Gathering gathering = *direction.gathering;
  const auto is_outside = [&](const CastMember& part) {
    return program.society->groups[gathering.group].members[part.member.index].is_outside;
  };
  const auto person =
      static_cast<std::size_t>(std::ranges::find_if(gathering.cast, is_outside) - gathering.cast.begin());
  if (person == gathering.cast.size()) gathering.cast.push_back(add_stranger(program, gathering, direction));
  const Id<Actor> actor = gathering.cast[person].actor;
  gathering.user = {person};
  gathering.mode = social::Mode::evolution;
  gathering.length.reset();
  set_gathering(program, std::move(direction), std::move(gathering));
  return actor;
}

void brief_gathering(Program& program, std::span<const Trial> trials) {
  Gathering gathering = *program.direction->gathering;
  std::vector<SuppliedAct> acts;
  for (const auto& [at, what] : trials) {
    if (const auto* sent = std::get_if<Sent>(&what); sent != nullptr && gathering.user)
      gathering.user->outings.push_back({at, sent->goal});
    if (const auto* act = std::get_if<Acted>(&what)) acts.push_back({at, act->from, act->to, act->category});
  }
  supply_acts(program, acts);
  set_gathering(program, *program.direction, std::move(gathering));
}

}  // namespace troupe::preview
