#include "player/video/gif_writer.h"

#include <gmock/gmock.h>
#include <functional>
#include <random>

#include "tests/support/ffmpeg_tools.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

class Gif : public ::testing::Test {
 protected:
  Image painted(const std::function<Rgb(int, int)>& colour_at) const {
    Image image{size};
    for (int i = 0; i < size.width * size.height; ++i) {
      const Rgb colour = colour_at(i % size.width, i / size.width);
      image.pixels.insert(image.pixels.end(), {colour[0], colour[1], colour[2], 255});
    }
    return image;
  }

  Image grey(int level) const {
    const auto byte = static_cast<std::uint8_t>(level);
    return painted([&](int, int) { return Rgb{byte, byte, byte}; });
  }

  void write(const std::vector<Image>& frames, double per_second = 25, std::size_t colours = 255) const {
    const FrameRate rate(per_second);
    ColourCensus census;
    for (const Image& frame : frames) census.add(frame);
    auto file = OutputFile::create(path);
    GifWriter gif(**file, size, census.palette(colours));
    for (std::int64_t i = 0; const Image& frame : frames)
      ASSERT_TRUE(gif.add_frame(frame, rate.time_of(i++)));
    ASSERT_TRUE(gif.finish(rate.time_of(std::ssize(frames))));
    ASSERT_TRUE((*file)->commit());
  }

  std::vector<std::uint8_t> decoded() const {
    const std::string bytes =
        testing::ffmpeg(path, "-xerror -fps_mode passthrough -pix_fmt rgba -f rawvideo -");
    return {bytes.begin(), bytes.end()};
  }

  /// In hundredths of a second.
  std::string delays() const {
    return testing::output_of_tool(fmt::format(
        "ffprobe -v error -show_entries packet=duration -of csv=p=0 '{}' | xargs", path.string()));
  }

  ImageSize size{161, 91};
  testing::ScratchFolder scratch;
  Path path = scratch / "a.gif";
};

TEST_F(Gif, FewColoursComeBackExactlyHoweverTheyChange) {
  std::mt19937 random(1);
  const auto level = [&] { return static_cast<std::uint8_t>(random() % 6 * 51); };
  for (const ImageSize tried : {ImageSize{161, 91}, {1, 1}, {255, 1}, {256, 1}, {257, 3}}) {
    size = tried;
    std::vector<Image> frames = {painted([&](int, int) { return Rgb{level(), level(), level()}; })};
    std::vector<std::uint8_t> all = frames[0].pixels;
    for (const int changes : {1, 31, 3001}) {
      frames.push_back(frames.back());
      for (int i = 0; i < changes; ++i) {
        std::uint8_t& red = frames.back().pixels[random() % (frames[0].pixels.size() / 4) * 4];
        red = static_cast<std::uint8_t>((red + 51) % 306);
      }
      all.insert(all.end(), frames.back().pixels.begin(), frames.back().pixels.end());
    }
    write(frames);
    EXPECT_TRUE(decoded() == all) << size.width;
  }
}

TEST_F(Gif, AGradientHasNoBands) {
  // With 16 colours and no dither, steps would be 10 levels high.
  size = {640, 4};
  write({painted([](int x, int) { return Rgb{static_cast<std::uint8_t>(x / 4), 100, 100}; })}, 25, 16);
  const std::vector<std::uint8_t> pixels = decoded();
  for (std::size_t square = 8; square < 152; ++square) {
    double sum = 0;
    for (std::size_t i = 0; i < 16; ++i) sum += pixels.at((i / 4 * 640 + square * 4 + i % 4) * 4);
    EXPECT_NEAR(sum / 16, static_cast<double>(square), 1.5);
  }
}

TEST_F(Gif, WhatIsStillCostsNothing) {
  write({grey(50), grey(51), grey(50), grey(200), grey(200)});
  EXPECT_EQ(delays(), "12 8\n");
}

TEST_F(Gif, RoundingNeverAddsUpAndNoFrameIsTooBriefForBrowsers) {
  std::vector<Image> frames;
  frames.reserve(12);
  for (int i = 0; i < 12; ++i) frames.push_back(grey(20 * i));
  write(frames, 30);
  EXPECT_EQ(delays(), "3 4 3 3 4 3 3 4 3 3 4 3\n");
  write(frames, 100);
  EXPECT_EQ(delays(), "2 2 2 2 2 2\n");
}

TEST_F(Gif, AVeryLongStillIsSeveralFrames) {
  size = {2, 2};
  write(std::vector(700, grey(9)), 1);
  EXPECT_EQ(delays(), "60100 9900\n");
}

}  // namespace
}  // namespace troupe
