#pragma once

#include "compiler/draft/assets.h"
#include "compiler/draft/draft.h"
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
};

/// Lowers a checked `<AML>`, `<AFML>` or `<ABML>`. The draft's library is still with the assets.
Draft lower_aml(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe
