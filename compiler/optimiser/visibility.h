#pragma once

#include "compiler/optimiser/linked_script.h"
#include "runtime/schedule/schedule.h"

namespace troupe {

/// Warns of each cue whose mask leaves it nothing, or that higher priorities cover from start to end.
void warn_of_hidden_cues(const LinkedScript& linked, const Schedule& solved, Diagnostics& diagnostics);

}  // namespace troupe
