#include "player/preview/newcomers.h"

#include "runtime/base/text.h"
#include "runtime/motion/obstruction.h"
#include "runtime/stage/society_director.h"

namespace troupe::preview {

std::optional<Id<Actor>> outside_actor_of(const Program& program) {
  const Gathering& gathering = *gathering_of(program);
  for (const CastMember& part : gathering.cast) {
    if (program.society->groups[gathering.group].members[part.member.index].is_outside) return part.actor;
  }
  return std::nullopt;
}

Id<Actor> add_newcomer(Program& program, const social::Person& person) {
  const bool is_female = person.gender == Gender::female;
  Actor actor{.id = lower_case(person.name),
              .appearance = *appearance_from({{"gender", lower_case(social::gender_names[person.gender])},
                                              {"age", lower_case(social::age_group_names[person.age])},
                                              {"top", "shirt"},
                                              {"top_colour", "white"},
                                              {"hair", is_female ? "ponytail" : "cropped"}}),
              .name = person.name,
              .is_present = false};
  while (std::ranges::count(program.actors, actor.id, &Actor::id) > 0) actor.id += '_';
  program.actors.push_back(std::move(actor));
  Direction direction = *program.direction;
  direction.styles.resize(program.actors.size());
  program.direction = std::make_shared<const Direction>(std::move(direction));
  return {static_cast<std::uint32_t>(program.actors.size() - 1)};
}

Placement entrance_among(std::span<const Vector2> others, const Program& program, Id<Actor> newcomer) {
  constexpr float apart = 1.5F;
  const Skeleton skeleton = skeleton_of(program.actors[newcomer.index], program.library);
  Vector2 middle = Vector2::Zero();
  for (const Vector2& other : others) middle += other / static_cast<float>(others.size());
  for (int seed = 0;; ++seed) {
    const auto turns = static_cast<float>(seed);
    const Vector2 point = middle + Vector2(-1, 1) + turned({0, 0.2F * std::sqrt(turns)}, 2.39996F * turns);
    const auto is_near = [&](const Vector2& other) { return (other - point).norm() < apart; };
    if (std::ranges::none_of(others, is_near) &&
        obstacle_at(program.scenery.get(), skeleton, point) == nullptr)
      return {point, heading_of(middle - point)};
  }
}

}  // namespace troupe::preview
