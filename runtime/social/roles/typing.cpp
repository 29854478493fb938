#include "runtime/social/roles/typing.h"

#include <algorithm>

namespace troupe::roles {
namespace {

void add_missing(const std::vector<Rating>& from, std::vector<Rating>& into) {
  for (const Rating& rating : from) {
    if (!rating_for(into, rating.value)) into.push_back(rating);
  }
}

}  // namespace

void give_types(const RoleBook& book, std::span<const Ancestor> lineage, const Bindings& own,
                const Situation& situation, Matcher& matcher, Beliefs& beliefs) {
  const bool remembers = inherited(book, lineage, &Role::remembers).value_or(true);
  const auto give = [&](const std::string& who, const Type& type) {
    const Words fact = {who, "is", "a", type.name};
    if (std::ranges::count(beliefs.perceived, fact) == 0) beliefs.perceived.push_back(fact);
    add_missing(type.scores, beliefs.by_type[who]);
    if (remembers && !type.scores.empty()) add_missing(type.scores, beliefs.by_person[who]);
  };
  for (const Ancestor& ancestor : lineage) {
    for (const Type& type : book.roles[ancestor.role].types) {
      for (const std::size_t index : situation.seen) {
        const Thing& thing = situation.things[index];
        if (!thing.is_person) continue;
        Bindings given = own;
        given[std::string(the_typed)] = thing.name;
        if (std::ranges::count(type.members, thing.name) > 0 ||
            (!type.conditions.empty() && !matcher.matches(type.conditions, given).empty()))
          give(thing.name, type);
      }
      for (const std::string& member : type.members) {
        if (const Thing* thing = situation.find(member); thing != nullptr && !thing->is_person)
          give(member, type);
      }
    }
  }
}

}  // namespace troupe::roles
