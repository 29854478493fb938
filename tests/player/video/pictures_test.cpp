#include <gtest/gtest.h>
#include <algorithm>

#include "player/video/contact_sheet.h"
#include "runtime/picture/encoding.h"
#include "tests/support/ffmpeg_tools.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

/// Only the red of a tile is set, so green tells a label from a picture.
Tile red_tile(ImageSize size, std::uint8_t red, std::string label) {
  Image image{size};
  for (int i = 0; i < size.width * size.height; ++i) image.pixels.insert(image.pixels.end(), {red, 0, 0, 0});
  return {image, std::move(label)};
}

std::uint8_t channel_at(const Image& image, int x, int y, int channel) {
  return image.pixels.begin()[(std::ptrdiff_t{y} * image.size.width + x) * 4 + channel];
}

int ink_in(const Image& image, int from_x, int to_x) {
  int count = 0;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = from_x; x < to_x; ++x) count += channel_at(image, x, y, 1) > 128 ? 1 : 0;
  }
  return count;
}

Image sheet_labelled(const std::string& label) {
  const ImageSize size = contact_tile_size({}, 2, 1);
  const std::vector<Tile> tiles = {red_tile(size, 100, label), red_tile(size, 200, "")};
  return contact_sheet(tiles, 2, {});
}

TEST(Png, AnotherDecoderSeesTheSameOpaquePixels) {
  const testing::ScratchFolder scratch;
  const Image image{{1, 3}, {1, 2, 3, 0, 40, 50, 60, 7, 127, 100, 90, 255}};
  const auto path = scratch.write("a.png", encode_png(image));
  EXPECT_EQ(testing::ffprobe(path, "-show_entries stream=width,height,pix_fmt"),
            "width=1\nheight=3\npix_fmt=rgb24\n");
  EXPECT_EQ(testing::ffmpeg(path, "-f rawvideo -"), std::string({1, 2, 3, 40, 50, 60, 127, 100, 90}));
}

TEST(ContactSheet, ShowsEveryTileWholeInReadingOrder) {
  const ImageSize size = contact_tile_size({1280, 720}, 3, 2);
  EXPECT_EQ(size, (ImageSize{421, 237}));  // (1280 - 4) / 3 - 4 across, and 9/16 of that down.
  std::vector<Tile> tiles;
  for (std::uint8_t red = 1; red <= 5; ++red) tiles.push_back(red_tile(size, red, "1.5s"));
  const Image sheet = contact_sheet(tiles, 3, {1280, 720});
  std::array<int, 256> pixels_of_red{};
  for (std::size_t i = 0; i < sheet.pixels.size(); i += 4) ++pixels_of_red[sheet.pixels[i]];
  for (int i = 0; i < 5; ++i) {
    EXPECT_EQ(channel_at(sheet, 213 + i % 3 * 426, 180 + i / 3 * 360, 0), i + 1);
    EXPECT_EQ(pixels_of_red[static_cast<std::size_t>(i) + 1], 421 * 237);
  }
}

TEST(ContactSheet, DrawsAccentsAsPartOfOneLetter) {
  const int plain = ink_in(sheet_labelled("E"), 0, 640);
  const int accented = ink_in(sheet_labelled("É"), 0, 640);
  EXPECT_GT(plain, 15);
  EXPECT_GT(accented, plain);
  EXPECT_LT(accented, plain * 3 / 2);
}

TEST(ContactSheet, ALongLabelStaysInItsCell) {
  const Image sheet = sheet_labelled(std::string(500, 'W') + "\xFF");
  EXPECT_GT(ink_in(sheet, 0, 640), 1000);
  EXPECT_EQ(ink_in(sheet, 640, 1280), 0);
}

TEST(ContactSheet, FitsASheetThatIsFarTooSmall) {
  EXPECT_EQ(contact_tile_size({2, 2}, 4, 3), (ImageSize{1, 1}));
  const std::vector<Tile> tiles(12, red_tile({5, 5}, 9, "label"));
  EXPECT_EQ(contact_sheet(tiles, 4, {2, 2}).pixels.size(), 16U);
  EXPECT_EQ(contact_sheet({}, 0, {2, 2}).pixels.size(), 16U);
}

}  // namespace
}  // namespace troupe
