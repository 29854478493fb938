#include "player/video/palette.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace troupe {
namespace {

constexpr unsigned census_bits = 6;  ///< Of each channel.

struct WeighedColour {
  std::array<double, 3> colour;
  double weight;
};

/// Colours that will share one entry of the palette.
struct ColourBox {
  explicit ColourBox(std::span<WeighedColour> all) : colours(all) {
    double weight = 0;
    for (const WeighedColour& each : colours) {
      weight += each.weight;
      for (std::size_t c = 0; c < 3; ++c) mean[c] += each.colour[c] * each.weight;
    }
    for (double& channel : mean) channel /= weight;
    for (const WeighedColour& each : colours) {
      for (std::size_t c = 0; c < 3; ++c)
        spread[c] += (each.colour[c] - mean[c]) * (each.colour[c] - mean[c]) * each.weight;
    }
  }

  double error() const { return colours.size() > 1 ? spread[0] + spread[1] + spread[2] : 0; }

  std::span<WeighedColour> colours;
  std::array<double, 3> mean{};
  std::array<double, 3> spread{};
};

}  // namespace

ColourCensus::ColourCensus() : bins_(std::size_t{1} << (3 * census_bits)) {}

void ColourCensus::add(const Image& image) {
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    std::size_t index = 0;
    for (std::size_t c = 0; c < 3; ++c)
      index = index << census_bits | std::size_t{image.pixels[at + c]} >> (8 - census_bits);
    Bin& bin = bins_[index];
    ++bin.count;
    for (std::size_t c = 0; c < 3; ++c) bin.sum[c] += image.pixels[at + c];
  }
}

std::vector<Rgb> ColourCensus::palette(std::size_t most) const {
  std::vector<WeighedColour> colours;
  for (const Bin& bin : bins_) {
    if (bin.count == 0) continue;
    const auto count = static_cast<double>(bin.count);
    // Less than in proportion, so that a wide backdrop leaves colours for the eyes and lips.
    WeighedColour& added = colours.emplace_back(WeighedColour{{}, std::sqrt(count * std::sqrt(count))});
    for (std::size_t c = 0; c < 3; ++c) added.colour[c] = static_cast<double>(bin.sum[c]) / count;
  }
  if (colours.empty()) return {Rgb()};
  // The box that is furthest from being one colour is cut at its mean, across its widest channel.
  std::vector<ColourBox> boxes = {ColourBox(colours)};
  while (boxes.size() < most) {
    ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
    const auto channel =
        static_cast<std::size_t>(std::ranges::max_element(worst.spread) - worst.spread.begin());
    const std::span<WeighedColour> all = worst.colours;
    const std::size_t above = std::ranges::stable_partition(all, [&](const WeighedColour& each) {
                                return each.colour[channel] < worst.mean[channel];
                              }).size();
    if (above == 0 || above == all.size()) break;
    worst = ColourBox(all.first(all.size() - above));
    boxes.emplace_back(all.last(above));
  }
  std::vector<Rgb> palette(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t c = 0; c < 3; ++c)
      palette[i][c] = static_cast<std::uint8_t>(std::lround(boxes[i].mean[c]));
  }
  return palette;
}

}  // namespace troupe
