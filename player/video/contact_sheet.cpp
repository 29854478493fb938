#include "player/video/contact_sheet.h"

#include <algorithm>
#include <cmath>

#include "player/video/graphics.h"

namespace troupe {
namespace {

struct SheetStyle {
  static constexpr std::uint8_t background = 32;
  static constexpr int gaps_across = 160;   ///< The sheet's shorter side, in gaps between tiles.
  static constexpr int labels_across = 11;  ///< A cell's width, in label heights.
  static constexpr int least_label = 14;    ///< Pixels.
  static constexpr int storyboard_gap = 8;
};

struct SheetGrid {
  SheetGrid(ImageSize sheet, int columns, int rows)
      : gap(std::max(1, std::min(sheet.width, sheet.height) / SheetStyle::gaps_across)),
        cell{(sheet.width - gap) / std::max(columns, 1), (sheet.height - gap) / std::max(rows, 1)},
        label(std::min(std::max(SheetStyle::least_label, cell.width / SheetStyle::labels_across),
                       cell.height / 3)) {}

  int gap;
  ImageSize cell;  ///< A tile, its label, and one gap each way.
  int label;       ///< Height.
};

void paste_tile(Image& sheet, const Image& tile, int left, int top) {
  const int first = std::max(0, -left);
  const int count = std::min(tile.size.width, sheet.size.width - left) - first;
  for (int y = std::max(0, -top); y < std::min(tile.size.height, sheet.size.height - top) && count > 0; ++y) {
    std::copy_n(tile.pixels.begin() + (std::ptrdiff_t{y} * tile.size.width + first) * 4, count * 4,
                sheet.pixels.begin() + (std::ptrdiff_t{top + y} * sheet.size.width + left + first) * 4);
  }
}

}  // namespace

ImageSize contact_tile_size(ImageSize sheet, int columns, int rows) {
  const SheetGrid grid(sheet, columns, rows);
  const double scale = std::min(static_cast<double>(grid.cell.width - grid.gap) / sheet.width,
                                static_cast<double>(grid.cell.height - grid.gap - grid.label) / sheet.height);
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(scale * side))); };
  return {scaled(sheet.width), scaled(sheet.height)};
}

Image contact_sheet(std::span<const Tile> tiles, int columns, ImageSize sheet) {
  const auto bytes = static_cast<std::size_t>(sheet.width) * static_cast<std::size_t>(sheet.height) * 4;
  Image image{sheet, std::vector<std::uint8_t>(bytes, SheetStyle::background)};
  columns = std::max(columns, 1);
  const SheetGrid grid(sheet, columns, (static_cast<int>(tiles.size()) + columns - 1) / columns);
  for (int index = 0; const Tile& tile : tiles) {
    const ImageSize size = tile.image.size;
    const int cell_left = grid.gap + index % columns * grid.cell.width;
    const int cell_top = grid.gap + index / columns * grid.cell.height;
    const int room = grid.cell.width - grid.gap;
    const int top = cell_top + (grid.cell.height - grid.gap - grid.label - size.height) / 2;
    paste_tile(image, tile.image, cell_left + (room - size.width) / 2, top);
    if (grid.label > 0) draw_label(image, {cell_left, top + size.height, {room, grid.label}}, tile.label);
    ++index;
  }
  return image;
}

ImageSize storyboard_tile_size(ImageSize picture, int columns) {
  const int width =
      std::max((picture.width - SheetStyle::storyboard_gap) / columns - SheetStyle::storyboard_gap, 1);
  return {width, std::max(width * picture.height / picture.width, 1)};
}

Image storyboard_sheet(std::span<const Tile> tiles, int columns) {
  constexpr int gap = SheetStyle::storyboard_gap;
  const ImageSize tile = tiles.front().image.size;
  const int line = std::max(SheetStyle::least_label, tile.width / 19);
  const ImageSize cell{tile.width + gap, tile.height + 4 * line + 2 * gap};
  Image sheet = plain_image({columns * cell.width + gap,
                             (static_cast<int>(tiles.size()) + columns - 1) / columns * cell.height + gap},
                            SheetStyle::background * 0x010101U);
  for (int index = 0; const Tile& each : tiles) {
    const int left = gap + index % columns * cell.width;
    const int top = gap + index++ / columns * cell.height;
    const std::size_t heading = std::min(each.label.find('\n'), each.label.size());
    paste_tile(sheet, each.image, left, top);
    draw_paragraph(sheet, {left, top + tile.height + gap / 2, {tile.width, line}},
                   each.label.substr(0, heading), 0.78 * line, true);
    draw_paragraph(sheet, {left, top + tile.height + gap / 2 + line, {tile.width, 3 * line}},
                   each.label.substr(std::min(heading + 1, each.label.size())), 0.78 * line, false);
  }
  return sheet;
}

}  // namespace troupe
