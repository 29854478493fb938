#include "runtime/social/demeanour/controller.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace troupe::demeanour {
namespace {

double within(const Term& term, double value) { return std::max(term.lowest, std::min(value, term.highest)); }

}  // namespace

Controller::Controller(const Network& network, Profile profile, RandomStream chance)
    : network_(network), profile_(std::move(profile)), chance_(chance), values_(network.terms.size()) {
  stack_parameters();
}

void Controller::stack_parameters() {
  for (Id<Term> id; network_.terms.contains(id); ++id.index) {
    if (network_.terms[id].kind == TermKind::parameter) values_[id.index] = network_.terms[id].initial;
  }
  const auto put = [&](const Setting& setting) {
    double& value = values_[setting.parameter.index];
    value = within(network_.terms[setting.parameter], setting.value + (setting.is_relative ? value : 0));
  };
  const auto push = [&](ProfileLevel layer, const std::string& name) {
    for (const SubProfile& part : profile_.parts) {
      if (part.layer == layer && part.name == name) std::ranges::for_each(part.settings, put);
    }
  };
  push(ProfileLevel::main, "");
  push(ProfileLevel::situation, context_.situation);
  std::for_each(context_.roles.rbegin(), context_.roles.rend(),
                [&](const auto& role) { push(ProfileLevel::role, role); });
  push(ProfileLevel::person, context_.partner);
  for (const auto& [id, change] : changes_) put(change);
}

void Controller::obey(const Command& command) {
  for (const Setting& setting : command.settings) {
    const double before = values_[setting.parameter.index];
    Setting& change =
        changes_.try_emplace(setting.parameter, Setting{setting.parameter, 0, true}).first->second;
    // What would go past the parameter's range is not stored up.
    change.value += within(network_.terms[setting.parameter], before + setting.value) - before;
    if (!setting.is_relative) change = setting;
    stack_parameters();
  }
}

double Controller::value_of(const Sum& sum) const {
  double total = 0;
  for (const std::vector<Factor>& factors : sum) {
    double product = 1;
    for (const Factor& factor : factors) {
      const double value = factor.number * (factor.term ? values_[factor.term->index] : 1);
      product = std::clamp(product * (factor.is_negated ? 1 - value : value), -1e100, 1e100);
    }
    total += product;
  }
  return total;
}

double Controller::share_of(Id<Term> id) const {
  const Term& term = network_.terms[id];
  const std::int64_t count = std::ssize(values_);
  // Each sharing comes up to half a period late, so that they do not tick.
  const double periods = to_seconds(context_.now) / to_seconds(term.every);
  auto round = static_cast<std::int64_t>(periods);
  if (periods - std::floor(periods) < 0.5 * chance_.uniform(-1 - round * count - term.source->index)) --round;
  const auto draw = [&](Id<Term> fellow) {
    return double{chance_.uniform((round + 1) * count + fellow.index)};
  };
  const auto portion = [&](Id<Term> fellow) { return 0.01 + draw(fellow) * draw(fellow); };
  const double whole = values_[term.source->index];
  if (!term.choices.empty()) return draw(id) < whole ? 1 : 0;
  double left = whole;
  double portions = 0;
  for (const Id<Term> fellow : term.fellows) {
    const Term& other = network_.terms[fellow];
    if (other.choices.empty()) portions += portion(fellow);
    if (!other.choices.empty() && draw(fellow) < whole) left = std::max(left - other.initial, 0.0);
  }
  return left * portion(id) / std::max(portions, portion(id));
}

void Controller::update(Context context, std::span<const double> partner) {
  context_ = std::move(context);
  if (!context_.partner.empty()) last_partner_ = context_.partner;
  stack_parameters();
  const EnumArray<Input, double, 3> inputs = {
      {{context_.is_talking ? 1.0 : 0.0, context_.partner.empty() ? 0.0 : 1.0, context_.apart}}};
  for (Id<Term> id; network_.terms.contains(id); ++id.index) {
    const Term& term = network_.terms[id];
    double& value = values_[id.index];
    switch (term.kind) {
      case TermKind::input: value = id.index < inputs.size() ? inputs[id.index] : 0; break;
      case TermKind::partner: value = partner.empty() ? 0 : partner[term.source->index]; break;
      case TermKind::sum: value = value_of(term.cases.front()); break;
      case TermKind::choice:
        value = value_of(term.cases[std::min(static_cast<std::size_t>(std::abs(values_[term.source->index])),
                                             term.cases.size() - 1)]);
        break;
      case TermKind::share: value = share_of(id); break;
      case TermKind::parameter:
        value += term.name == "liking" && term.choices.empty() ? context_.rapport : 0;
        break;
    }
    value = within(term, value);
  }
}

std::vector<double> Controller::weights() const {
  std::vector<double> weights;
  weights.reserve(network_.outputs.size());
  for (const Output& output : network_.outputs) weights.push_back(std::max(values_[output.term.index], 0.0));
  std::vector<std::uint32_t> order(weights.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t index) { return weights[index]; });
  for (const std::uint32_t index : order) {
    if (weights[index] == 0) continue;
    for (const Id<Output> rival : network_.outputs[{index}].clashes) weights[rival.index] = 0;
  }
  return weights;
}

Profile Controller::changed_profile(ProfileLevel into) const {
  Profile profile = profile_;
  if (changes_.empty()) return profile;
  const EnumArray<ProfileLevel, std::string, 4> names = {
      {{"", context_.situation, context_.roles.empty() ? "" : context_.roles.front(), last_partner_}}};
  const ProfileLevel layer = names[into].empty() ? ProfileLevel::main : into;
  // What is saved must not take in the layers above it, which will be laid on top again.
  Controller beneath = *this;
  beneath.context_.partner = layer == ProfileLevel::person ? last_partner_ : "";
  if (layer < ProfileLevel::role) beneath.context_.roles.clear();
  if (layer < ProfileLevel::situation) beneath.context_.situation.clear();
  beneath.stack_parameters();
  const auto is_it = [&](const SubProfile& part) { return part.layer == layer && part.name == names[layer]; };
  if (std::ranges::none_of(profile.parts, is_it)) profile.parts.push_back({layer, names[layer]});
  std::vector<Setting>& settings =
      std::find_if(profile.parts.rbegin(), profile.parts.rend(), is_it)->settings;
  std::erase_if(settings, [&](const Setting& setting) { return changes_.contains(setting.parameter); });
  for (const auto& [id, change] : changes_) settings.push_back({id, beneath.values_[id.index]});
  const auto hides = [&](const SubProfile& part) {
    return part.layer > layer &&
           (part.layer == ProfileLevel::role ? std::ranges::count(context_.roles, part.name) > 0
                                             : part.name == names[part.layer]);
  };
  // Those that were on the stack would otherwise undo the change.
  for (SubProfile& part : profile.parts | std::views::filter(hides)) {
    for (Setting& setting : part.settings) {
      const auto change = changes_.find(setting.parameter);
      if (change == changes_.end()) continue;
      setting.value = within(network_.terms[setting.parameter],
                             change->second.value + (change->second.is_relative ? setting.value : 0));
    }
  }
  return profile;
}

}  // namespace troupe::demeanour
