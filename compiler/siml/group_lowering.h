#pragma once

#include "compiler/siml/role_book.h"
#include "compiler/siml/roster.h"
#include "runtime/social/groups/group_state.h"

namespace troupe::siml {

/// The names of the four feelings.
inline constexpr std::array<std::pair<std::string_view, double social::Bond::*>, 4> bond_parts = {
    {{"Liking", &social::Bond::liking},
     {"Familiarity", &social::Bond::familiarity},
     {"Trust", &social::Bond::trust},
     {"Commitment", &social::Bond::commitment}}};

struct GroupSources {
  const Roll& roll;
  const std::map<const XmlElement*, social::Person>& people;  ///< By their `<SocialAgent>`.
  const social::GroupModel& model;
  RoleBook& roles;
  bool is_whole;  ///< Otherwise a name that is not found may be in what was lost, and is not reported.
};

struct LoweredGroup {
  social::Group group;
  social::PairTable<const XmlElement*> given_rates;  ///< The `<InteractionRates>` that gave most to each tie.
};

/// With no events yet.
LoweredGroup lower_group(const GroupSources& sources, Diagnostics& diagnostics);

}  // namespace troupe::siml
