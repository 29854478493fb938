#include <fmt/core.h>
#include <gmock/gmock.h>

#include "player/render/context.h"
#include "player/render/frame_painter.h"
#include "tests/support/panel_file.h"

// Expected colours are sRGB. A linear 0.2159 is 128.
namespace troupe::testing {
namespace {

constexpr std::array both_roles = {ModelRole::moving, ModelRole::scenery};
constexpr std::string_view unlit_grey =
    R"({"pbrMetallicRoughness": {"baseColorFactor": [0.2159, 0.2159, 0.2159, 1]}, "extensions": {"KHR_materials_unlit": {}}})";

/// White light, and the backdrop.
struct PanelLight {
  float ambient = 0;
  float key = 0;
  Vector3 to_key = Vector3::UnitZ();
  Colour background{0};
};

/// Panels seen squarely from 20 m. At the panels a pixel is 2.5 cm.
class PanelShot {
 public:
  PanelShot(const std::vector<std::pair<PanelFile, ModelRole>>& files, const PanelLight& light = {}) {
    constexpr ImageSize size{64, 64};
    const auto context = GlContext::create(Lane::first);
    const View view({{0, 1, 20}, {0, 1, 0}, 2 * std::atan(0.04F)}, size);
    const Vector3 ambient = Vector3::Constant(light.ambient), key = Vector3::Constant(light.key),
                  none = Vector3::Zero();
    Frame frame{view, Lights(Lighting{ambient, ambient, key, light.to_key}, view)};
    frame.lights.people = {ambient, ambient, key, light.to_key, none, view.to_fill, none, view.to_rim, none};
    frame.lights.background = light.background;
    Painter painter(size);
    std::deque<Model> models;
    std::deque<std::vector<PosedVertex>> places;
    for (const auto& [file, role] : files) {
      const Model& model = models.emplace_back(file.model());
      if (const Result<> loaded = painter.load(model, role); !loaded)
        throw std::runtime_error(loaded.error().message);
      Instance& instance =
          (role == ModelRole::moving ? frame.moving : frame.scenery).emplace_back(Instance{&model});
      for (const Surface& surface : model.surfaces) {
        places.emplace_back();
        for (const Vertex& vertex : surface.mesh.vertices)
          places.back().push_back({vertex.position, vertex.normal});
        instance.surfaces.emplace_back(instance.surfaces.size(), places.back());
      }
    }
    FramePainter(painter, *Canvas::create(size, true), *Studio::create(), true)
        .draw(std::move(frame), image_);
  }

  /// In metres from the middle of the panels.
  Eigen::Vector3i at(float right, float up = 0) const {
    const auto pixel = static_cast<std::size_t>(64 * std::floor(32 - 40 * up) + std::floor(32 + 40 * right));
    return Eigen::Matrix<std::uint8_t, 3, 1>(&image_.pixels.at(4 * pixel)).cast<int>();
  }

