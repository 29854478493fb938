#pragma once

#include <cstdint>

namespace troupe {

/// Renderers in different lanes can draw at the same time, even with no GPU.
enum class Lane : std::uint8_t { first, second };

}  // namespace troupe
