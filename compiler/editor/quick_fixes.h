#pragma once

#include "compiler/editor/project.h"

namespace troupe::editor {

/// The problems that touch a range, each with its fixes. A warning also gets one that allows it by a comment.
std::vector<Problem> fixable_problems(Project& project, const Document& document, TextRange range);

}  // namespace troupe::editor
