#pragma once

#include <cstddef>

#include "runtime/base/time.h"

/// Input past one of these is refused with an error that names the limit.
namespace troupe::limits {

inline constexpr std::size_t source_bytes = std::size_t{64} << 20;
inline constexpr std::size_t asset_bytes = std::size_t{512} << 20;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t import_depth = 16;
inline constexpr std::size_t actors = 1'000;
inline constexpr std::size_t group_members = 100;
inline constexpr std::size_t cues = 1'000'000;
inline constexpr std::size_t utterance_characters = 10'000;
inline constexpr std::size_t pronunciations = 1000;
inline constexpr Time performance = std::chrono::hours(24);
inline constexpr Time simulation = std::chrono::hours(10'000);
inline constexpr int picture_side = 8192;
inline constexpr double lowest_frame_rate = 1;
inline constexpr double highest_frame_rate = 240;
inline constexpr double coordinate = 10'000;  ///< Metres from the origin, along each axis.

}  // namespace troupe::limits
