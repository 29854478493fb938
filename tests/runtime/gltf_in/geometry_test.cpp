#include <gmock/gmock.h>

#include "tests/support/panel_file.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

/// Twice the area, along the side from which the triangle runs anticlockwise.
Vector3 area_of(const Mesh& mesh, const Triangle& triangle) {
  const auto at = [&](std::size_t corner) { return mesh.vertices[triangle[corner]].position; };
  return (at(1) - at(0)).cross(at(2) - at(0));
}

TEST(GltfGeometry, StripsFansAndMirroredNodesAllFaceOutward) {
  PanelFile file;
  file.add_panel("{}");
  file.add_panel("{}").update({{"mode", 6}, {"indices", file.add_numbers({0, 1, 3, 2}, 1)}});
  file.add_panel("{}");
  file.json["nodes"][2]["scale"] = {-1, 1, 1};
  const Model model = file.model();
  ASSERT_EQ(model.surfaces.size(), 3);
  for (const Surface& surface : model.surfaces) {
    ASSERT_EQ(surface.mesh.triangles.size(), 2);
    for (const Triangle& triangle : surface.mesh.triangles)
      EXPECT_EQ(area_of(surface.mesh, triangle), Vector3::UnitZ());
  }
}

TEST(GltfGeometry, AMeshWithNoNormalsIsFlatAtRestAndInItsShapes) {
  PanelFile file;
  PanelFile::Json& roof = file.add_panel("{}");
  roof["attributes"].erase("NORMAL");
  // The second triangle is folded back at a right angle, and a shape unfolds it.
  roof["attributes"]["POSITION"] = file.add_numbers({-1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, -1}, 3);
  roof["targets"][0]["POSITION"] = file.add_numbers({0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1}, 3);
  file.json["meshes"][0]["extras"]["targetNames"] = {"jawOpen"};
  const RiggedBody body = file.body();
  const Surface& surface = body.surfaces.at(0).surface;
  ASSERT_EQ(surface.mesh.vertices.size(), 6);
  EXPECT_EQ(body.surfaces[0].skins.size(), 6);
  for (std::size_t i = 0; i < 6; ++i)
    EXPECT_EQ(surface.mesh.vertices[i].normal, i < 3 ? Vector3(0, 0, 1) : Vector3(1, 0, 0));
  ASSERT_EQ(surface.morphs.at(0).shifts.size(), 3);
  for (const VertexShift& shift : surface.morphs[0].shifts) EXPECT_EQ(shift.normal, Vector3(-1, 0, 1));
}

TEST(GltfGeometry, InstancesAreScaledTurnedAndMovedWithinTheirNode) {
  PanelFile file;
  file.add_panel("{}");
  const float root_half = std::sqrt(0.5F);
  PanelFile::Json& node = file.json["nodes"][0];
  node["translation"] = {10, 0, 0};
  PanelFile::Json& attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  attributes["TRANSLATION"] = file.add_numbers({0, 0, 0, 2, 0, 0, 4, 0, 0}, 3);
  attributes["ROTATION"] = file.add_numbers({0, 0, 0, 1, 0, root_half, 0, root_half, 0, 0, 0, 1}, 4);
  attributes["SCALE"] = file.add_numbers({1, 1, 1, 2, 1, 1, -1, 1, 1}, 3);
  const Mesh mesh = file.model().surfaces.at(0).mesh;
  ASSERT_EQ(mesh.triangles.size(), 6);
  // Each copy starts with the corner (-0.5, 1.5, 0).
  EXPECT_TRUE(mesh.vertices[0].position.isApprox(Vector3(9.5F, 1.5F, 0)));
  EXPECT_TRUE(mesh.vertices[4].position.isApprox(Vector3(12, 1.5F, 1)));
  EXPECT_TRUE(mesh.vertices[8].position.isApprox(Vector3(14.5F, 1.5F, 0)));
  EXPECT_TRUE(area_of(mesh, mesh.triangles[2]).isApprox(Vector3(2, 0, 0)));
  EXPECT_TRUE(area_of(mesh, mesh.triangles[4]).isApprox(Vector3(0, 0, 1)));

  attributes["SCALE"] = file.add_numbers({1, 1, 1}, 3);
  EXPECT_THAT(PanelFile::body_in(file.json.dump()).error().message,
              HasSubstr("EXT_mesh_gpu_instancing/attributes/SCALE"));
  attributes = {{"SCALE", file.json["accessors"].size()}};
  file.json["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 100'001}});
  EXPECT_THAT(PanelFile::body_in(file.json.dump()).error().message, HasSubstr("limit of 100,000 instances"));
}

TEST(GltfGeometry, AHiddenNodeHidesItsChildren) {
  PanelFile file;
  for (const float z : {1.0F, 2.0F, 3.0F}) file.add_panel("{}", z);
  file.json["nodes"][0]["children"] = {1};
  file.json["nodes"][0]["extensions"]["KHR_node_visibility"]["visible"] = false;
  const Model model = file.model();
  ASSERT_EQ(model.surfaces.size(), 1);
  EXPECT_EQ(model.surfaces[0].mesh.vertices[0].position.z(), 3);
}

TEST(GltfGeometry, ExtrasMayHoldAnything) {
  for (const char* extras :
       {R"("made by me")", "7", "[1]", R"({"targetNames": "a"})", R"({"targetNames": [3]})"}) {
    PanelFile file;
    PanelFile::Json& panel = file.add_panel("{}");
    panel["targets"][0]["POSITION"] = panel["attributes"]["NORMAL"];
    panel["extras"] = PanelFile::Json::parse(extras);
    file.json["meshes"][0]["extras"] = PanelFile::Json::parse(extras);
    EXPECT_EQ(file.body().surfaces.size(), 1) << extras;
  }
}

}  // namespace
}  // namespace troupe::testing
