#include "runtime/figure/cage.h"

#include <gtest/gtest.h>

namespace troupe {
namespace {

/// From -1 to 1 along each axis.
Cage cube() {
  Cage cage;
  std::array<Loop, 2> rings;
  for (const float y : {-1.0F, 1.0F}) {
    for (const auto [x, z] : {std::array{1.0F, 1.0F}, {1.0F, -1.0F}, {-1.0F, -1.0F}, {-1.0F, 1.0F}}) {
      rings[y > 0 ? 1 : 0].push_back(
          add_vertex(cage, {{x, y, z}, {}, skin_on(y > 0 ? Joint::l_hip : Joint::l_knee)}));
    }
  }
  join_rings(cage, rings[0], rings[1]);
  close_below(cage, rings[0]);
  close_above(cage, rings[1]);
  return cage;
}

TEST(Cage, OneSubdivisionTakesACubesCornerToFiveNinths) {
  const Mesh mesh = smoothed(cube(), 1);
  EXPECT_EQ(mesh.vertices.size(), 8U + 6 + 12);
  EXPECT_EQ(mesh.triangles.size(), 48U);
  EXPECT_TRUE(mesh.vertices[4].position.isApprox(Vector3::Constant(5.0F / 9)));
  EXPECT_NEAR(mesh.vertices[4].skin.influences[0].weight, 7.0F / 9, 1e-6F);
  for (const Vertex& vertex : mesh.vertices)
    EXPECT_GT(vertex.normal.dot(vertex.position.normalized()), 0.99F);
}

TEST(Skin, MirroringExchangesSidesBothWays) {
  const Skin right = mirrored(blend(skin_on(Joint::l_elbow), skin_on(TwistBone::forearm_top), 0.25F));
  EXPECT_EQ(right.influences[0].bone, index_of(Joint::r_elbow));
  EXPECT_EQ(right.influences[1].bone, bone_of(Side::right, TwistBone::forearm_top));
  EXPECT_EQ(mirrored(right).influences[0].bone, index_of(Joint::l_elbow));
  EXPECT_EQ(mirrored(right).influences[1].bone, bone_of(Side::left, TwistBone::forearm_top));
}

TEST(Mesh, ARayMeetsTheNearSideOrNothing) {
  const Mesh mesh = smoothed(cube(), 1);
  const std::optional<Vertex> hit = cast_ray(mesh, {0, 0, 5}, -Vector3::UnitZ());
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->position.isApprox(Vector3::UnitZ()));
  EXPECT_FALSE(cast_ray(mesh, {2, 0, 5}, -Vector3::UnitZ()));
  EXPECT_FALSE(cast_ray(mesh, {0, 0, 5}, Vector3::UnitZ()));
}

}  // namespace
}  // namespace troupe
