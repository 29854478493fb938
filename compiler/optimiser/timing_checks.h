#pragma once

#include "compiler/draft/speech_fits.h"
#include "compiler/optimiser/linked_script.h"
#include "runtime/schedule/schedule.h"

namespace troupe {

/// Reports starts before zero, ends past the limit, cuts, and speech or travel that overlaps.
void check_timing(const LinkedScript& linked, const Schedule& solved, SpeechFits& fits,
                  Diagnostics& diagnostics);

}  // namespace troupe
