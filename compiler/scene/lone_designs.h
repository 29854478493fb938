#pragma once

#include "compiler/draft/draft.h"
#include "compiler/draft/front_end.h"

namespace troupe {

bool is_design_file(const Path& path);

/// A `.set`, a `.design` or the model of a set by itself, as a short scene with one actor for scale. `whole`
/// spans its first line.
std::optional<Draft> lower_lone_design(const Span& whole, const FrontEnd& front_end);

/// A program of format version 1 names its set and the kinds of its props, and holds no shapes. This gives it
/// those of the library.
void add_library_shapes(Program& program, const Span& named, const FrontEnd& front_end);

}  // namespace troupe
