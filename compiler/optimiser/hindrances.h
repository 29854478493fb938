#pragma once

#include "compiler/optimiser/linked_script.h"
#include "runtime/schedule/schedule.h"

namespace troupe {

/// Reports walks with no way or a blocked one, and touches that cannot be made. A cue with such an error is
/// marked broken.
void report_hindrances(LinkedScript& linked, const Schedule& solved, Diagnostics& diagnostics);

}  // namespace troupe
