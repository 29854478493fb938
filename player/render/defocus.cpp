#include "player/render/defocus.h"

#include <libyuv/planar_functions.h>

namespace troupe {
namespace {

struct DepthOfField {
  float aperture = 0.011F;   ///< Its radius, in metres.
  float most_blur = 0.009F;  ///< A radius, as a share of the picture's shorter side.
};

constexpr DepthOfField lens;

std::vector<std::uint8_t> box_blurred(const std::vector<std::uint8_t>& pixels, ImageSize size, int radius) {
  const int stride = 4 * size.width;
  std::vector<std::int32_t> sums(static_cast<std::size_t>(stride * (2 * radius + 3)));
  std::vector<std::uint8_t> blurred(pixels.size());
  libyuv::ARGBBlur(pixels.data(), stride, blurred.data(), stride, sums.data(), stride, size.width,
                   size.height, radius);
  return blurred;
}

}  // namespace

void defocus(const View& view, float focus, std::span<const float> nearness, Image& image) {
  // The radii depend only on the picture's size, so nothing jumps as the camera moves.
  const auto shorter_side = static_cast<float>(std::min(image.size.width, image.size.height));
  const int half = static_cast<int>(std::lround(lens.most_blur * shorter_side / 2));
  if (half == 0) return;
  const std::vector<std::uint8_t> soft = box_blurred(image.pixels, image.size, half);
  const std::vector<std::uint8_t> softer = box_blurred(soft, image.size, 2 * half);
  constexpr int whole = 256;
  const float scale = 2 * whole * lens.aperture * view.focal_length / (lens.most_blur * shorter_side);
  const float sharp = 1 / focus;
  for (std::size_t pixel = 0; pixel < nearness.size(); ++pixel) {
    const int level = static_cast<int>(std::clamp(scale * (sharp - nearness[pixel]), 0.0F, 2.0F * whole));
    if (level == 0) continue;
    const std::uint8_t* from = (level <= whole ? image.pixels : soft).data();
    const std::uint8_t* to = (level <= whole ? soft : softer).data();
    const int share = level <= whole ? level : level - whole;
    std::uint8_t* const seen = image.pixels.data();
    for (std::size_t i = 4 * pixel; i < 4 * pixel + 3; ++i)
      seen[i] = static_cast<std::uint8_t>((from[i] * (whole - share) + to[i] * share) / whole);
  }
}

}  // namespace troupe
