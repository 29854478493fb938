#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// The one of `names` that means the same as `typed`, such as `FacingAction` for `TurnAction`.
std::optional<std::string> name_of_same_meaning(std::string_view typed, std::span<const std::string> names);

/// Whether `typed` can only be a slip for `meant`, of all the `names` that its place takes: it differs in
/// letter case, or by one keystroke, and is not as near to any other.
bool is_sure_slip(std::string_view typed, std::string_view meant, std::span<const std::string> names);

}  // namespace troupe
