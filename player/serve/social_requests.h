#pragma once

#include "player/simulation/group_snapshot.h"
#include "runtime/json/fields.h"

/// The fields of the requests about a group. A fault is left with `fields`.
namespace troupe::live {

/// A member's name or number.
std::optional<std::string> member_reference(Fields& fields, const char* name);

/// Those of `tune`. None of the commands can be refused.
std::vector<GroupCommand> tuning_in(Fields& fields);

group_command::AddMember newcomer_in(Fields& fields);

}  // namespace troupe::live
