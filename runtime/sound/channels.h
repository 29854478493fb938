#pragma once

#include <cstddef>
#include <cstdint>

namespace troupe {

/// The samples of two channels take turns, left first.
enum class Channels : std::uint8_t { mono = 1, stereo = 2 };

constexpr std::size_t count_of(Channels channels) { return static_cast<std::size_t>(channels); }

}  // namespace troupe
