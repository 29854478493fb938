#include "runtime/social/nonverbal/display.h"

#include <algorithm>

namespace troupe::social {
namespace {

template <class Item, class Test>
bool is_open_or(const std::vector<Item>& list, Test test) {
  return list.empty() || std::ranges::any_of(list, test);
}

template <class Item, class Value>
bool is_open_or_has(const std::vector<Item>& list, const Value& value) {
  return is_open_or(list, [&](const Item& each) { return each == value; });
}

bool is_of_any(const Person& person, const std::vector<AgentKind>& kinds) {
  return is_open_or(kinds, [&](const AgentKind& kind) { return is_of_kind(person, kind); });
}

}  // namespace

bool is_of_kind(const Person& person, const AgentKind& kind) {
  return is_open_or_has(kind.genders, person.gender) && is_open_or_has(kind.ages, person.age) &&
         is_open_or_has(kind.cultures, person.culture);
}

bool allows(const UseContext& context, const Situation& situation) {
  const std::optional<ActPart>& act = situation.act;
  const auto is_destination = [&](const Person* person) { return is_of_any(*person, context.destinations); };
  return is_open_or_has(context.phases, situation.phase) && is_open_or_has(context.roles, situation.role) &&
         is_of_any(*situation.performer, context.performers) &&
         (situation.destinations.empty() ? context.destinations.empty()
                                         : std::ranges::all_of(situation.destinations, is_destination)) &&
         is_open_or(context.acts, [&](const ActKind& kind) {
           return act && act->category == kind.category && act->success >= kind.least_success &&
                  act->success <= kind.most_success;
         });
}

}  // namespace troupe::social
