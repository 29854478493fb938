#include "runtime/scenery/sets.h"

#include <gtest/gtest.h>

#include "runtime/scenery/models.h"
#include "runtime/scenery/screens.h"
#include "runtime/scenery/shading.h"
#include "runtime/scenery/solid_mesh.h"
#include "runtime/scenery/survey.h"

namespace troupe {
namespace {

/// To the nearest obstacle.
float room_at(std::span<const Obstacle> obstacles, const Vector2& spot) {
  float room = 1e9F;
  for (const Obstacle& obstacle : obstacles) room = std::min(room, distance_to(obstacle, spot));
  return room;
}

/// One surface of blocks, each given by its lowest and highest corner.
Model model_of_blocks(const std::vector<std::pair<Vector3, Vector3>>& blocks) {
  Model model{.surfaces = std::vector<Surface>(1)};
  for (const auto& [low, high] : blocks) {
    // With a wall's index, a block keeps sharp edges.
    add_solid({.centre = (low + high) / 2,
               .rotation = Rotation::Identity(),
               .half_size = (high - low) / 2,
               .wall = 0},
              100, model.surfaces[0].mesh);
  }
  return model;
}

TEST(SolidMesh, EachFormFacesOutwardAndFillsItsBox) {
  for (const SolidForm form : all_values<SolidForm, solid_form_names.size()>()) {
    const Vector3 half(0.3F, 0.05F, form == SolidForm::sheet ? 0 : 0.2F);
    Mesh mesh;
    add_solid({.form = form, .half_size = half, .rounding = 0.02F}, 0.0005F, mesh);
    Eigen::AlignedBox3f box;
    for (const auto [a, b, c] : mesh.triangles) {
      const std::vector<Vertex>& at = mesh.vertices;
      const Vector3 face = (at[b].position - at[a].position).cross(at[c].position - at[a].position);
      EXPECT_GE(face.dot(at[a].normal + at[b].normal + at[c].normal), -1e-7F) << solid_form_names[form];
      box.extend(at[a].position).extend(at[b].position).extend(at[c].position);
    }
    EXPECT_LT((box.sizes() / 2 - half).cwiseAbs().maxCoeff(), 0.003F) << solid_form_names[form];
  }
}

TEST(SolidMesh, ACupIsFinerAsAPropThanFarOffInASet) {
  const auto sides_at = [](float z) {
    const Solid cup{.form = SolidForm::drum, .centre = {0, 0, z}, .half_size = Vector3::Constant(0.04F)};
    // Each side has two triangles in the wall and two in each end.
    return parts_of({{cup}}).at(0).mesh.triangles.size() / 6;
  };
  // π √(r / 2t) sides, at tolerances of 0.1 mm and 2 mm.
  EXPECT_EQ(sides_at(0), 44U);
  EXPECT_EQ(sides_at(8), 9U);
}

TEST(Casters, WhatAddsNothingToAShadowIsLeftOut) {
  const Solid cupboard{.centre = {0, 0.5F, 0}, .half_size = Vector3::Constant(0.5F)};
  const Solid panel{.centre = {0, 0.5F, 0.5F}, .half_size = {0.4F, 0.4F, 0.005F}};
  const Solid wire{.centre = {2, 1, 0}, .half_size = {0.002F, 1, 0.002F}};
  const Solid floor{.centre = {0, -0.05F, 0}, .half_size = {5, 0.05F, 5}};
  const std::vector<Caster> casters = casters_of(Structure{{panel, wire, floor, cupboard}});
  ASSERT_EQ(casters.size(), 1U);
  EXPECT_EQ(casters[0].half_size, cupboard.half_size);
}

TEST(Casters, AModelsTableIsItsTopAndItsLegs) {
  const Model table =
      model_of_blocks({{{-1, 0.7F, -0.5F}, {1, 0.8F, 0.5F}}, {{-0.1F, 0, -0.1F}, {0.1F, 0.7F, 0.1F}}});
  const std::vector<Caster> casters = casters_of(table.surfaces);
  ASSERT_EQ(casters.size(), 2U);
  EXPECT_TRUE(casters[0].half_size.isApprox(Vector3(1, 0.05F, 0.5F), 1e-4F));
  EXPECT_TRUE(casters[1].centre.isApprox(Vector3(0, 0.35F, 0), 1e-4F));
  EXPECT_EQ(casters[1].form, CasterForm::block);
}

TEST(Casters, AShadowGrowsAsItsCasterLeavesAWallThatTheKeyComesThrough) {
  const std::array walls = {Wall(Vector3::UnitX(), 0)};
  const auto share_at = [&](float x, float key_x) {
    return key_share_of({.centre = {x, 1, 0}}, walls, Vector3(key_x, 1, 0).normalized());
  };
  EXPECT_EQ(share_at(0, -1), 0);
  EXPECT_NEAR(share_at(0.2F, -1), 0.5F, 1e-5F);
  EXPECT_EQ(share_at(0.4F, -1), 1);
  EXPECT_EQ(share_at(0, 1), 1);
}

TEST(Screens, APictureKeepsItsShapeAndTheLatestShows) {
  const auto square = std::make_shared<const Picture>(
      Picture{PictureFormat::png, std::string(16, ' ') + std::string("\0\0\1\0\0\0\1\0", 8)});
  EXPECT_EQ(size_of(*square), (ImageSize{256, 256}));
  const Page screen{.middle = {5, 1.5F, 0.05F}, .size = {2, 1}};
  EXPECT_TRUE(corners_on(screen, *square)[0].isApprox(Vector3(4.5F, 2, 0.052F)));
  EXPECT_TRUE(corners_on(screen, *square)[3].isApprox(Vector3(5.5F, 1, 0.052F)));

  const auto other = std::make_shared<const Picture>();
  const std::vector<Showing> showings = {{PictureAsset{{}, other}, from_seconds(3)},
                                         {PictureAsset{{}, square}, from_seconds(1)}};
  EXPECT_EQ(picture_at(showings, from_seconds(0.9)), nullptr);
  EXPECT_EQ(picture_at(showings, from_seconds(1)), square.get());
  EXPECT_EQ(picture_at(showings, from_seconds(3)), other.get());
}

TEST(Screens, SizesAreReadFromJpegAndWebpHeaders) {
  using namespace std::string_literals;
  EXPECT_EQ(size_of({PictureFormat::jpeg, "\xff\xd8\xff\xe0\0\4..\xff\xc2\0\x11\x08\1\x2c\2\0"s}),
            (ImageSize{512, 300}));
  EXPECT_EQ(size_of({PictureFormat::webp, "RIFF....WEBPVP8L..../\x3f\xc0\x07\0"s}), (ImageSize{64, 32}));
  EXPECT_FALSE(size_of({PictureFormat::jpeg, "\xff\xd8\xff"}));
}

TEST(Survey, WhatIsBetweenAnkleAndHeadBecomesBoxes) {
  const Model model = model_of_blocks(
      {{{-6, -0.1F, -6}, {6, 0, 6}}, {{-6, 2.5F, -6}, {6, 2.6F, 6}}, {{-0.5F, 0, -1}, {0.5F, 1.25F, 0}}});
  const Layout layout =
      survey_set(facets_of(model), std::array{ModelMarker{"seat_1", {3, 0.45F, 1}, {1, 0, 0}}}, {}).layout;
  ASSERT_EQ(layout.obstacles.size(), 1U);
  EXPECT_LT((layout.obstacles[0].place.position - Vector2(0, -0.5F)).norm(), 1e-4F);
  EXPECT_LT((layout.obstacles[0].half_size - Vector2(0.5F, 0.5F)).norm(), 1e-4F);
  EXPECT_FLOAT_EQ(layout.obstacles[0].top, 1.25F);
  ASSERT_EQ(layout.places.size(), 2U);
  EXPECT_EQ(layout.places[0].name, "middle");
  EXPECT_GE(room_at(layout.obstacles, layout.places[0].stand.position), 2.1F);
  EXPECT_EQ(layout.places[1].seat_height, 0.45F);
  EXPECT_FLOAT_EQ(layout.places[1].stand.heading, pi / 2);
}

TEST(Cutaway, OuterWallsAreSurfacesOfTheirOwnAndFurnitureIsNot) {
  const Cutaway cutaway = cutaway_of(model_of_blocks(
      {{{-3, 0, -3}, {3, 2.5F, -2.8F}}, {{-3, 0, 2.8F}, {3, 2.5F, 3}}, {{2.7F, 0, 0}, {3, 0.7F, 1}}}));
  ASSERT_EQ(cutaway.walls.size(), 3U);
  const auto hidden_from = [&](const Vector3& eye) {
    return std::ranges::count_if(cutaway.walls,
                                 [&](const auto& wall) { return wall && wall->signedDistance(eye) < 0; });
  };
  EXPECT_EQ(hidden_from({0, 1, 0}), 0);
  EXPECT_EQ(hidden_from({0, 1, 5}), 1);
  EXPECT_EQ(hidden_from({5, 1, 0}), 0);
}

}  // namespace
}  // namespace troupe
