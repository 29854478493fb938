#include "runtime/base/curves.h"
#include "runtime/mesh/model.h"
#include "tests/player/render/set_view.h"

namespace troupe::testing {
namespace {

/// One pixel of that colour, as a PNG file with no compression.
PictureAsset plain_picture(std::string_view rgb) {
  const auto big = [](std::uint32_t value) {
    return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                       static_cast<char>(value >> 8), static_cast<char>(value)};
  };
  const auto chunk = [&](const std::string& content) {
    std::uint32_t check = ~0U;
    for (const char byte : content) {
      check ^= static_cast<std::uint8_t>(byte);
      for (int bit = 0; bit < 8; ++bit) check = (check >> 1) ^ ((check & 1) * 0xedb88320U);
    }
    return big(static_cast<std::uint32_t>(content.size()) - 4) + content + big(~check);
  };
  const std::string row = '\0' + std::string(rgb);
  std::uint32_t sum = 1;
  std::uint32_t sums = 0;
  for (const char byte : row) sums += sum += static_cast<std::uint8_t>(byte);
  const std::string bytes = "\x89PNG\r\n\x1a\n" + chunk("IHDR" + big(1) + big(1) + big(0x08020000) + '\0') +
                            chunk(std::string("IDAT\x78\1\1\4\0\xfb\xff", 11) + row + big(sums << 16 | sum)) +
                            chunk("IEND");
  return {{}, std::make_shared<const Picture>(Picture{PictureFormat::png, bytes})};
}

/// Grey, two metres wide and one high, with its middle one metre up. Its ink is 0xc08040.
Prop board_showing(std::vector<Showing> showings, bool glows) {
  Prop board = block_prop({0, 0.5F, 0}, {2, 1, 0.05F});
  board.id = "board";
  board.page = {.middle = {0, 0.5F, 0.025F}, .size = {2, 1}, .ink{0xc08040}, .glows = glows};
  board.showings = std::move(showings);
  return board;
}

Scenery in_half_light(const Prop& prop) { return with_props({prop}, room_of({}, plain_light(0.5F, 0))); }

/// A full block, which inks the middle of a page and leaves its sides bare.
const Showing blot{.text = "█"};

TEST(Pages, AScreenShowsEachPictureFromItsTimeWithItsShapeKept) {
  SetView view(
      in_half_light(board_showing(
          {{plain_picture("\xc8\x14\x1e")}, {plain_picture("\x0a\x64\xfa"), from_seconds(2)}}, true)),
      0);
  const std::vector<std::uint8_t> first = view.draw().image.pixels;
  EXPECT_EQ(view.at({0.45F, 1, 0}), Eigen::Vector3i(200, 20, 30));
  EXPECT_NEAR(view.at({0.55F, 1, 0}).y(), 92, 3);
  EXPECT_EQ(view.draw({from_seconds(2)}).at({0, 1, 0}), Eigen::Vector3i(10, 100, 250));
  EXPECT_EQ(view.draw({from_seconds(1.99)}).image.pixels, first);
}

TEST(Pages, InkAndPicturesOnPaperAreLitAndAScreenIsNot) {
  // In a light of 0.5, the sRGB curve takes 192, 128 and 64 to 140, 92 and 44.
  const Eigen::Vector3i dimmed(140, 92, 44);
  for (const Showing& showing : {blot, Showing{plain_picture("\xc0\x80\x40")}}) {
    SetView paper(in_half_light(board_showing({showing}, false)), 0);
    EXPECT_LE((paper.draw().at({0, 1, 0}) - dimmed).cwiseAbs().maxCoeff(), 3);
    EXPECT_NEAR(paper.at({0.8F, 1, 0}).x(), 92, 3);
  }
  SetView screen(in_half_light(board_showing({blot}, true)), 0);
  EXPECT_EQ(screen.draw().at({0, 1, 0}), Eigen::Vector3i(192, 128, 64));
  EXPECT_EQ(screen.at({0.8F, 1, 0}), Eigen::Vector3i(128, 128, 128));
}

TEST(Pages, TextSwingsWithItsHingeAndIsNotSeenFromBehind) {
  Prop board = board_showing({blot}, true);
  board.hinge = {.point = {-1, 0, 0}};
  board.structure.solids[0].swings = board.page->swings = true;
  SetView view(in_half_light(board), 0);
  std::array poses = {resting_pose(board, board)};
  // Turned by 60° about its left edge, its middle is at (-0.5, -0.87).
  poses[0].swing = pi / 3;
  EXPECT_EQ(view.draw({{}, poses}).at({-0.48F, 1, -0.85F}), Eigen::Vector3i(192, 128, 64));
  poses[0] = resting_pose(board, board.position, pi, 0);
  EXPECT_NEAR(view.draw({{}, poses}).at({0, 1, 0}).x(), 92, 3);
}

TEST(Pages, TheEdgeOfALetterIsSharpNearAndFar) {
  SetView view(in_half_light(board_showing({blot}, true)), 0);
  for (const float distance : {1.2F, 4.0F, 15.0F}) {
    view.draw({}, {{0, 1, distance}, {0, 1, 0}});
    int between = 0;
    for (std::size_t at = 90 * 320 + 160; view.image.pixels.at(4 * at) > 130; ++at)
      between += view.image.pixels[4 * at] < 190 ? 1 : 0;
    EXPECT_LE(between, 2) << distance;
  }
}

TEST(Pages, ALetterThatNoFontHasIsAnError) {
  const auto scenery =
      std::make_shared<const Scenery>(with_props({board_showing({{.text = "a\n\U0010FFFD"}}, false)}));
  const auto renderer = Renderer::create({32, 18}, {.scenery = scenery});
  ASSERT_FALSE(renderer);
  EXPECT_NE(renderer.error().message.find("'board'"), std::string::npos);
  EXPECT_NE(renderer.error().message.find("U+10FFFD"), std::string::npos);
}

}  // namespace
}  // namespace troupe::testing
