#pragma once

#include "compiler/xml/schemas.h"
#include "runtime/social/groups/model.h"

/// Each gives a society's source with one more element at its end.
namespace troupe::siml {

/// The member's ties are not written.
Result<std::string> with_member(const std::string& source, std::uint32_t group, const social::Member& member,
                                const Schemas& schemas);

/// With the parameters and theories in which `changed` differs from the source's own model, `written`.
Result<std::string> with_model_changes(const std::string& source, const social::GroupModel& written,
                                       const social::GroupModel& changed, const Schemas& schemas);

}  // namespace troupe::siml
