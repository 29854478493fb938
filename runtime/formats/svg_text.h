#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// Any bytes as XML text. What XML cannot hold becomes U+FFFD.
std::string xml_escaped(std::string_view text);

/// As much of `text` as fits `width` pixels in an 11-pixel sans-serif, by an estimate on the safe side.
std::string fitted_label(std::string_view text, double width);

}  // namespace troupe
