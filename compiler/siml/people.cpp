#include "compiler/siml/people.h"

#include <fmt/core.h>

#include "compiler/siml/values.h"
#include "compiler/xml/slips.h"
#include "runtime/base/text.h"

namespace troupe::siml {
namespace {

/// Any name will do, but a slip for one of the thesis's realms would silently make a stranger of someone.
std::string culture_of(const XmlValue& typed, Diagnostics& diagnostics) {
  static const std::vector<std::string> realms = {"WesternEurope",    "Russia/EasternEurope",
                                                  "NorthAmerica",     "MiddleAmerica",
                                                  "SouthAmerica",     "NorthAfrica/SouthwestAsia",
                                                  "SubSaharanAfrica", "EastAsia",
                                                  "SoutheastAsia",    "Australia",
                                                  "PacificRealm"};
  const auto same = std::ranges::find(realms, letters_of(typed.text), letters_of);
  if (same != realms.end()) return *same;
  const std::optional<std::string> nearest = nearest_name(typed.text, realms);
  if (nearest && is_sure_slip(typed.text, *nearest, realms)) {
    diagnostics
        .report(Code::bad_value, typed.span,
                fmt::format("'{}' is too like a known culture to be another", typed.text))
        .suggest(typed.span, typed.text, realms);
  }
  return typed.text;
}

}  // namespace

std::map<const XmlElement*, social::Person> lower_people(const Roots& roots, Diagnostics& diagnostics) {
  std::map<const XmlElement*, social::Person> people;
  std::map<std::string, social::Person> by_name;
  for (const XmlElement* agent : gather(roots, "SocialAgent")) {
    social::Person& person = by_name[agent->text_or("Name")];
    person.name = agent->text_or("Name");
    read_keyword(*agent, "Gender", social::gender_names, person.gender);
    read_keyword(*agent, "AgeGroup", social::age_group_names, person.age);
    if (const XmlValue* culture = agent->value("Culture")) person.culture = culture_of(*culture, diagnostics);
    read_numbers(*agent, social::trait_names, person.personality);
    people.emplace(agent, person);
  }
  return people;
}

}  // namespace troupe::siml
