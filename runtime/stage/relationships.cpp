#include "runtime/stage/relationships.h"

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"
#include "runtime/social/groups/development.h"
#include "runtime/stage/act_emotions.h"

namespace troupe {
namespace {

std::optional<Id<social::Member>> member_named(const social::Group& group, std::string_view name) {
  for (Id<social::Member> id; id.index < group.members.size(); ++id.index) {
    if (lower_case(group.members[id.index].person.name) == lower_case(name)) return id;
  }
  return std::nullopt;
}

void feel_lines(const Program& program, social::GroupState& state) {
  const auto member_of = [&](std::size_t index) {
    const Actor& actor = program.actors[index];
    return member_named(*state.group, actor.name.empty() ? actor.id : actor.name);
  };
  std::multimap<Time, social::Act> acts;
  for (std::size_t speaker = 0; speaker < program.actors.size(); ++speaker) {
    for (const Cue& cue : program.actors[speaker].cues) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      const auto category = speech != nullptr && !speech->act.empty() ? act_of(*speech) : std::nullopt;
      const auto from = category ? member_of(speaker) : std::nullopt;
      for (std::size_t hearer = 0; from && hearer < program.actors.size(); ++hearer) {
        const bool is_addressed =
            speech->listeners.empty() || std::ranges::count(speech->listeners, hearer, &Id<Actor>::index) > 0;
        if (const auto to = member_of(hearer); is_addressed && to && to != from)
          acts.emplace(cue.end, social::Act{cue.start, cue.end, *from, to, *category, 1});
      }
    }
  }
  for (const auto& [end, act] : acts) impress(state, act, act.receiver->index);
}

}  // namespace

void feel_written_acts(Program& program) {
  if (!program.society || !program.direction->gathered.empty()) return;
  social::Society society = *program.society;
  for (std::uint32_t group = 0; group < society.groups.size(); ++group) {
    const auto plays_it = [&](const auto& gathering) { return gathering->group == group; };
    if (std::ranges::any_of(program.direction->gatherings, plays_it)) continue;
    social::GroupState state(society.groups[group], society.model);
    take_moved_bonds(society, group, state);
    feel_lines(program, state);
    note_moved_bonds(state, group, society);
  }
  if (society.moved != program.society->moved)
    program.society = std::make_shared<const social::Society>(std::move(society));
}

void carry_relationships(const social::Society& earlier, Program& scene) {
  if (!scene.society || earlier.moved.empty()) return;
  social::Society society = *scene.society;
  const std::vector<social::Stage>& stages = society.model.relationship_stages;
  for (const social::MovedBond& moved : earlier.moved) {
    const social::Group& before = earlier.groups[moved.group];
    const auto group = std::ranges::find(society.groups, before.number, &social::Group::number);
    if (group == society.groups.end()) continue;
    const auto from = member_named(*group, before.members[moved.from.index].person.name);
    const auto to = member_named(*group, before.members[moved.to.index].person.name);
    if (!from || !to) continue;
    social::MovedBond carried{static_cast<std::uint32_t>(group - society.groups.begin()), *from, *to,
                              moved.bond};
    const auto stage = std::ranges::find(
        stages, earlier.model.relationship_stages[moved.bond.stage.index].name, &social::Stage::name);
    carried.bond.stage = {stage != stages.end() ? static_cast<std::uint32_t>(stage - stages.begin()) : 0};
    std::erase_if(society.moved, [&](const social::MovedBond& old) {
      return old.group == carried.group && old.from == carried.from && old.to == carried.to;
    });
    society.moved.push_back(carried);
  }
  scene.society = std::make_shared<const social::Society>(std::move(society));
}

}  // namespace troupe
