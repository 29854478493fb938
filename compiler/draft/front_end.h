#pragma once

#include "compiler/draft/assets.h"
#include "compiler/draft/speech_fits.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// What a front end works with.
struct FrontEnd {
  const CompileOptions& options;
  const Voices& voices;
  Assets& assets;
  Documents& documents;
  Parameters& parameters;
  Diagnostics& diagnostics;
  SpeechFits& fits;
};

}  // namespace troupe
