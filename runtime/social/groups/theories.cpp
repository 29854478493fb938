#include "runtime/social/groups/theories.h"

#include <algorithm>
#include <cmath>

namespace troupe::social {
namespace {

bool is_nearby(const GroupState& state, std::size_t a, std::size_t b) {
  return a != b && state.distance(a, b) < state.parameters().social_range;
}

/// Those nearby on one side.
struct Party {
  double count = 0;
  double status = 0;
  double nearness = 0;

  /// `part` is how far the member is on this side, from 0 to 1.
  void add(const Member& member, double near, double part) {
    // Someone with no status at all still has a presence.
    constexpr double least_status = 0.01;
    count += part;
    status += part * std::max(least_status, mean_status(member.status));
    nearness += part * near;
  }
  double force() const { return count > 0 ? status * nearness / count : 0; }
};

struct Parties {
  Party own;
  Party others;
};

Parties parties_of(const GroupState& state, std::size_t member) {
  Parties parties;
  parties.own.add(state.member(member), 1, 1);
  for (const std::size_t other : state.present) {
    if (!is_nearby(state, member, other)) continue;
    // The toolbox draws the line at a liking of one half. A sharp line there would turn a group in one act.
    const double friendship = std::clamp(2 * state.bonds(member, other).liking - 0.5, 0.0, 1.0);
    const double near = 1 - state.distance(member, other) / state.parameters().social_range;
    parties.own.add(state.member(other), near, friendship);
    parties.others.add(state.member(other), near, 1 - friendship);
  }
  return parties;
}

EnumArray<Area, double, area_count> influence_on(const GroupState& state, std::size_t member) {
  const GroupParameters& parameters = state.parameters();
  EnumArray<Area, double, area_count> factors = {{1, 1, 1}};
  if (state.model->theories[Theory::social_impact]) {
    const double impact = social_impact(state, member);
    const double pressure = (impact - parameters.impact_level) / (impact + parameters.impact_level);
    factors.fill(1 + parameters.impact_on_activity * pressure);
    factors[Area::task] *= 1 + parameters.impact_on_tasks * pressure;
  }
  if (state.model->theories[Theory::polite_attention])
    factors[Area::positive] *= self_regulation(state, member);
  return factors;
}

}  // namespace

double proactivity_of(const Proactivity& weights, const Personality& personality, const Bond& bond,
                      double strength) {
  double drive =
      weights.liking * bond.liking + weights.familiarity * bond.familiarity + weights.trust * bond.trust;
  for (const Trait trait : all_traits) drive += weights.personality[trait] * (2 * personality[trait] - 1);
  return strength > 0 ? std::exp(strength * drive) : 1;
}

double rating_of(const Bond& bond) {
  return std::max(2 * bond.liking - 1, std::min(0.0, bond.liking - bond.familiarity));
}

double social_impact(const GroupState& state, std::size_t member) {
  const Parties parties = parties_of(state, member);
  return parties.others.force() / parties.own.force();
}

double other_total_ratio(const GroupState& state, std::size_t member) {
  const Parties parties = parties_of(state, member);
  return parties.others.count / (parties.others.count + parties.own.count);
}

double self_regulation(const GroupState& state, std::size_t member) {
  const GroupParameters& parameters = state.parameters();
  return std::exp2(parameters.attention_strength *
                   (other_total_ratio(state, member) - parameters.attention_level));
}

void apply_theories(RateTable& rates, const GroupState& state) {
  const GroupModel& model = *state.model;
  const double strength = model.theories[Theory::proactivity] ? model.parameters.proactivity_strength : 0;
  for (const std::size_t from : state.present) {
    const auto influence = influence_on(state, from);
    const Personality& personality = state.member(from).person.personality;
    for (std::size_t to = 0; to <= rates.everyone(); ++to) {
      for (const Category category : all_categories) {
        rates(from, to)[category] *=
            influence[area_of(category)] * proactivity_of(model.categories[category].proactivity, personality,
                                                          state.bonds(from, to), strength);
      }
    }
  }
}

RatingChange congruity_change(double sender, double topic, double sign) {
  const double total = std::abs(sender) + std::abs(topic);
  if (total == 0) return {};
  return {std::abs(topic) / total * (sign * topic - sender),
          std::abs(sender) / total * (sign * sender - topic)};
}

void restore_congruity(GroupState& state, const Act& act, std::size_t receiver) {
  const double weight = state.model->categories[act.category].liking;
  if (weight == 0) return;
  const double sign = weight > 0 ? 1 : -1;
  const std::size_t sender = act.initiator.index;
  for (const std::size_t witness : state.present) {
    const bool sees =
        act.receiver && is_nearby(state, witness, sender) && is_nearby(state, witness, receiver);
    if (witness != receiver && !sees) continue;
    Bond& with_sender = state.bonds(witness, sender);
    // People think well of themselves.
    const double topic = sees ? rating_of(state.bonds(witness, receiver)) : 1;
    const double assumed = rating_of(with_sender) * topic;
    const double surprise = (1 - sign * assumed) / 2;
    const RatingChange change = congruity_change(rating_of(with_sender), topic, sign);
    const auto shift = [&](Bond& bond, double rating) {
      const double part = state.parameters().congruity_rate * std::abs(weight) * act.success * surprise;
      bond.liking = std::clamp(bond.liking + part * rating / 2, 0.0, 1.0);
    };
    shift(with_sender, change.sender);
    if (sees) shift(state.bonds(witness, receiver), change.topic);
  }
}

}  // namespace troupe::social
