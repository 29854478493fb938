#include "player/render/renderer.h"

#include <gtest/gtest.h>

#include "runtime/base/curves.h"
#include "runtime/camera/view.h"

namespace troupe {
namespace {

constexpr ImageSize small_picture{320, 180};

Camera wide_camera() { return {{0, 1.2F, 4.5F}, {0, 0.85F, 0}}; }

Image picture_of(const StageSetting& setting, const Camera& camera, const std::vector<Pose>& poses,
                 ImageSize size = small_picture) {
  Image image;
  (*Renderer::create(size, setting))->draw(camera, poses, image);
  return image;
}

/// The red, green and blue that are seen at a point of the world.
Eigen::Vector3i colour_at(const Image& image, const Camera& camera, const Vector3& point) {
  const PixelBox box = View(camera, image.size).cover({point, point});
  const int index = 4 * ((box.top + 1) * image.size.width + box.left + 1);
  return Eigen::Matrix<std::uint8_t, 3, 1>(&image.pixels.at(static_cast<std::size_t>(index))).cast<int>();
}

TEST(View, ProjectsAsAPinholeDoes) {
  const View view({{0, 1, 2}, {0, 1, 0}, pi / 2}, {200, 100});
  EXPECT_FLOAT_EQ(view.pixels({0, 1, 0}, 1), 25);
  EXPECT_TRUE(view.ray(150, 0).isApprox(Vector3(1, 1, -1)));
  // One metre right and up, at two metres, is pixel (125, 25): the middle of this tile.
  const Eigen::Vector4f clip = view.projection({115, 5, 135, 45}) * Eigen::Vector4f(1, 1, -2, 1);
  EXPECT_LT(clip.head<2>().norm(), 1e-4F);
  EXPECT_TRUE(view.cover({Vector3(0, 0, 3), Vector3(1, 1, 4)}).empty());
}

TEST(Renderer, DrawsEachGarmentInItsColourAtItsPlace) {
  const Appearance looks{.top = Top::sweater, .top_colour{0xc02020}, .trousers_colour{0x2020c0}};
  const Image image = picture_of({{looks}}, wide_camera(), {Pose{}});
  ASSERT_EQ(image.pixels.size(), 4U * 320 * 180);
  EXPECT_LT((colour_at(image, wide_camera(), {0, 1.1F, 0.08F}) - Eigen::Vector3i(0xc0, 0x20, 0x20)).norm(),
            30);
  EXPECT_LT(
      (colour_at(image, wide_camera(), {0.085F, 0.6F, 0.06F}) - Eigen::Vector3i(0x20, 0x20, 0xc0)).norm(),
      30);
}

TEST(Renderer, ActorsAndStoolsShadeTheFloorOnlyNearThem) {
  const Image empty = picture_of({}, wide_camera(), {});
  const Image full = picture_of({{Appearance{}}, {{{-1, 0}, 0.45F}}}, wide_camera(), {Pose{}});
  const auto darkening = [&](const Vector3& point) {
    return (colour_at(empty, wide_camera(), point) - colour_at(full, wide_camera(), point)).minCoeff();
  };
  EXPECT_GT(darkening({0.25F, 0, -0.25F}), 15);
  EXPECT_GT(darkening({-1, 0.43F, 0.17F}), 5);
  EXPECT_EQ(darkening({1.5F, 0, 0}), 0);
}

TEST(Renderer, APictureDependsOnNothingDrawnBefore) {
  const StageSetting setting{{Appearance{}}};
  const auto renderer = Renderer::create(small_picture, setting);
  ASSERT_TRUE(renderer) << renderer.error().message;
  const Image fresh = picture_of(setting, wide_camera(), {Pose{}});
  Pose other;
  other.body[Bap::l_shoulder_abduct] = 1.5F;
  Image image;
  (*renderer)->draw({{0.3F, 1.6F, 0.8F}, {0, 1.55F, 0}}, std::array{other}, image);
  (*renderer)->draw(wide_camera(), std::array{other}, image);
  EXPECT_FALSE(image.pixels == fresh.pixels);
  (*renderer)->draw(wide_camera(), std::array{Pose{}}, image);
  EXPECT_TRUE(image.pixels == fresh.pixels);
}

TEST(Renderer, PupilLiesOnTheLineOfSight) {
  Pose pose;
  pose.face[Fap::yaw_l_eyeball] = 30'000;
  const Vector3 centre = skeleton_of({}).centre[Joint::l_eyeball_joint];
  const Camera camera{centre + 0.5F * Vector3(std::sin(0.3F), 0, std::cos(0.3F)), centre, 0.2F};
  EXPECT_LT(colour_at(picture_of({{Appearance{}}}, camera, {pose}), camera, centre).maxCoeff(), 30);
}

TEST(Renderer, AnActorAcrossTwoTilesHasNoSeam) {
  const Camera camera{{0, 1.1F, 0.25F}, {0, 1.1F, 0}, 0.003F};
  const Image image = picture_of({{Appearance{.top = Top::sweater}}}, camera, {Pose{}}, {2200, 16});
  for (std::size_t i = 4; i < std::size_t{4} * 2200; ++i)
    ASSERT_NEAR(image.pixels[i], image.pixels[i - 4], 3) << i / 4;
}

TEST(Renderer, ActorsOutOfSightLeaveThePictureEmpty) {
  const Image empty = picture_of({}, wide_camera(), {});
  for (const Bap way : {Bap::root_lateral, Bap::root_vertical, Bap::root_frontal}) {
    Pose away;
    away.body[way] = 9000;
    EXPECT_TRUE(picture_of({{Appearance{}}}, wide_camera(), {away}).pixels == empty.pixels);
  }
}

TEST(Renderer, NoOpenGlIsTheMachinesFault) {
  // The drivers are chosen once in a process, so this needs a fresh one.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto without_drivers = [] {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", 1);
    const auto renderer = Renderer::create(small_picture, {});
    if (!renderer) std::fputs(renderer.error().message.c_str(), stderr);
    std::exit(renderer ? 0 : static_cast<int>(renderer.error().fault));
  };
  EXPECT_EXIT(without_drivers(), ::testing::ExitedWithCode(3), "^cannot draw.*no OpenGL 3.3");
}

}  // namespace
}  // namespace troupe
