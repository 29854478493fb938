#pragma once

#include <vector>

#include "runtime/reading/tokens.h"

namespace troupe::reading {

/// Takes out footnote marks, and the dollar signs around a formula. This is done before any rule sees them,
/// since the end of "$x = 2$" would pass for a price.
std::vector<Token> without_silent_marks(std::vector<Token> tokens);

}  // namespace troupe::reading
