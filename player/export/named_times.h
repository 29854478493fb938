#pragma once

#include "runtime/base/result.h"
#include "runtime/program/program.h"

namespace troupe {

/// A time such as `hello.start + 1s`: a point or a mark of a cue. In a film it may also be a scene's `start`
/// or `end`, or a cue after the name of its scene, as in `clinic.hello.end`.
Result<Time> named_time(std::string_view text, const Program& program, FrameRate rate);

}  // namespace troupe
