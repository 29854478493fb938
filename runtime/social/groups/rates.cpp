#include "runtime/social/groups/rates.h"

#include <algorithm>
#include <cmath>

#include "runtime/social/groups/theories.h"

namespace troupe::social {
namespace {

template <class Values>
double mean_gap(const Values& a, const Values& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i] - b[i]);
  return sum / static_cast<double>(a.size());
}

double total_of(const PerCategory<double>& rates) { return std::accumulate(rates.begin(), rates.end(), 0.0); }

/// In meetings each speaker has a like share of the acts of the one above. Ranks are soft, so that equals
/// stay equal, and a group of more than five spans no more than one of five.
std::vector<double> talkativeness_of(const GroupState& state) {
  const auto dominance = [&](std::size_t index) {
    const Member& member = state.member(index);
    return (member.person.personality[Trait::extraversion] + mean_status(member.status)) / 2;
  };
  const GroupParameters& parameters = state.parameters();
  std::vector<double> weights(state.size(), 0);
  state.for_each_pair([&](std::size_t a, std::size_t b) {
    weights[a] += std::tanh((dominance(a) - dominance(b)) / parameters.hierarchy_width) / 2;
  });
  constexpr double most_steps = 4;
  const double squeeze = most_steps / std::max(most_steps, static_cast<double>(state.present.size()) - 1);
  for (double& weight : weights) weight = std::pow(parameters.hierarchy, weight * squeeze);
  return weights;
}

/// Each category's mean over the pairs is 1, so the hierarchy changes who acts but not the mix.
RateTable standing_of(const GroupState& state) {
  const std::vector<double> weights = talkativeness_of(state);
  const auto pairs = static_cast<double>(state.present.size() * (state.present.size() - 1));
  RateTable standing(state.size());
  std::vector<double> speaking(state.size());
  std::vector<double> hearing(state.size());
  for (const Category category : all_categories) {
    const CategoryRule& rule = state.model->categories[category];
    for (const std::size_t member : state.present) {
      speaking[member] = std::pow(weights[member], rule.speaker_rank);
      hearing[member] = std::pow(weights[member], rule.hearer_rank);
    }
    double sum = 0;
    state.for_each_pair([&](std::size_t a, std::size_t b) { sum += speaking[a] * hearing[b]; });
    state.for_each_pair([&](std::size_t a, std::size_t b) {
      standing(a, b)[category] = speaking[a] * hearing[b] * pairs / sum;
    });
  }
  return standing;
}

PerCategory<double> rates_from_traits(const GroupState& state, const Member& from, const Member& to,
                                      const Bond& bond) {
  const double alike = likeness(from, to);
  const Personality& other = to.person.personality;
  const double activity = state.parameters().busy_share /
                          (2 * static_cast<double>(state.present.size() - 1)) * (0.25 + alike) *
                          (0.5 + from.person.personality[Trait::extraversion]) *
                          (0.75 + (other[Trait::agreeableness] + other[Trait::stability]) / 4);
  PerCategory<double> rates{};
  for (const Category category : all_categories) {
    const CategoryRule& rule = state.model->categories[category];
    rates[category] =
        activity * rule.mix / 100 * (1 + rule.likeness * (alike - 0.75)) *
        (1 + rule.status_rate * (from.status[rule.status] - 0.5)) *
        proactivity_of(rule.proactivity, from.person.personality, bond, state.parameters().trait_strength);
  }
  return rates;
}

const Habit* habit_of(const GroupState& state, std::size_t from, std::size_t to) {
  const Tie* tie = state.ties(from, to);
  return tie != nullptr && tie->habit ? &*tie->habit : nullptr;
}

double steps_reached(const GroupModel& model, const Bond& bond, Category category) {
  const std::vector<Stage>& stages = model.relationship_stages;
  const bool is_coming_apart = stages[bond.stage.index].below.has_value();
  double steps = 0;
  for (std::size_t i = 0; i <= bond.stage.index; ++i)
    steps += stages[i].below.has_value() == is_coming_apart ? stages[i].feedback[category] : 0;
  return steps;
}

}  // namespace

double likeness(const Member& a, const Member& b) {
  const double age_gap = std::abs(static_cast<int>(a.person.age) - static_cast<int>(b.person.age)) / 3.0;
  const double same =
      (a.person.gender == b.person.gender ? 1 : 0) + (a.person.culture == b.person.culture ? 1 : 0);
  return (same + 3 - age_gap - mean_gap(a.person.personality, b.person.personality) -
          mean_gap(a.status, b.status)) /
         5;
}

