#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// With Praat's backslash trigraphs, such as `\sh` and `\e'`, as the characters that they stand for. A
/// backslash that starts none, as in X-SAMPA's `r\`, is kept.
std::string without_trigraphs(std::string_view label);

}  // namespace troupe
