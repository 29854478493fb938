#include "compiler/siml/group_lowering.h"

#include <fmt/core.h>

#include "compiler/siml/relationships.h"
#include "compiler/siml/values.h"
#include "runtime/base/text.h"
#include "runtime/social/groups/development.h"

namespace troupe::siml {
namespace {

using namespace social;

/// An agent's own relationships, or those of one of its roles.
struct Profile {
  const Relationships* relationships;
  double weight = 1;
};

Habit habit_in(const XmlElement& element) {
  Habit habit;
  const bool scales = element.name == "RateFactors";
  if (scales) habit.factors.fill(1);
  read_numbers(element, category_names, scales ? habit.factors : habit.rates);
  return habit;
}

/// The weighted mean of the profiles that give any rates. Returns the one that gives most.
const XmlElement* blend_habits(std::span<const Profile> profiles, Tie& tie) {
  Habit sum;
  double total = 0;
  std::pair<double, const XmlElement*> largest{};
  for (const Profile& profile : profiles) {
    const XmlElement* element = profile.relationships->habit(tie.with);
    if (element == nullptr) continue;
    double weight = 1;
    read_number(*element, "Weight", weight);
    weight *= profile.weight;
    const Habit habit = habit_in(*element);
    for (const Category category : all_categories) {
      sum.rates[category] += weight * habit.rates[category];
      sum.factors[category] += weight * habit.factors[category];
    }
    total += weight;
    const double part = weight * std::accumulate(habit.rates.begin(), habit.rates.end(), 0.0);
    if (part > largest.first) largest = {part, element};
  }
  if (total == 0) return nullptr;
  for (const Category category : all_categories) {
    sum.rates[category] = std::min(1.0, sum.rates[category] / total);
    sum.factors[category] = std::min(100.0, sum.factors[category] / total);
  }
  tie.habit = sum;
  return largest.second;
}

void blend_success(std::span<const Profile> profiles, Tie& tie) {
  PerCategory<double> sums{};
  PerCategory<double> totals{};
  for (const Profile& profile : profiles) {
    const XmlElement* element = profile.relationships->success(tie.with);
    if (element == nullptr) continue;
    for (const Category category : all_categories) {
      const XmlValue* value = element->value(category_names[category]);
      if (value == nullptr) continue;
      sums[category] += profile.weight * value->number();
      totals[category] += profile.weight;
    }
  }
  for (const Category category : all_categories) {
    if (totals[category] > 0) tie.success[category] = std::min(1.0, sums[category] / totals[category]);
  }
}

bool says_anything(const Tie& tie) {
  return tie.habit || tie.distance || tie.bond != Bond() ||
         std::ranges::any_of(tie.success, [](const std::optional<double>& each) { return each.has_value(); });
}

class GroupLowering {
 public:
  GroupLowering(const GroupSources& sources, Diagnostics& diagnostics)
      : sources_(sources),
        diagnostics_(diagnostics),
        lowered_{{sources.roll.number}, PairTable<const XmlElement*>(sources.roll.members.size())} {}

  LoweredGroup lower() && {
    for (const Listing& listing : sources_.roll.members) add_member(listing);
    return std::move(lowered_);
  }

 private:
  void add_member(const Listing& listing) {
    const Id<Member> id{static_cast<std::uint32_t>(lowered_.group.members.size())};
    Member& member =
        lowered_.group.members.emplace_back(Member{sources_.people.at(listing.agent), listing.number});
    if (listing.membership == nullptr) return;
    const XmlElement& membership = *listing.membership;
    if (const XmlValue* name = membership.value("GroupName")) name_group(*name);
    read_numbers(membership, status_names, member.status);
    read_switch(membership, "Outside", member.is_outside);
    const Relationships own(&membership, sources_.roll, sources_.is_whole, diagnostics_);
    std::vector<Profile> profiles = roles_of(membership, member);
    profiles.push_back({&own});
    const std::size_t count = sources_.roll.members.size();
    for (std::uint32_t other = 0; other <= count; ++other) {
      if (other == id.index) continue;
      Tie tie{other < count ? std::optional(Id<Member>{other}) : std::nullopt};
      lowered_.given_rates(id, tie.with) = blend_habits(profiles, tie);
      blend_success(profiles, tie);
      if (tie.with) read_feelings(own, tie);
      if (says_anything(tie)) member.ties.push_back(tie);
    }
  }

