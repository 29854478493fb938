#include "runtime/scenery/sets.h"

#include <gtest/gtest.h>
#include <set>

#include "runtime/scenery/furniture.h"
#include "runtime/scenery/models.h"
#include "runtime/scenery/screens.h"
#include "runtime/scenery/shading.h"
#include "runtime/scenery/solid_mesh.h"
#include "runtime/scenery/survey.h"

namespace troupe {
namespace {

constexpr auto all_sets = all_values<SetKind, set_names.size()>();

/// To the nearest obstacle that does not bear the name `except`.
float room_at(std::span<const Obstacle> obstacles, const Vector2& spot, std::string_view except = "") {
  float room = 1e9F;
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.name != except) room = std::min(room, distance_to(obstacle, spot));
  }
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

TEST(Sets, EachHasAClearMiddleAndPlacesWithRoomToStand) {
  for (const SetKind set : all_sets) {
    const Structure structure = structure_of(set);
    EXPECT_EQ(structure.places.at(0).name, "middle");
    EXPECT_GE(room_at(structure.obstacles, {0, 0}), 2.2F) << set_names[set];
    for (int z = 0; z < 20; ++z) EXPECT_GE(room_at(structure.obstacles, {0, z}), 2) << set_names[set];
    std::set<std::string> names;
    for (const Place& place : structure.places) {
      EXPECT_TRUE(names.insert(place.name).second) << place.name;
      // A sitter's feet are about 35 cm ahead of the seat's middle.
      const Vector2 feet =
          place.stand.position + turned({0, place.seat_height ? 0.35F : 0}, place.stand.heading);
      EXPECT_GE(room_at(structure.obstacles, feet, place.seat_height ? place.name : ""), 0.25F)
          << set_names[set] << " " << place.name;
    }
  }
}

TEST(Sets, WhatStandsInTheWayIsWithinAnObstacle) {
  for (const SetKind set : all_sets) {
    const Structure structure = structure_of(set);
    for (const Solid& solid : structure.solids) {
      if (solid.wall || solid.centre.y() < 0.15F || solid.centre.y() > 1.8F) continue;
      EXPECT_LT(room_at(structure.obstacles, on_floor(solid.centre)), 0.15F)
          << set_names[set] << " " << solid.centre.transpose();
    }
  }
}

TEST(Sets, MeshesFaceOutwardAndKeepToTheirBudget) {
  for (const SetKind set : all_sets) {
    std::size_t triangles = 0;
    std::size_t inward = 0;
    for (const ShadedPart& part : shade(structure_of(set))) {
      triangles += part.mesh.triangles.size();
      for (const auto [a, b, c] : part.mesh.triangles) {
        const std::vector<Vertex>& at = part.mesh.vertices;
        const Vector3 face = (at[b].position - at[a].position).cross(at[c].position - at[a].position);
        inward += face.dot(at[a].normal + at[b].normal + at[c].normal) < -1e-7F ? 1 : 0;
      }
      EXPECT_TRUE(std::ranges::all_of(part.light, [](const Vector3& light) { return light.allFinite(); }));
    }
    RecordProperty(std::string(set_names[set]), static_cast<int>(triangles));
    EXPECT_EQ(inward, 0U) << set_names[set];
    EXPECT_LT(triangles, 150'000U) << set_names[set];
  }
}

TEST(Furniture, ShadesTheFloorUnderItAndNotAtTheRim) {
  const Mesh floor = floor_shade(structure_of(Prop{.kind = PropKind::box, .size = {0.4F, 0.4F, 0.4F}}));
  for (const Vertex& vertex : floor.vertices) {
    const float out = on_floor(vertex.position).cwiseAbs().maxCoeff();
    EXPECT_TRUE(out > 0.19F || vertex.openness < 0.5F);
    EXPECT_TRUE(out < 0.79F || vertex.openness > 0.995F);
  }
}

TEST(Screens, APictureKeepsItsShapeAndTheLatestShows) {
  const auto square = std::make_shared<const Picture>(
      Picture{PictureFormat::png, std::string(16, ' ') + std::string("\0\0\1\0\0\0\1\0", 8)});
  EXPECT_EQ(size_of(*square), (ImageSize{256, 256}));
  const Prop screen{.position = {5, 1, 0}, .size = {2, 1, 0.1F}};
  EXPECT_TRUE(corners_on(screen, *square)[0].isApprox(Vector3(4.5F, 2, 0.052F)));
  EXPECT_TRUE(corners_on(screen, *square)[3].isApprox(Vector3(5.5F, 1, 0.052F)));

  const auto other = std::make_shared<const Picture>();
  const std::vector<Showing> showings = {{{{}, other}, from_seconds(3)}, {{{}, square}, from_seconds(1)}};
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
      {{{-6, -0.1F, -6}, {6, 0, 6}}, {{-6, 2.5F, -6}, {6, 2.6F, 6}}, {{-0.5F, 0, -1}, {0.5F, 0.75F, 0}}});
  Scenery scenery;
  survey_set(model, std::array{ModelMarker{"seat_1", {3, 0.45F, 1}, {1, 0, 0}}}, scenery);
  ASSERT_EQ(scenery.obstacles.size(), 1U);
  EXPECT_LT((scenery.obstacles[0].place.position - Vector2(0, -0.5F)).norm(), 1e-4F);
  EXPECT_LT((scenery.obstacles[0].half_size - Vector2(0.5F, 0.5F)).norm(), 1e-4F);
  EXPECT_FLOAT_EQ(scenery.obstacles[0].top, 0.75F);
  ASSERT_EQ(scenery.places.size(), 2U);
  EXPECT_EQ(scenery.places[0].name, "middle");
  EXPECT_GE(room_at(scenery.obstacles, scenery.places[0].stand.position), 2.1F);
  EXPECT_EQ(scenery.places[1].seat_height, 0.45F);
  EXPECT_FLOAT_EQ(scenery.places[1].stand.heading, pi / 2);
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
