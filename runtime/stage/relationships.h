#pragma once

#include "runtime/program/program.h"
#include "runtime/social/groups/model.h"

namespace troupe {

/// Has the acts that lines name move the relationships in each group that no gathering plays. An actor stands
/// for the member whose name it has.
void feel_written_acts(Program& program);

/// Has a scene begin with the relationships that one which has been directed ended with. Groups are matched
/// by number, and members by name.
void carry_relationships(const social::Society& earlier, Program& scene);

}  // namespace troupe
