#pragma once

#include "player/export/reel.h"
#include "tests/staging/staging.h"

namespace troupe::testing {

/// Stands for a take, or for the reel that holds it alone, whichever a writer asks for.
struct OneScene {
  Take take;
  Disk files;
  MetronomeVoices voices;

  operator const Take&() const { return take; }
  operator Reel() const {
    return {take.performance.program(),
            take.request,
            files,
            voices,
            take.rate,
            {{take, {0, take.frames}}},
            0,
            take.frames};
  }
};

}  // namespace troupe::testing
