#pragma once

#include "compiler/siml/group_lowering.h"

namespace troupe::siml {

/// Warns where the rates that the files give would keep someone busier than the model allows.
void check_load(const LoweredGroup& lowered, const social::GroupModel& model, Diagnostics& diagnostics);

}  // namespace troupe::siml
