#include "player/video/lettering.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

/// The inked pixels in each column of a label, from the first that has any to the last.
std::vector<int> column_heights(std::string_view text) {
  constexpr ImageSize size{400, 60};
  Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
  draw_label(image, {0, 0, size}, text);
  std::vector<int> heights(size.width);
  for (std::size_t pixel = 0; pixel < image.pixels.size() / 4; ++pixel)
    heights[pixel % size.width] += image.pixels[4 * pixel] > 100 ? 1 : 0;
  while (!heights.empty() && heights.back() == 0) heights.pop_back();
  heights.erase(heights.begin(), std::ranges::find_if(heights, [](int height) { return height > 0; }));
  return heights;
}

TEST(Lettering, HasFontsForArabicHebrewHindiAndChinese) {
  for (const std::string_view text : {"مرحبا", "שלום", "नमस्ते", "你好"})
    EXPECT_EQ(first_undrawable(text), std::nullopt) << text;
  EXPECT_EQ(first_undrawable("a\uFDD0"), U'\uFDD0');
}

TEST(Lettering, JoinsArabicLetters) {
  EXPECT_THAT(column_heights("سسس"),
              ::testing::AllOf(::testing::SizeIs(::testing::Gt(60)), ::testing::Each(::testing::Gt(0))));
  EXPECT_THAT(column_heights("س س"), ::testing::Contains(0));
}

TEST(Lettering, PutsAHebrewWordsFirstLetterOnTheRight) {
  // Final nun is a long upright, and yod a short one.
  const std::vector<int> heights = column_heights("ןי");
  const auto tallest = std::ranges::max_element(heights) - heights.begin();
  EXPECT_GT(tallest, std::ssize(heights) / 2);
}

TEST(Lettering, DrawsMarkupAsItIsTyped) {
  EXPECT_GT(column_heights("<b>a</b>").size(), 4 * column_heights("a").size());
}

}  // namespace
}  // namespace troupe
