#include "tests/staging/societies.h"

#include <fmt/core.h>

namespace troupe::testing {

social::Society society_of(const std::string& siml_children) {
  return *Stage().program(tag("SIML", siml_children)).society;
}

std::string agent(std::string_view name, std::string_view traits, std::string_view membership) {
  return tag("SocialAgent", tag("Name", name).append(traits) + tag("Group", membership));
}

std::string rates_toward(std::string_view partner, const social::PerCategory<double>& rates) {
  std::string values;
  for (const social::Category category : social::all_categories)
    values += tag(social::category_names[category], fmt::format("{}", rates[category]));
  return tag("Relationship", tag("InteractionRates", values), fmt::format("With='{}'", partner));
}

}  // namespace troupe::testing
