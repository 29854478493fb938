#pragma once

#include "player/render/canvas.h"
#include "player/render/illumination.h"

namespace troupe {

/// What is seen of the scenery in a small square of the picture, kept so that it can be lit again. A pixel is
/// lit once for each surface that its four samples meet.
class SceneryTile {
 public:
  static constexpr int side = 16;

  /// Takes the pixels of `box` from samples that hold them, and writes 1 over the distance that each is to be
  /// focused at into the picture's `nearness`. `frame` is the key's.
  void gather(const PixelBox& box, const SurfaceSamples& samples, const View& view,
              const Eigen::Matrix3f& frame, std::span<float> nearness);

  const PixelBox& box() const { return box_; }
  const Region& region() const { return region_; }
  bool shows_backdrop() const { return shows_backdrop_; }

  /// Paints the tile's pixels. `backdrop` may be null where the tile shows none.
  void light(const View& view, const Lighting& lighting, const Influences& near, const Image* backdrop,
             Image& image);

  /// Lays more shadows over pixels that `light` has painted.
  void darken(const View& view, const Influences& near, Image& image) const;

  /// One surface in each of eight pixels that lie side by side.
  struct alignas(32) Run {
    wide::Floats nearness;
    wide::Floats weight;  ///< Its share of the pixel.
    wide::Integers colour, facing;
    wide::Integers
        shares;  ///< Bytes: the key's share of its red, green and blue; and the share that is not glow.
    int place;   ///< Among the tile's runs of pixels, by rows.
    int sample;  ///< Which of the pixel's four it was found at.
  };

 private:
  PixelBox box_;
  std::vector<Run> runs_;
  Region region_;
  bool shows_backdrop_ = false;
};

}  // namespace troupe