 private:
  Image image_;
};

MATCHER_P3(is_colour, red, green, blue, "") {
  return (arg - Eigen::Vector3i(red, green, blue)).cwiseAbs().maxCoeff() <= 2;
}

PanelFile panel_of(std::string_view material, float z = 0, const Vector3& normal = Vector3::UnitZ()) {
  PanelFile file;
  file.add_panel(material, z, normal);
  return file;
}

std::string half_clear(std::string_view colour, std::string_view extension = R"("KHR_materials_unlit": {})") {
  return fmt::format(
      R"({{"pbrMetallicRoughness": {{"baseColorFactor": [{}, 0.5]}}, "alphaMode": "BLEND", "extensions": {{{}}}}})",
      colour, extension);
}

TEST(DrawnMaterials, VertexAlphaCutsOutAMaskedSurface) {
  PanelFile file;
  PanelFile::Json& panel = file.add_panel(unlit_grey);
  panel["attributes"]["COLOR_0"] = file.add_numbers({1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1}, 4);
  EXPECT_THAT(PanelShot({{file, ModelRole::moving}}).at(-0.1F), is_colour(128, 128, 128));
  file.json["materials"][0]["alphaMode"] = "MASK";
  for (const ModelRole role : both_roles) {
    const PanelShot shot({{file, role}});
    EXPECT_THAT(shot.at(-0.1F), is_colour(0, 0, 0));
    EXPECT_THAT(shot.at(0.1F), is_colour(128, 128, 128));
  }
}

TEST(DrawnMaterials, GlowHasItsOwnUvsAndItsStrength) {
  PanelFile file = panel_of(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
      "emissiveFactor": [0.054, 0.054, 0.054], "emissiveTexture": {"index": 1, "texCoord": 1},
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  file.add_texture({0x000000ff});
  file.add_texture({0xff0000ff, 0x00ff00ff});
  for (const ModelRole role : both_roles) {
    const PanelShot shot({{file, role}});
    EXPECT_THAT(shot.at(-0.25F), is_colour(0, 128, 0));
    EXPECT_THAT(shot.at(0.25F), is_colour(128, 0, 0));
  }
}

TEST(DrawnMaterials, BlendedSurfacesAreDrawnFromFarToNearWhateverTheirOrderOrRole) {
  // Half of the near green, and half of half of the far blue.
  const std::string green = half_clear("0, 0.2159, 0"), blue = half_clear("0, 0, 0.2159");
  for (const ModelRole role : both_roles) {
    PanelFile both = panel_of(green, 0.2F);
    both.add_panel(blue);
    EXPECT_THAT(PanelShot({{both, role}}).at(0), is_colour(0, 64, 32));
  }
  PanelFile one_mesh;
  PanelFile::Json& panel = one_mesh.add_panel(half_clear("0.2159, 0.2159, 0.2159"));
  panel = {{"material", 0}};
  panel["attributes"]["POSITION"] =
      one_mesh.add_numbers({-1, 0, 1, 1, 0, 1, 0, 2, 1, -1, 0, 0, 1, 0, 0, 0, 2, 0}, 3);
  panel["attributes"]["COLOR_0"] =
      one_mesh.add_numbers({0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
  EXPECT_THAT(PanelShot({{one_mesh, ModelRole::moving}}).at(0), is_colour(0, 64, 32));
  const auto actor_and_pane = [&](float z) {
    return PanelShot({{panel_of(unlit_grey), ModelRole::moving}, {panel_of(green, z), ModelRole::scenery}})
        .at(0);
  };
  EXPECT_THAT(actor_and_pane(0.2F), is_colour(64, 128, 64));
  EXPECT_THAT(actor_and_pane(-0.2F), is_colour(128, 128, 128));
}

TEST(DrawnMaterials, GlassShowsWhatIsBehindItInItsOwnTint) {
  // In the dark it mirrors nothing, and passes the 92% that its two faces leave.
  const auto glass = [](std::string_view colour) {
    return panel_of(
        fmt::format(
            R"({{"pbrMetallicRoughness": {{"baseColorFactor": [{}, 1], "metallicFactor": 0, "roughnessFactor": 0}},
        "extensions": {{"KHR_materials_transmission": {{"transmissionFactor": 1}}}}}})",
            colour),
        0.2F);
  };
  const PanelFile grey = panel_of(unlit_grey);
  for (const ModelRole role : both_roles) {
    EXPECT_THAT(PanelShot({{glass("1, 1, 1"), role}, {grey, role}}).at(0), is_colour(118, 118, 118));
    EXPECT_THAT(PanelShot({{glass("1, 0.2159, 0"), ModelRole::scenery}, {grey, role}}).at(0),
                is_colour(118, 59, 0));
  }
}

TEST(DrawnMaterials, ANormalMapIsLitAsASurfaceThatLeansThatWay) {
  const PanelLight light{0.1F, 0.6F, Vector3(1, 2, 2) / 3};
  // Its second UV set is mirrored, so there red leans to the left.
  PanelFile mapped = panel_of(R"({"normalTexture": {"index": 0, "texCoord": 1}})");
  mapped.add_texture({0x80cce6ff, 0xcc80e6ff});
  for (const ModelRole role : both_roles) {
    const PanelShot shot({{mapped, role}}, light);
    for (const auto& [x, normal] :
         {std::pair(-0.25F, Vector3(-0.6F, 0, 0.8F)), {0.25F, Vector3(0, 0.6F, 0.8F)}}) {
      const Eigen::Vector3i leaning = PanelShot({{panel_of("{}", 0, normal), role}}, light).at(x);
      EXPECT_THAT(shot.at(x), is_colour(leaning.x(), leaning.y(), leaning.z()));
    }
    EXPECT_GT(shot.at(0.25F).y(), shot.at(-0.25F).y());
  }
}

TEST(DrawnMaterials, OcclusionDimsOnlyTheAmbientLight) {
  PanelFile file = panel_of(R"({"occlusionTexture": {"index": 0, "strength": 0.5}})");
  file.add_texture({0xff0000ff, 0x00ffffff});
  for (const ModelRole role : both_roles) {
    const PanelShot ambient({{file, role}}, {.ambient = 0.42F});
    // At half strength it takes half of the 80% that it can. 0.6 of the light is 0.79 of the sRGB value.
    EXPECT_NEAR(ambient.at(0.25F).y(), 0.79 * ambient.at(-0.25F).y(), 3);
    const PanelShot keyed({{file, role}}, {.key = 0.42F});
    EXPECT_NEAR(keyed.at(0.25F).y(), keyed.at(-0.25F).y(), 1);
  }
}

TEST(DrawnMaterials, PolishedMetalMirrorsSkyAndFloorInItsOwnColour) {
  const auto shot_of = [](float lean, ModelRole role) {
    PanelFile file = panel_of(
        R"({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0, 1], "metallicRoughnessTexture": {"index": 0}}})",
        0, Vector3(0, std::sin(lean), std::cos(lean)));
    // Rough paint, polished metal, and rough metal.
    file.add_texture({0x00ff00ff, 0x0000ffff, 0x00ffffff});
    return PanelShot({{file, role}}, {.ambient = 0.4F});
  };
  const float sixteenth_turn = std::atan(1.0F) / 2;
  for (const ModelRole role : both_roles) {
    const PanelShot up = shot_of(sixteenth_turn, role), down = shot_of(-sixteenth_turn, role);
    // At 45 degrees the sky is 1.364 times the ambient light, and the floor 0.895. Half of each is 0.273 and
    // 0.179.
    EXPECT_NEAR(up.at(0).y(), 143, 5);
    EXPECT_NEAR(down.at(0).y(), 117, 5);
    for (const float x : {-0.4F, 0.4F}) EXPECT_EQ(up.at(x), down.at(x));
  }
  EXPECT_EQ(shot_of(0, ModelRole::moving).at(0).z(), 0);
}

PanelFile toon_of(std::string_view factors, const Vector3& normal = Vector3::UnitZ()) {
  return panel_of(fmt::format(R"({{"pbrMetallicRoughness": {{"baseColorFactor": [0.4, 0.4, 0.4, 1]}},
      "extensions": {{"KHR_materials_unlit": {{}}, "VRMC_materials_mtoon": {{{}}}}}}})",
                              factors),
                  0, normal);
}

