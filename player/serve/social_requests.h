#pragma once

#include "player/simulation/group_snapshot.h"
#include "runtime/json/fields.h"

/// Readers for the fields of requests about a group. Each records any fault in `fields`.
namespace troupe::live {

/// A member's name or number.
std::optional<std::string> member_reference(Fields& fields, const char* name);

/// The commands that a `tune` request asks for. None of them can be refused.
std::vector<GroupCommand> tuning_in(Fields& fields);

group_command::AddMember newcomer_in(Fields& fields);

}  // namespace troupe::live
