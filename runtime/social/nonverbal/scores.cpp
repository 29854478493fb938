#include "runtime/social/nonverbal/scores.h"

#include <algorithm>
#include <cmath>

#include "runtime/social/groups/group_state.h"

namespace troupe::social {
namespace {

/// The thesis's Table 9.
constexpr PerCategory<Scores> usual_scores = {{{{0.9, 0.6, 0.7},
                                                {0.75, 0.8, 0.8},
                                                {0.6, 0.7, 0.6},
                                                {0.5, 0.6, 0.5},
                                                {0.5, 0.6, 0.5},
                                                {0.5, 0.6, 0.5},
                                                {0.5, 0.4, 0.3},
                                                {0.5, 0.4, 0.3},
                                                {0.5, 0.4, 0.3},
                                                {0.4, 0.3, 0.6},
                                                {0.25, 0.2, 0.8},
                                                {0.1, 0.4, 0.7}}}};

constexpr double success_swing = 0.1;

double within_range(double score) { return std::clamp(score, 0.0, 1.0); }

double liveliness_of(const Member& member) {
  return 0.5 * (member.person.personality[Trait::extraversion] - 0.5);
}

}  // namespace

double distance_between(const Scores& a, const Scores& b) {
  return std::hypot(a.immediacy - b.immediacy, a.relaxation - b.relaxation,
                    a.responsiveness - b.responsiveness);
}

Scores scores_toward(const GroupState& state, std::size_t self, std::size_t other,
                     std::optional<ActPart> part) {
  const Bond& bond = state.bonds(self, other);
  const Member& member = state.member(self);
  const Status& theirs = state.member(other).status;
  const Scores usual = part ? usual_scores[part->category] : Scores();
  const double swing = part ? success_swing * (2 * part->success - 1) : 0;
  const auto felt = [&](double score) {
    return part && part->role == Role::receiver ? (score + 0.5) / 2 : score;
  };
  const bool is_negative = part && area_of(part->category) == Area::negative;
  // To know someone well and not like them is no intimacy.
  const double dislike = std::max(0.0, bond.familiarity - bond.liking);
  const double intimacy = (bond.liking + bond.familiarity) / 2 - dislike;
  Scores scores{within_range(felt(usual.immediacy + (is_negative ? -swing : swing)) + 0.35 * intimacy), 0,
                within_range(felt(usual.responsiveness) + liveliness_of(member))};
  if (part && area_of(part->category) == Area::task) {
    const StatusKind kind = state.model->categories[part->category].status;
    scores.relaxation =
        within_range(felt(usual.relaxation + swing) + 0.25 * (member.status[kind] - theirs[kind]));
  } else {
    const double lead = mean_status(member.status) - mean_status(theirs);
    scores.relaxation =
        within_range(felt(usual.relaxation) + 0.25 * lead + 0.1 * (bond.liking - bond.familiarity));
  }
  return scores;
}

Scores scores_alone(const Member& member) {
  return {0.5, member.person.personality[Trait::stability], 0.5 + liveliness_of(member)};
}

}  // namespace troupe::social
