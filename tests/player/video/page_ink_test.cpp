#include <gtest/gtest.h>

#include "player/video/lettering.h"

namespace troupe {
namespace {

constexpr ImageSize inked_page{400, 200};

/// The bounds of the ink, and how many bands of inked rows there are.
struct InkSurvey {
  explicit InkSurvey(std::string_view text, ImageSize size = inked_page) {
    const std::vector<std::uint8_t> ink = page_ink(text, 2, size);
    auto pixel = ink.begin();
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        if (*pixel++ < 64) continue;
        if (bottom < y) ++bands;
        left = std::min(left, x);
        right = std::max(right, x + 1);
        top = std::min(top, y);
        bottom = y + 1;
      }
    }
  }

  int left = 9999, right = -1, top = 9999, bottom = -1, bands = 0;
};

TEST(PageInk, TextIsCentredAndAsLargeAsFitsWithinTheMargins) {
  // The margins are 9% of 200. A capital's side bearings and the steps between sizes take a little more.
  const InkSurvey word("HHHHHH");
  EXPECT_GE(word.left, 18);
  EXPECT_LE(word.left, 34);
  EXPECT_NEAR(word.left + word.right, 400, 2);
  EXPECT_NEAR(word.top + word.bottom, 200, 2);
  EXPECT_EQ(word.bands, 1);
}

TEST(PageInk, LinesWrapAtSpacesAndKeepTheirBreaks) {
  EXPECT_EQ(InkSurvey("H H").bands, 1);
  EXPECT_EQ(InkSurvey("H\nH\nH").bands, 3);
  EXPECT_EQ(InkSurvey("HHHHHHHH HHHHHHHH").bands, 2);
}

TEST(PageInk, AnyTextKeepsWithinTheMargins) {
  for (const std::string& text :
       {std::string(900, 'W'), std::string("مرحبا بالعالم"), std::string("会议九点开始请不要迟到")}) {
    const InkSurvey survey(text);
    EXPECT_TRUE(survey.left >= 16 && survey.right <= 384 && survey.top >= 10 && survey.bottom <= 190) << text;
    EXPECT_GT(survey.right - survey.left, 150) << text;
  }
}

TEST(PageInk, TheLayoutIsTheSameAtAnySize) {
  const InkSurvey small("Sales are up by a third");
  const InkSurvey stretched("Sales are up by a third", {1600, 400});
  EXPECT_NEAR(stretched.left, 4 * small.left, 4);
  EXPECT_NEAR(stretched.bottom, 2 * small.bottom, 2);
}

TEST(PageInk, TagsAreLettersLikeAnyOthers) {
  EXPECT_GT(InkSurvey("<b></b>").right, 300);
  EXPECT_EQ(InkSurvey("").bands, 0);
}

}  // namespace
}  // namespace troupe
