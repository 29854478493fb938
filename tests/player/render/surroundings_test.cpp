#include <gtest/gtest.h>

#include "player/render/renderer.h"
#include "player/render/view.h"
#include "runtime/mesh/model.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

const Camera stalls{{0, 1.2F, 4.5F}, {0, 0.85F, 0}};

class SetView {
 public:
  SetView(const Scenery& scenery, std::size_t actors, StageSetting setting = {}, ImageSize size = {320, 180})
      : poses_(actors) {
    setting.actors.resize(actors);
    setting.scenery = std::make_shared<const Scenery>(scenery);
    renderer_ = std::move(*Renderer::create(size, setting));
  }

  SetView& draw(const StageMoment& moment = {}, const Camera& camera = stalls) {
    renderer_->draw(camera, poses_, moment, image);
    camera_ = camera;
    return *this;
  }

  Eigen::Vector3i at(const Vector3& point) const {
    const PixelBox box = View(camera_, image.size).cover({point, point});
    const int index = 4 * ((box.top + 1) * image.size.width + box.left + 1);
    return Eigen::Matrix<std::uint8_t, 3, 1>(&image.pixels.at(static_cast<std::size_t>(index))).cast<int>();
  }

  Image image;

 private:
  std::vector<Pose> poses_;
  std::unique_ptr<Renderer> renderer_;
  Camera camera_;
};

Scenery counter_at(float z) {
  return {.props = {{.kind = PropKind::counter, .position = {0, 0, z}, .size = {1.8F, 1, 0.6F}}}};
}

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

TEST(Surroundings, FurnitureHidesWhatIsBehindItAndNoMore) {
  const Vector3 knee(0.08F, 0.5F, 0);
  const Vector3 chest(0, 1.3F, 0);
  // A picture of several tiles keeps no depth, and takes another way.
  for (const ImageSize size : {ImageSize{320, 180}, ImageSize{2100, 180}}) {
    SetView alone({}, 1, {}, size);
    SetView counter(counter_at(1), 0, {}, size);
    SetView behind(counter_at(1), 1, {}, size);
    SetView in_front(counter_at(-1), 1, {}, size);
    EXPECT_EQ(behind.draw().at(knee), counter.draw().at(knee));
    EXPECT_EQ(behind.at(chest), alone.draw().at(chest));
    EXPECT_EQ(in_front.draw().at(knee), alone.at(knee));
    // The shadow round the feet does not show through either.
    for (int step = -6; step < 10; ++step) {
      const Vector3 floor(0.05F * static_cast<float>(step), 0, 0);
      EXPECT_EQ(behind.at(floor), counter.at(floor));
    }
  }
}

TEST(Surroundings, ActorsAndFurnitureShadeTheFloor) {
  const Scenery bar{.set = SetKind::bar};
  const Vector3 by_the_feet(0.22F, 0, -0.25F);
  EXPECT_LT(SetView(bar, 1).draw().at(by_the_feet).sum(), SetView(bar, 0).draw().at(by_the_feet).sum() - 15);
  const Vector3 by_the_counter(0, 0, 0.32F);
  EXPECT_LT(SetView(counter_at(0), 0).draw().at(by_the_counter).sum(),
            SetView({}, 0).draw().at(by_the_counter).sum() - 40);
}

TEST(Surroundings, AWallBetweenCameraAndActorIsNotDrawn) {
  const Vector3 chest(0, 1.25F, 0);
  const Camera outside{{8, 1.25F, 2}, chest};
  EXPECT_EQ(SetView({.set = SetKind::shop}, 1).draw({}, outside).at(chest),
            SetView({}, 1).draw({}, outside).at(chest));
}

TEST(Surroundings, AScreenShowsEachPictureFromItsTimeBetweenDarkBars) {
  const Prop screen{
      .kind = PropKind::screen,
      .position = {0, 0.5F, 0},
      .size = {2, 1, 0.05F},
      .showings = {{plain_picture("\xc8\x14\x1e")}, {plain_picture("\x0a\x64\xfa"), from_seconds(2)}}};
  SetView view({.props = {screen}}, 0);
  const std::vector<std::uint8_t> first = view.draw().image.pixels;
  EXPECT_EQ(view.at({0.45F, 1, 0}), Eigen::Vector3i(200, 20, 30));
  EXPECT_LT(view.at({0.55F, 1, 0}).maxCoeff(), 60);
  EXPECT_EQ(view.draw({from_seconds(2)}).at({0, 1, 0}), Eigen::Vector3i(10, 100, 250));
  EXPECT_EQ(view.draw({from_seconds(1.99)}).image.pixels, first);
}

TEST(Surroundings, ACarriedPropIsWhereItsFrameSays) {
  SetView view({.props = {{.size = {0.3F, 0.3F, 0.3F}}}}, 0, {.carried = {true}});
  SetView empty({}, 0);
  const std::array frames = {JointFrame{{1, 1, 0}, Rotation::Identity()}};
  EXPECT_NE(view.draw({{}, frames}).at({1.08F, 1.1F, 0}), empty.draw().at({1.08F, 1.1F, 0}));
  EXPECT_EQ(view.at({0, 0.1F, 0}), empty.at({0, 0.1F, 0}));
}

TEST(Surroundings, AStoolIsNotThereBeforeItArrives) {
  SetView view({}, 0, {.stools = {{{0, 0}, 0.45F, from_seconds(2)}}});
  EXPECT_EQ(view.draw({from_seconds(2)}).image.pixels, SetView({}, 0).draw().image.pixels);
  EXPECT_EQ(view.draw({from_seconds(2.3)}).image.pixels,
            SetView({}, 0, {.stools = {{{0, 0}, 0.45F}}}).draw().image.pixels);
}

}  // namespace
}  // namespace troupe
