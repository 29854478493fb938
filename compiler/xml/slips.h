#pragma once

#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// Whether `typed` can only be a slip for `meant`, of all the `names` that its place takes: it differs in
/// letter case, or by one keystroke, and is not as near to any other.
bool is_sure_slip(std::string_view typed, std::string_view meant, std::span<const std::string> names);

}  // namespace troupe
