#include "runtime/social/groups/development.h"

#include <algorithm>
#include <cmath>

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
  while (bond.stage.index + 1 < stages.size() && least >= stages[bond.stage.index + 1].from)
    ++bond.stage.index;
  if (bond.stage == before) return false;
  bond.commitment = std::max(bond.commitment, intimacy * intimacy);
  return true;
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
