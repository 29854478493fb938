#pragma once

#include <span>
#include <string>

#include "runtime/picture/image.h"

namespace troupe {

struct Tile {
  Image image;
  std::string label;  ///< UTF-8, shown under the image, and cut short where it is too wide.
};

/// The largest picture of the sheet's own shape that fits a cell with its label. At least one pixel each way.
ImageSize contact_tile_size(ImageSize sheet, int columns, int rows);

/// Lays tiles of one size out in rows of `columns`, in reading order.
Image contact_sheet(std::span<const Tile> tiles, int columns, ImageSize sheet);

/// Of a storyboard's pictures, which have the shape of `picture` and together are as wide as it is.
ImageSize storyboard_tile_size(ImageSize picture, int columns);

/// As tall as its rows need. The first line of a label is a heading, and the rest has room for three lines.
Image storyboard_sheet(std::span<const Tile> tiles, int columns);

}  // namespace troupe
