#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// As RFC 4648 has it, with padding.
std::string to_base64(std::string_view bytes);

/// Nothing if a character before the padding is not one of its digits.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace troupe
