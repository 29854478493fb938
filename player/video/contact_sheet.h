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

}  // namespace troupe
