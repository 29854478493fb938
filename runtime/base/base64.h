#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// As RFC 4648 has it, with padding.
std::string to_base64(std::string_view bytes);

}  // namespace troupe
