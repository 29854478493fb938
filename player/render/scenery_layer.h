#pragma once

#include "player/render/frame.h"
#include "player/render/scenery_tile.h"
#include "player/render/studio.h"

namespace troupe {

/// The picture of the set and the props, which is kept from frame to frame. Where a prop has moved, only the
/// tiles that it or its shadow touches are made again, and they come out as if the whole had been.
class SceneryLayer {
 public:
  /// Brings the picture up to date. `paint` draws the surfaces of the frame's scenery.
  const Image& update(const Frame& frame, Canvas& canvas, const Canvas::PaintPart& paint, Studio& studio);

  /// The casters and the lamps of the scenery, as of the last update.
  const Influences& influences() const { return influences_; }

  /// Lays the shadows of other things over a copy of the picture.
  void darken(const Influences& others, Image& image) const;

 private:
  /// An instance as it was last drawn.
  struct Drawn {
    std::uint64_t revision = 0;
    PixelBox cover;
    std::vector<Occluder> occluders;
    std::vector<Lamp> lamps;
  };

  /// A square of tiles. It is put out of focus as one, and spares its tiles the influences that miss it.
  struct Block {
    static constexpr int side = 8 * SceneryTile::side;

    PixelBox box;
    std::vector<std::size_t> tiles;
    Region region;
  };

  void lay_out(ImageSize size);
  std::size_t tile_at(int x, int y) const;
  void gather(const PixelBox& box, const Frame& frame, Canvas& canvas, const Canvas::PaintPart& paint);

  /// Calls `take` with each tile's index and those of the influences that may reach it.
  template <class Take>
  void for_each_tile(const Block& block, const Influences& influences, const Take& take) const;

  /// Marks the tiles that an instance's casters and lamps reach.
  void mark_reach(const Drawn& drawn);

  /// Lights the marked tiles, and returns the pixels of each block that changed.
  std::vector<PixelBox> light(const Frame& frame, const Canvas& canvas, Studio& studio);

  std::optional<View> view_;
  std::optional<float> focus_;
  std::vector<Drawn> drawn_;
  Influences influences_;
  int columns_ = 0;
  std::vector<SceneryTile> tiles_;  ///< By rows.
  std::vector<bool> is_stale_;      ///< For each tile, whether it is still to be lit.
  std::vector<Block> blocks_;
  std::vector<float> nearness_;
  Image sharp_;
  Image focused_;
};

}  // namespace troupe