AskedRates asked_rates(const GroupState& state) {
  AskedRates asked{RateTable(state.size()), standing_of(state)};
  const std::size_t everyone = asked.rates.everyone();
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    if (state.member(from).is_outside) return;
    const PerCategory<double> from_traits =
        rates_from_traits(state, state.member(from), state.member(to), state.bonds(from, to));
    const Habit* habit = habit_of(state, from, to);
    const bool has_group_habit = habit_of(state, from, everyone) != nullptr;
    for (const Category category : all_categories) {
      double& standing = asked.standing(from, to)[category];
      const double factor = habit != nullptr ? habit->factors[category] : 1;
      const double rate = from_traits[category] * standing;
      const double to_group = state.present.size() > 2 ? state.model->categories[category].to_group : 0;
      asked.rates(from, to)[category] =
          (habit != nullptr ? habit->rates[category] : 0) + factor * rate * (1 - to_group);
      asked.rates(from, everyone)[category] += (has_group_habit ? 1 : factor) * rate * to_group;
      if (factor == 0) standing = 1;
    }
  });
  for (const std::size_t from : state.present) {
    const Habit* habit = habit_of(state, from, everyone);
    if (habit == nullptr || state.member(from).is_outside || state.present.size() < 2) continue;
    for (const Category category : all_categories) {
      double& rate = asked.rates(from, everyone)[category];
      rate = habit->rates[category] + habit->factors[category] * rate;
    }
  }
  return asked;
}

RateTable developed_rates(const AskedRates& asked, const GroupState& state) {
  double sum = 0;
  double cells = 0;
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    sum += total_of(asked.rates(from, to));
    cells += state.member(from).is_outside ? 0 : static_cast<double>(category_count);
  });
  const GroupModel& model = *state.model;
  const Stage& group_stage = model.group_stages[state.stage.index];
  RateTable rates = asked.rates;
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    if (state.member(from).is_outside) return;
    for (const Category category : all_categories) {
      const double steps =
          model.parameters.stage_feedback * steps_reached(model, state.bonds(from, to), category) +
          model.parameters.group_feedback * group_stage.feedback[category];
      double& rate = rates(from, to)[category];
      rate = std::clamp(rate + steps * sum / cells * asked.standing(from, to)[category], 0.0, 1.0);
    }
  });
  return rates;
}

double contact_between(const GroupState& state, std::size_t a, std::size_t b) {
  const std::vector<Stage>& stages = state.model->relationship_stages;
  return std::min(stages[state.bonds(a, b).stage.index].contact,
                  stages[state.bonds(b, a).stage.index].contact);
}

void apply_inclinations(RateTable& rates, const GroupState& state) {
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    const double contact = contact_between(state, from, to);
    const auto factors = state.bodies != nullptr ? state.bodies->inclination(from, to)
                                                 : EnumArray<Area, double, area_count>{{1, 1, 1}};
    for (const Category category : all_categories)
      rates(from, to)[category] *= contact * factors[area_of(category)];
  });
}

std::vector<double> loads_of(const RateTable& rates, const GroupState& state) {
  double shared = 0;
  for (const std::size_t member : state.present) shared += total_of(rates(member, rates.everyone()));
  std::vector<double> loads(state.size(), 0);
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    const double total = total_of(rates(from, to));
    loads[from] += total;
    loads[to] += total;
  });
  for (const std::size_t member : state.present)
    loads[member] = (loads[member] + shared) * state.parameters().act_length / rate_period;
  return loads;
}

std::vector<double> limit_load(RateTable& rates, const GroupState& state) {
  const double limit = state.parameters().load_limit;
  std::vector<double> scales = loads_of(rates, state);
  for (double& scale : scales) scale = scale > limit ? limit / scale : 1;
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    for (double& rate : rates(from, to)) rate *= std::min(scales[from], scales[to]);
  });
  for (const std::size_t member : state.present) {
    const double smallest = std::ranges::min(scales);
    for (double& rate : rates(member, rates.everyone())) rate *= smallest;
  }
  return scales;
}

double mean_success(const GroupState& state, std::size_t from, std::size_t to, Category category, Mode mode) {
  const GroupModel& model = *state.model;
  const CategoryRule& rule = model.categories[category];
  const Tie* tie = state.ties(from, to);
  const double usual = rule.success + rule.status_success * state.member(from).status[rule.status];
  const double success = tie != nullptr ? tie->success[category].value_or(usual) : usual;
  if (mode != Mode::evolution || to == state.bonds.everyone()) return success;
  return success + model.parameters.success_feedback * steps_reached(model, state.bonds(from, to), category);
}

}  // namespace troupe::social
