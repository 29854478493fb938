#pragma once

#include <span>

#include "runtime/program/program.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Adds the automatic cues that a scene asks for. A program with no `direction` is left as it is.
Result<> direct(Program& program, const Voices& voices);

/// Likewise, but a gathering only mouths its phrases, and the lines of roles are estimated. Rules that loop
/// leave it as it is.
void direct(Program& program);

/// Likewise for one script on a live stage, whose cues begin at `firsts` for each actor and whose time begins
/// at `origin`. Each `script` has choices of its own. Nobody takes up a resting posture, which would outlast
/// it.
void direct_addition(Program& program, std::span<const std::size_t> firsts, Time origin,
                     std::uint64_t script);

}  // namespace troupe
