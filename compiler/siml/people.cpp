#include "compiler/siml/people.h"

#include "compiler/siml/values.h"
#include "compiler/siml/words.h"

namespace troupe::siml {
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
