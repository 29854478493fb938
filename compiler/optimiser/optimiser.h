#pragma once

#include "compiler/draft/draft.h"
#include "compiler/draft/options.h"
#include "compiler/draft/speech_fits.h"

namespace troupe {

/// Settles every start time, and reports timing that cannot be and cues that cannot be seen. The program
/// is fit to perform only if no error was reported.
Program optimise(Draft draft, const CompileOptions& options, SpeechFits& fits, Diagnostics& diagnostics);

}  // namespace troupe
