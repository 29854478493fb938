#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "runtime/base/enum_array.h"

namespace troupe {

/// How finely a figure is built, named for the shot that it suits.
enum class Detail : std::uint8_t { distant, wide, medium, close };

inline constexpr std::size_t detail_count = 4;

struct DetailLevel {
  float head_pixels;  ///< The tallest that the head may be drawn.
  int subdivisions;   ///< Of the body's cages.
  float density;      ///< Of the head's surfaces.
};

inline constexpr EnumArray<Detail, DetailLevel, detail_count> detail_levels = {
    {{{36, 0, 0.7F}, {130, 1, 1.3F}, {300, 2, 2.0F}, {INFINITY, 2, 3.1F}}}};

/// The coarsest level that looks smooth when the head is that many pixels tall.
constexpr Detail detail_for(float head_pixels) {
  for (const Detail detail : all_values<Detail, detail_count>()) {
    if (head_pixels <= detail_levels[detail].head_pixels) return detail;
  }
  return Detail::close;
}

/// Into how many pieces to cut something that takes `count` at density 1.
inline int pieces(Detail detail, float count, int least = 1) {
  return std::max(least, static_cast<int>(std::lround(count * detail_levels[detail].density)));
}

}  // namespace troupe
