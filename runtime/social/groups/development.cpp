#include "runtime/social/groups/development.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace troupe::social {

void develop(GroupState& state, const Act& act, std::size_t receiver) {
  const GroupParameters& parameters = state.parameters();
  const CategoryRule& rule = state.model->categories[act.category];
  const auto openness = [&](std::size_t holder) {
    return parameters.pace * (1 - state.member(holder).person.personality[Trait::stability]);
  };
  const std::size_t initiator = act.initiator.index;
  for (const auto& [holder, other] : {std::pair(initiator, receiver), std::pair(receiver, initiator)}) {
    Bond& bond = state.bonds(holder, other);
    const double warmth = openness(holder) * parameters.liking_gain * act.success * rule.liking;
    bond.liking = std::sqrt(std::clamp(bond.liking * bond.liking + warmth, 0.0, 1.0));
    bond.familiarity = std::min(1.0, bond.familiarity + parameters.pace * parameters.familiarity_gain);
  }
  double& trust = state.bonds(receiver, initiator).trust;
  const double surprise = act.success - trust;
  trust = std::clamp(
      trust + 4 * openness(receiver) * parameters.trust_gain * rule.trust * surprise * surprise * surprise,
      0.0, 1.0);
}

void impress(GroupState& state, const Act& act, std::size_t receiver) {
  // One slight undoes several kindnesses.
  constexpr double kindness = 0.2;
  const std::size_t initiator = act.initiator.index;
  const double weight = state.model->categories[act.category].liking;
  for (const auto& [holder, other] : {std::pair(initiator, receiver), std::pair(receiver, initiator)}) {
    const double openness = 1.5 - state.member(holder).person.personality[Trait::stability];
    const double part =
        std::min(1.0, state.parameters().impression * openness * act.success * weight * weight);
    Bond& bond = state.bonds(holder, other);
    bond.liking += weight > 0 ? kindness * part * (1 - bond.liking) : -part * bond.liking;
    // Dislike is familiarity without liking, so this is how a stranger comes to be disliked.
    bond.familiarity += (weight > 0 ? kindness : 0.5) * part * (1 - bond.familiarity);
    if (weight < 0) bond.trust -= part * bond.trust;
    follow_decline(bond, area_of(act.category), *state.model);
  }
}

void decay(GroupState& state, double seconds) {
  const GroupParameters& parameters = state.parameters();
  const double partners = std::max(1.0, static_cast<double>(state.present.size()) - 1);
  const double amount = std::min(1.0, parameters.decay_partners / partners) * seconds;
  for (std::size_t from = 0; from < state.size(); ++from) {
    for (std::size_t to = 0; to < state.size(); ++to) {
      Bond& bond = state.bonds(from, to);
      bond.liking = std::max(0.0, bond.liking - amount * parameters.liking_decay * (1 - bond.commitment / 3));
      bond.familiarity = std::max(0.0, bond.familiarity - amount * parameters.familiarity_decay);
      bond.trust = std::max(0.0, bond.trust - amount * parameters.trust_decay);
    }
  }
}

bool enter_stages(Bond& bond, const GroupModel& model) {
  const std::vector<Stage>& stages = model.relationship_stages;
  const double intimacy = (bond.liking + bond.familiarity + bond.trust) / 3;
  const double least = std::min({bond.liking, bond.familiarity, intimacy});
  const Id<Stage> before = bond.stage;
  while (bond.stage.index + 1 < stages.size() && !stages[bond.stage.index + 1].below &&
         least >= stages[bond.stage.index + 1].from)
    ++bond.stage.index;
  if (bond.stage == before) return false;
  bond.commitment = std::max(bond.commitment, intimacy * intimacy);
  return true;
}

bool follow_decline(Bond& bond, Area area, const GroupModel& model) {
  // Commitment is the square of the most intimacy that was reached. Mere acquaintances have nothing to end.
  constexpr double least_to_lose = 0.25;
  const std::vector<Stage>& stages = model.relationship_stages;
  const double best = std::sqrt(bond.commitment);
  if (!model.parameters.coming_apart || best < least_to_lose) return false;
  const auto first = static_cast<std::uint32_t>(
      std::ranges::find_if(stages, [](const Stage& each) { return each.below.has_value(); }) -
      stages.begin());
  const auto warrants = [&](std::uint32_t stage) {
    return bond.liking < stages[stage].below.value_or(0) * best;
  };
  std::uint32_t& stage = bond.stage.index;
  if (const std::uint32_t next = std::max(stage + 1, first);
      area == Area::negative && next < stages.size() && warrants(next)) {
    stage = next;
    return true;
  }
  if (area != Area::positive || stage < first || warrants(stage)) return false;
  stage = stage > first ? stage - 1 : 0;
  enter_stages(bond, model);
  return true;
}

std::optional<std::size_t> next_to_depart(const GroupState& state) {
  constexpr double avoiding = 0.25;
  const auto contact = [&](std::size_t from, std::size_t to) {
    return state.model->relationship_stages[state.bonds(from, to).stage.index].contact;
  };
  const std::ptrdiff_t others = std::ssize(state.present) - 1;
  for (const std::size_t member : others > 1 ? std::span(state.present) : std::span<const std::size_t>()) {
    const auto is_avoided = [&](std::size_t other) {
      return other != member && contact(member, other) < avoiding;
    };
    const auto has_broken = [&](std::size_t other) { return other != member && contact(other, member) == 0; };
    if (!state.member(member).is_outside && (std::ranges::count_if(state.present, is_avoided) == others ||
                                             2 * std::ranges::count_if(state.present, has_broken) > others))
      return member;
  }
  return std::nullopt;
}

bool settle_group_stage(GroupState& state) {
  const std::vector<Stage>& stages = state.model->group_stages;
  const double familiarity = state.mean_of(&Bond::familiarity);
  const Id<Stage> before = state.stage;
  std::uint32_t& stage = state.stage.index;
  while (stage + 1 < stages.size() && familiarity >= stages[stage + 1].from) ++stage;
  while (stage > 0 && familiarity < stages[stage].from - state.parameters().fall_back) --stage;
  return state.stage != before;
}

}  // namespace troupe::social
