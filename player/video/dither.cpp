#include "player/video/dither.h"

#include <algorithm>

namespace troupe {
namespace {

constexpr int pattern_cells = 16;
constexpr std::array<std::array<std::uint8_t, 4>, 4> bayer_pattern = {
    {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};

constexpr unsigned remembered_bits = 18;

/// The product of the ways from `origin` to `a` and to `b`, with each channel weighed as the eye does.
int colour_product(const Rgb& origin, const Rgb& a, const Rgb& b) {
  constexpr std::array<int, 3> weights = {3, 4, 2};
  int product = 0;
  for (std::size_t c = 0; c < 3; ++c) product += weights[c] * (a[c] - origin[c]) * (b[c] - origin[c]);
  return product;
}

}  // namespace

Dither::Dither(std::vector<Rgb> palette)
    : palette_(std::move(palette)), remembered_(std::size_t{1} << remembered_bits) {}

Dither::Mix Dither::mix_for(const Rgb& colour) const {
  // The grain of a pattern counts this much beside an error in its mean colour.
  constexpr double grain = 0.12;
  const auto nearest = std::ranges::min_element(
      palette_, {}, [&](const Rgb& entry) { return colour_product(colour, entry, entry); });
  const auto index = static_cast<std::uint8_t>(nearest - palette_.begin());
  Mix mix{.nearest = index, .other = index};
  double best_change = 0;
  for (std::size_t other = 0; other < palette_.size(); ++other) {
    const int toward = colour_product(*nearest, colour, palette_[other]);
    if (toward <= 0) continue;
    const int apart = colour_product(*nearest, palette_[other], palette_[other]);
    const int cells = (pattern_cells * toward + apart / 2) / apart;
    const double share = static_cast<double>(cells) / pattern_cells;
    const double change = share * (share * apart - 2 * toward + grain * (1 - share) * apart);
    if (change >= best_change) continue;
    best_change = change;
    mix.other = static_cast<std::uint8_t>(other);
    mix.share = static_cast<std::uint8_t>(cells);
  }
  return mix;
}

std::uint8_t Dither::index_of(const Rgb& colour, int x, int y) {
  const auto key = static_cast<std::uint32_t>(colour[0] << 16 | colour[1] << 8 | colour[2]);
  Mix& mix = remembered_[key * 2'654'435'761U >> (32 - remembered_bits)];
  if (mix.colour != key) {
    mix = mix_for(colour);
    mix.colour = key;
  }
  // The same two colours keep their cells whichever is the nearer, so a gradient has no seam.
  const int cell = bayer_pattern[static_cast<std::size_t>(y & 3)][static_cast<std::size_t>(x & 3)];
  return (mix.other > mix.nearest ? cell : pattern_cells - 1 - cell) < mix.share ? mix.other : mix.nearest;
}

}  // namespace troupe
