#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// The name of a document's root element, without a prefix and in lower case. Empty if none is near the
/// start.
std::string root_name(std::string_view bytes);

}  // namespace troupe
