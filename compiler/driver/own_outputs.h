#pragma once

#include "compiler/aml/aml_lowering.h"

/// The files that a script itself has written: a speech's `output_wav` and `output_fap`.
namespace troupe {

/// Reports those that lie outside the folder of `script`, that are named twice, or that would replace an
/// input or a file of the user's.
void check_own_outputs(const Draft& draft, const Path& script, const FrontEnd& front_end);

/// A compiled program may lie elsewhere than its script did, and must still play. So it loses those outside
/// its folder, with a warning.
void drop_outside_outputs(Program& program, const Path& path, const FrontEnd& front_end);

}  // namespace troupe
