#include "player/render/defocus.h"

#include <libyuv/planar_functions.h>

#include "player/render/wide.h"

namespace troupe::wide {
namespace {

struct DepthOfField {
  float aperture = 0.011F;   ///< Its radius, in metres.
  float most_blur = 0.009F;  ///< A radius, as a share of the picture's shorter side.
};

constexpr DepthOfField lens;

float shorter_side_of(ImageSize size) { return static_cast<float>(std::min(size.width, size.height)); }

/// The radii depend only on the picture's size, so nothing jumps as the camera moves.
int soft_radius(ImageSize size) {
  return static_cast<int>(std::lround(lens.most_blur * shorter_side_of(size) / 2));
}

/// A box of the picture, with room for one more run of pixels at its end.
struct LensPatch {
  PixelBox box;
  std::vector<std::uint32_t> sharp;
  std::vector<float> levels;  ///< 0 where it is sharp, 1 where soft, and 2 where softer.
  std::vector<std::uint32_t> soft, softer;

  std::size_t index(int x, int y) const {
    const int found = (y - box.top) * box.width() + x - box.left;
    return static_cast<std::size_t>(found);
  }
};

template <class Vector, class Value>
[[gnu::always_inline]] inline Vector run_at(const std::vector<Value>& values, std::size_t first) {
  Vector run;
  std::memcpy(&run, values.data() + first, sizeof run);
  return run;
}

std::vector<std::uint32_t> box_blurred(const std::vector<std::uint32_t>& pixels, const PixelBox& box,
                                       int radius) {
  const int stride = 4 * box.width();
  std::vector<std::int32_t> sums(static_cast<std::size_t>(stride) * static_cast<std::size_t>(2 * radius + 3));
  std::vector<std::uint32_t> blurred(pixels.size());
  libyuv::ARGBBlur(reinterpret_cast<const std::uint8_t*>(pixels.data()), stride,
                   reinterpret_cast<std::uint8_t*>(blurred.data()), stride, sums.data(), stride, box.width(),
                   box.height(), radius);
  return blurred;
}

/// Turns nearness into levels, and weighs each pixel by its own, so that a sharp thing has no halo. Returns
/// whether any is out of focus.
TROUPE_WIDE bool weigh_patch(LensPatch& patch, float focus, float scale) {
  Integers is_blurred{};
  for (std::size_t i = 0; i + at_once <= patch.sharp.size(); i += at_once) {
    const Floats level = within(scale * (1 / focus - run_at<Floats>(patch.levels, i)), 0, 2);
    const Floats weight = least(4 * level, all(1));
    const auto own = run_at<Integers>(patch.sharp, i);
    const Integers weighed = as_byte(weight * byte_of(own, 0), 0) | as_byte(weight * byte_of(own, 1), 1) |
                             as_byte(weight * byte_of(own, 2), 2) | as_byte(weight * 255, 3);
    std::memcpy(&patch.levels[i], &level, sizeof level);
    std::memcpy(&patch.soft[i], &weighed, sizeof weighed);
    is_blurred |= level > 0;
  }
  return any(is_blurred);
}

TROUPE_WIDE void blend_patch(LensPatch& patch) {
  constexpr float own_weight = 4;  // Of 255. It steadies a sliver that has few soft neighbours.
  for (std::size_t i = 0; i + at_once <= patch.sharp.size(); i += at_once) {
    const auto level = run_at<Floats>(patch.levels, i);
    const auto sharp = run_at<Integers>(patch.sharp, i);
    const auto soft = run_at<Integers>(patch.soft, i);
    const auto softer = run_at<Integers>(patch.softer, i);
    const Floats to_softer = positive(level - 1);
    const Floats to_blurred = least(level, all(1));
    const Floats weight = byte_of(soft, 3) + to_softer * (byte_of(softer, 3) - byte_of(soft, 3));
    const Floats per_weight = 1 / (weight + own_weight);
    Integers seen = Integers{} + static_cast<std::int32_t>(0xFF000000U);
    for (int channel = 0; channel < 3; ++channel) {
      const Floats own = byte_of(sharp, channel);
      const Floats sum =
          byte_of(soft, channel) + to_softer * (byte_of(softer, channel) - byte_of(soft, channel));
      const Floats blurred = least((255 * sum + own_weight * own) * per_weight, all(255));
      seen |= as_byte(own + to_blurred * (blurred - own), channel);
    }
    std::memcpy(&patch.sharp[i], &seen, sizeof seen);
  }
}

}  // namespace
}  // namespace troupe::wide

namespace troupe {

int defocus_reach(ImageSize size) { return 3 * wide::soft_radius(size) + 2; }

void defocus(const View& view, float focus, std::span<const float> nearness, const Image& sharp,
             const PixelBox& box, Image& image) {
  const ImageSize size = sharp.size;
  const auto pixel = [&](int x, int y) { return std::ptrdiff_t{y} * size.width + x; };
  wide::LensPatch patch{box.grown(defocus_reach(size)).within({0, 0, size.width, size.height})};
  const std::size_t room = patch.index(patch.box.left, patch.box.bottom) + wide::at_once - 1;
  patch.sharp.resize(room);
  patch.soft.resize(room);
  patch.levels.resize(room, 1 / View::nearest_drawn);
  const int left = patch.box.left;
  for (int y = patch.box.top; y < patch.box.bottom; ++y) {
    const auto width = static_cast<std::size_t>(patch.box.width());
    std::memcpy(&patch.sharp[patch.index(left, y)], sharp.pixels.data() + 4 * pixel(left, y), 4 * width);
    std::copy_n(nearness.data() + pixel(left, y), width, &patch.levels[patch.index(left, y)]);
  }
  const int radius = wide::soft_radius(size);
  const float scale =
      2 * wide::lens.aperture * view.focal_length / (wide::lens.most_blur * wide::shorter_side_of(size));
  if (radius > 0 && wide::weigh_patch(patch, focus, scale)) {
    patch.soft = wide::box_blurred(patch.soft, patch.box, radius);
    patch.softer = wide::box_blurred(patch.soft, patch.box, 2 * radius);
    wide::blend_patch(patch);
  }
  for (int y = box.top; y < box.bottom; ++y) {
    std::memcpy(image.pixels.data() + 4 * pixel(box.left, y), &patch.sharp[patch.index(box.left, y)],
                4 * static_cast<std::size_t>(box.width()));
  }
}

}  // namespace troupe