  void name_group(const XmlValue& name) {
    if (name.text.empty()) return;
    if (first_name_ == nullptr) first_name_ = &name;
    lowered_.group.name = first_name_->text;
    if (name.text == first_name_->text) return;
    diagnostics_
        .report(Code::conflicting_values, name.span,
                fmt::format("group {} has two names", lowered_.group.number))
        .note(first_name_->span, "the other is given here");
  }

  std::vector<Profile> roles_of(const XmlElement& membership, Member& member) {
    std::vector<Profile> profiles;
    for (const XmlElement& held : membership.children_named("Role")) {
      if (!held.content.valid) continue;
      const XmlElement* role = sources_.roles.find(held.content.text, sources_.roll.number);
      if (role == nullptr) {
        if (sources_.is_whole) sources_.roles.report_unknown(held.content, sources_.roll.number);
        continue;
      }
      if (std::ranges::count(member.roles, held.content.text) > 0) {
        diagnostics_.report(Code::duplicate_id, held.content.span,
                            fmt::format("the agent already has the role '{}'", excerpt(held.content.text)));
        continue;
      }
      if (member.roles.size() == most_roles) {
        diagnostics_.report(Code::limit_exceeded, held.name_span, "the agent is past the limit of 20 roles");
        break;
      }
      member.roles.push_back(held.content.text);
      const auto indexed =
          indexed_roles_.try_emplace(role, role, sources_.roll, sources_.is_whole, diagnostics_);
      read_number(held, "Weight", profiles.emplace_back(Profile{&indexed.first->second}).weight);
    }
    return profiles;
  }

  void read_feelings(const Relationships& own, Tie& tie) {
    for (const auto& [name, field] : bond_parts) {
      if (const XmlElement* given = own.part(tie.with, name)) tie.bond.*field = given->content.number();
    }
    if (const XmlElement* distance = own.part(tie.with, "Distance"))
      tie.distance = distance->content.number();
    if (const XmlElement* stage = own.part(tie.with, "Stage")) tie.bond.stage = stage_named(stage->content);
    const double commitment = tie.bond.commitment;
    enter_stages(tie.bond, sources_.model);
    if (own.part(tie.with, "Commitment") != nullptr) tie.bond.commitment = commitment;
  }

  Id<Stage> stage_named(const XmlValue& name) {
    std::vector<std::string> names;
    for (const Stage& stage : sources_.model.relationship_stages) {
      if (lower_case(stage.name) == lower_case(name.text)) return {static_cast<std::uint32_t>(names.size())};
      names.push_back(stage.name);
    }
    if (name.valid && sources_.is_whole && reported_stages_.insert(&name).second) {
      diagnostics_
          .report(Code::bad_value, name.span, fmt::format("the model has no stage '{}'", excerpt(name.text)))
          .suggest(name.span, name.text, names);
    }
    return {};
  }

  static constexpr std::size_t most_roles = 20;

  const GroupSources& sources_;
  Diagnostics& diagnostics_;
  LoweredGroup lowered_;
  const XmlValue* first_name_ = nullptr;
  std::map<const XmlElement*, Relationships> indexed_roles_;
  std::set<const XmlValue*> reported_stages_;
};

}  // namespace

LoweredGroup lower_group(const GroupSources& sources, Diagnostics& diagnostics) {
  return GroupLowering(sources, diagnostics).lower();
}

}  // namespace troupe::siml
