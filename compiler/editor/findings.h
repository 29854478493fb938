#pragma once

#include "compiler/editor/project.h"

/// What a compilation gave, in an editor's terms.
namespace troupe::editor {

/// A diagnostic about the whole of another file, which may not even be text, is placed in `checked`.
std::vector<Problem> problems_of(std::span<const Diagnostic> diagnostics, const Document& checked,
                                 const Project& project);

std::vector<TimedCue> timed_cues(const Program& program);

}  // namespace troupe::editor
