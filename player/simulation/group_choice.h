#pragma once

#include "runtime/program/program.h"
#include "runtime/social/groups/model.h"

namespace troupe {

/// `wanted` is a group's number or name, and is needed where there are several.
Result<const social::Group*> choose_group(const Program& program, const std::optional<std::string>& wanted);

std::string title_of(const social::Group& group);

}  // namespace troupe
