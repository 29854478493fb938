#include "player/render/scenery_layer.h"

#include "player/render/defocus.h"

namespace troupe {
namespace {

constexpr int tile_pixels = SceneryTile::side;

PixelBox square_at(int left, int top, int side, ImageSize size) {
  return {left, top, std::min(left + side, size.width), std::min(top + side, size.height)};
}

PixelBox in_whole_tiles(const PixelBox& box, ImageSize size) {
  const auto down = [](int pixel) { return pixel / tile_pixels * tile_pixels; };
  return PixelBox{down(box.left), down(box.top), down(box.right + tile_pixels - 1),
                  down(box.bottom + tile_pixels - 1)}
      .within({0, 0, size.width, size.height});
}

}  // namespace

template <class Take>
void SceneryLayer::for_each_tile(const Block& block, const Influences& influences, const Take& take) const {
  Influences near_block;
  near_block.add_near(influences, block.region);
  Influences near;
  for (const std::size_t tile : block.tiles) {
    near.clear();
    if (!near_block.empty()) near.add_near(near_block, tiles_[tile].region());
    take(tile, near);
  }
}

const Image& SceneryLayer::update(const Frame& frame, Canvas& canvas, const Canvas::PaintPart& paint,
                                  Studio& studio) {
  const View& view = frame.view;
  const bool is_new = view_ != view;
  view_ = view;
  if (tiles_.empty()) lay_out(view.size);
  drawn_.resize(frame.scenery.size());
  const Eigen::Matrix3f key = key_frame(frame.lights.set.to_key);
  std::vector<PixelBox> changed;
  for (std::size_t i = 0; i < drawn_.size(); ++i) {
    const Instance& instance = frame.scenery[i];
    if (!is_new && drawn_[i].revision == instance.revision) continue;
    Drawn now{
        instance.revision, cover_of(instance, view), {}, {instance.lamps.begin(), instance.lamps.end()}};
    for (Caster caster : instance.casters) {
      if (caster.wall.signedDistance(view.eye) <= 0) continue;
      caster.key = key_share_of(caster, frame.walls, frame.lights.set.to_key);
      now.occluders.emplace_back(caster, key);
    }
    for (const Drawn* state : {&drawn_[i], &now}) {
      if (is_new) continue;
      mark_reach(*state);
      if (!state->cover.empty()) add_apart(in_whole_tiles(state->cover, view.size), changed);
    }
    drawn_[i] = std::move(now);
  }
  if (is_new) changed = {{0, 0, view.size.width, view.size.height}};
  influences_.clear();
  for (const Drawn& drawn : drawn_) influences_.add(drawn.occluders, drawn.lamps);
  for (const PixelBox& box : changed) gather(box, frame, canvas, paint);
  const std::vector<PixelBox> relit = light(frame, canvas, studio);
  if (!frame.focus) return sharp_;
  const int reach = defocus_reach(view.size);
  for (const Block& block : blocks_) {
    const PixelBox seen = block.box.grown(reach);
    if (focus_ != frame.focus ||
        std::ranges::any_of(relit, [&](const PixelBox& box) { return box.overlaps(seen); }))
      defocus(view, *frame.focus, nearness_, sharp_, block.box, focused_);
  }
  focus_ = frame.focus;
  return focused_;
}

void SceneryLayer::darken(const Influences& others, Image& image) const {
  for (const Block& block : blocks_) {
    for_each_tile(block, others, [&](std::size_t tile, const Influences& near) {
      if (!near.empty()) tiles_[tile].darken(*view_, near, image);
    });
  }
}

void SceneryLayer::lay_out(ImageSize size) {
  nearness_.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
  sharp_ = focused_ = {size, std::vector<std::uint8_t>(4 * nearness_.size())};
  columns_ = (size.width + tile_pixels - 1) / tile_pixels;
  const int count = columns_ * ((size.height + tile_pixels - 1) / tile_pixels);
  tiles_.resize(static_cast<std::size_t>(count));
  is_stale_.resize(tiles_.size());
  for (int top = 0; top < size.height; top += Block::side) {
    for (int left = 0; left < size.width; left += Block::side) {
      Block& block = blocks_.emplace_back(Block{square_at(left, top, Block::side, size)});
      for (int y = top; y < block.box.bottom; y += tile_pixels) {
        for (int x = left; x < block.box.right; x += tile_pixels) block.tiles.push_back(tile_at(x, y));
      }
    }
  }
}

std::size_t SceneryLayer::tile_at(int x, int y) const {
  const int index = y / tile_pixels * columns_ + x / tile_pixels;
  return static_cast<std::size_t>(index);
}

void SceneryLayer::gather(const PixelBox& box, const Frame& frame, Canvas& canvas,
                          const Canvas::PaintPart& paint) {
  const Eigen::Matrix3f key = key_frame(frame.lights.set.to_key);
  canvas.paint_surfaces(box, tile_pixels, paint, [&](const SurfaceSamples& band) {
    for (int left = band.box.left; left < band.box.right; left += tile_pixels) {
      const std::size_t tile = tile_at(left, band.box.top);
      tiles_[tile].gather(square_at(left, band.box.top, tile_pixels, frame.view.size), band, frame.view, key,
                          nearness_);
      is_stale_[tile] = true;
    }
  });
  for (Block& block : blocks_) {
    if (!block.box.overlaps(box)) continue;
    block.region = {};
    for (const std::size_t tile : block.tiles) block.region.extend(tiles_[tile].region());
  }
}

void SceneryLayer::mark_reach(const Drawn& drawn) {
  Influences own;
  own.add(drawn.occluders, drawn.lamps);
  for (const Block& block : blocks_) {
    for_each_tile(block, own, [&](std::size_t tile, const Influences& near) {
      if (!near.empty()) is_stale_[tile] = true;
    });
  }
}

std::vector<PixelBox> SceneryLayer::light(const Frame& frame, const Canvas& canvas, Studio& studio) {
  std::vector<PixelBox> relit;
  for (const Block& block : blocks_) {
    if (std::ranges::none_of(block.tiles, [&](std::size_t tile) { return bool{is_stale_[tile]}; })) continue;
    PixelBox& changed = relit.emplace_back();
    for_each_tile(block, influences_, [&](std::size_t index, const Influences& near) {
      if (!is_stale_[index]) return;
      is_stale_[index] = false;
      SceneryTile& tile = tiles_[index];
      const Image* backdrop =
          tile.shows_backdrop() ? &studio.seen_in(frame.view, frame.lights, canvas) : nullptr;
      tile.light(frame.view, frame.lights.set, near, backdrop, sharp_);
      changed.extend(tile.box());
    });
  }
  return relit;
}

}  // namespace troupe
