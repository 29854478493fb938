#include "runtime/social/groups/reactions.h"

namespace troupe::social {
namespace {

double weight_of(Outcome outcome, double success, const GroupParameters& parameters) {
  if (outcome == Outcome::any) return parameters.general_weight * success;
  if ((outcome == Outcome::success) != (success >= 0.5)) return 0;
  return outcome == Outcome::failure && parameters.weigh_failure ? 1 - success : success;
}

}  // namespace

Impulse reaction_to(const Act& act, Impulse Reaction::*party, const GroupModel& model, double regulation) {
  Impulse sum;
  for (const Reaction& reaction : model.reactions) {
    if (!reaction.after[act.category]) continue;
    const double weight = model.parameters.reactivity *
                          weight_of(reaction.outcome, act.success, model.parameters) *
                          (reaction.is_norm ? regulation : 1);
    const Impulse& impulse = reaction.*party;
    for (const Category category : all_categories) {
      sum.toward_partner[category] += weight * impulse.toward_partner[category];
      sum.toward_everyone[category] += weight * impulse.toward_everyone[category];
    }
  }
  return sum;
}

}  // namespace troupe::social