TEST(DrawnToons, HaveALitSideAndAShadedOneAndNoVertexColours) {
  const PanelLight light{0.1F, 0.5F, Vector3::UnitX()};
  const auto seen = [&](float cosine, std::string_view shift, ModelRole role) {
    PanelFile file =
        toon_of(fmt::format(R"("shadeColorFactor": [0.2, 0, 0.4], "shadingShiftFactor": {})", shift),
                Vector3(cosine, 0, std::sqrt(1 - cosine * cosine)));
    const std::size_t black = file.add_numbers(std::vector<float>(12), 3);
    file.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = black;
    return PanelShot({{file, role}}, light).at(0);
  };
  for (const ModelRole role : both_roles) {
    // Lit, 0.4 * 0.6. In the shade, half of its colour and 0.04 from all round. Halfway at the edge's middle.
    EXPECT_THAT(seen(0.11F, "0", role), is_colour(134, 134, 134));
    EXPECT_THAT(seen(-0.11F, "0", role), is_colour(105, 56, 134));
    EXPECT_THAT(seen(-0.3F, "0.3", role), is_colour(121, 105, 134));
  }
}

TEST(DrawnToons, AddARimAndAMatcap) {
  // In the dark, at a cosine of 0.8 to the eye: (1 - 0.8 + 0.3) squared is 0.25. The normal points to the top
  // left texel.
  PanelFile file = toon_of(R"("parametricRimColorFactor": [1, 0, 0], "parametricRimFresnelPowerFactor": 2,
      "parametricRimLiftFactor": 0.3, "rimLightingMixFactor": 0, "matcapTexture": {"index": 0})",
                           Vector3(-0.36F, 0.48F, 0.8F));
  file.add_texture({0x008000ff, 0x0000ffff, 0x0000ffff, 0x0000ffff}, 2);
  EXPECT_THAT(PanelShot({{file, ModelRole::moving}}).at(0), is_colour(137, 128, 0));
}

TEST(DrawnToons, HaveAnOutlineOfTheGivenWidth) {
  // The picture is 1.6 m tall, so both are 0.2 m wide, and the map halves that.
  for (const char* width : {R"("worldCoordinates", "outlineWidthFactor": 0.2)",
                            R"("screenCoordinates", "outlineWidthFactor": 0.125)"}) {
    PanelFile file =
        toon_of(fmt::format(R"("outlineColorFactor": [0.2159, 0, 0], "outlineLightingMixFactor": 0,
        "outlineWidthMultiplyTexture": {{"index": 0}}, "outlineWidthMode": {})",
                            width));
    file.add_texture({0x008000ff});
    // It is the far side of a solid, with normals to left and right.
    const std::size_t outward = file.add_numbers({-1, 0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0}, 3);
    file.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = outward;
    file.json["nodes"][0]["rotation"] = {0, 1, 0, 0};
    for (const ModelRole role : both_roles) {
      const PanelShot shot({{file, role}});
      EXPECT_THAT(shot.at(0.59F), is_colour(128, 0, 0));
      EXPECT_THAT(shot.at(0.61F), is_colour(0, 0, 0));
    }
  }
}

TEST(DrawnToons, TheQueueAndNotTheDepthOrdersBlendedLayers) {
  const auto seen = [](std::string_view near_green, std::string_view far_blue) {
    PanelFile file =
        panel_of(half_clear("0, 0, 0.2159", fmt::format(R"("VRMC_materials_mtoon": {{{}}})", far_blue)));
    file.add_panel(half_clear("0, 0.2159, 0", fmt::format(R"("VRMC_materials_mtoon": {{{}}})", near_green)),
                   0.2F);
    return PanelShot({{file, ModelRole::moving}}, {.key = 1}).at(0);
  };
  EXPECT_THAT(seen("", ""), is_colour(0, 64, 32));
  EXPECT_THAT(seen(R"("renderQueueOffsetNumber": -2)", ""), is_colour(0, 32, 64));
  EXPECT_THAT(seen(R"("transparentWithZWrite": true, "renderQueueOffsetNumber": 9)", ""),
              is_colour(0, 64, 0));
}

}  // namespace
}  // namespace troupe::testing
