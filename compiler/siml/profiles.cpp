#include "compiler/siml/profiles.h"

#include <fmt/core.h>

#include "compiler/siml/values.h"
#include "compiler/siml/words.h"
#include "compiler/xml/listed_words.h"
#include "runtime/base/map_to_vector.h"

namespace troupe::siml {

Profiles::Profiles(const Roots& roots, const FrontEnd& front_end) : diagnostics_(front_end.diagnostics) {
  SimlFiles built_in(front_end);
  built_in.read(front_end.options.stdlib / "profiles/built_in.siml", {});
  read(built_in.roots());
  read(roots);
}

void Profiles::read(const Roots& roots) {
  std::map<std::string, Span> given;
  for (const XmlElement* element : gather(roots, "Profile")) {
    const XmlValue* name = element->value("Name");
    if (name == nullptr) continue;
    if (const auto [first, is_new] = given.emplace(lower_case(name->text), name->span); !is_new) {
      diagnostics_
          .report(Code::duplicate_id, name->span,
                  fmt::format("the profile '{}' is already defined", excerpt(name->text)))
          .note(first->second, "it is first given here");
    }
    Profile profile{lower_case(name->text), element};
    for (const social::StyleNumber& number : social::style_numbers) {
      if (const XmlValue* value = element->value(number.name))
        check_range(*value, number.name, number.lowest, number.highest, diagnostics_);
    }
    const XmlValue* least = element->value("MinDistance");
    const XmlValue* most = element->value("MaxDistance");
    if (least != nullptr && most != nullptr && least->number() > most->number())
      diagnostics_.report(Code::conflicting_values, least->span, "'MinDistance' is above 'MaxDistance'")
          .note(most->span, "which is given here");
    for (const XmlValue& word : listed_words(element->value("Arrangements"))) {
      if (!profile.arrangements) profile.arrangements.emplace();
      if (const auto place =
              word_among(word, {social::arrangement_names.begin(), social::arrangement_names.end()},
                         "arrangement", diagnostics_))
        (*profile.arrangements)[*place] = true;
    }
    for (const XmlElement& written : element->children) {
      Condition& condition = profile.conditions.emplace_back();
      if (const auto gender = find_name(social::gender_names, written.text_or("Gender")))
        condition.kind.genders = {*gender};
      if (const auto age = find_name(social::age_group_names, written.text_or("AgeGroup")))
        condition.kind.ages = {*age};
      if (const XmlValue* culture = written.value("Culture"))
        condition.kind.cultures = {culture_of(*culture, diagnostics_)};
      read_number(written, "ExtraversionAbove", condition.least_extraversion);
      read_number(written, "ExtraversionBelow", condition.most_extraversion);
      read_number(written, "StatusAbove", condition.least_status);
    }
    std::erase_if(profiles_, [&](const Profile& earlier) { return earlier.name == profile.name; });
    profiles_.push_back(std::move(profile));
  }
}

void Profiles::apply(const Profile& profile, social::Style& style) {
  for (const social::StyleNumber& number : social::style_numbers) {
    const XmlValue* value = profile.element->value(number.name);
    if (value == nullptr) continue;
    double& field = style.*number.field;
    field = number.merging == social::Merging::multiplies ? field * value->number()
            : number.merging == social::Merging::adds     ? field + value->number()
                                                          : value->number();
    field = std::clamp(field, number.lowest, number.highest);
  }
  style.arrangements = profile.arrangements.value_or(style.arrangements);
  if (const auto walk = find_name(walk_style_names, profile.element->text_or("Walk"))) style.walk = walk;
}

social::Style Profiles::named(const XmlValue& list) const {
  std::vector<std::string> names = map_to_vector(profiles_, &Profile::name);
  names.emplace_back("none");
  social::Style style;
  for (const XmlValue& word : listed_words(&list)) {
    const std::optional<std::size_t> place = word_among(word, names, "profile", diagnostics_);
    if (place && *place < profiles_.size()) apply(profiles_[*place], style);
  }
  return style;
}

social::Style Profiles::of_member(const social::Member& member) const {
  const double extraversion = member.person.personality[social::Trait::extraversion];
  const double status =
      (member.status[social::StatusKind::power] + member.status[social::StatusKind::prestige]) / 2;
  const auto holds = [&](const Condition& condition) {
    return is_of_kind(member.person, condition.kind) && extraversion > condition.least_extraversion &&
           extraversion < condition.most_extraversion && status > condition.least_status;
  };
  social::Style style;
  for (const Profile& profile : profiles_) {
    if (std::ranges::any_of(profile.conditions, holds)) apply(profile, style);
  }
  return style;
}

}  // namespace troupe::siml
