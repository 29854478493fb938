#include "runtime/gltf_out/glb_writer.h"

#include <gmock/gmock.h>
#include <png.h>
#include <webp/encode.h>

#include "tests/staging/glb_file.h"
#include "tests/support/panel_file.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;
using Json = nlohmann::json;
using Floats = std::vector<float>;

/// Every joint is at (0, 1, 0), and carries one triangle. Shape `lift` raises its second corner by 2.
Model flag_model() {
  Model model;
  model.skeleton.centre.fill({0, 1, 0});
  model.modelled = bone_frames(frames_of(model.skeleton, {}));
  Surface flag{"flag"};
  for (const Vector3& corner : {Vector3(0, 1, 0), Vector3(1, 1, 0), Vector3(0, 2, 0)})
    add_vertex(flag.mesh, {corner, {Vector3::Ones()}, skin_on(Joint::root), Vector3::UnitZ()});
  flag.mesh.triangles = {{0, 1, 2}};
  flag.morphs = {{model.shapes.add({"idle"}), {{0, {1, 1, 1}}}},
                 {model.shapes.add({"lift"}), {{1, {0, 2, 0}}}}};
  model.surfaces = {flag};
  return model;
}

using Direction = std::function<void(float frame, BodyPose& body, float& lift)>;

GlbActor flag_actor(const Model& model, const Direction& direct, const std::string& name = "ana") {
  return {name, &model, [&model, direct](std::int64_t frame, ModelPose& posed) {
            Pose pose;
            posed.weights = {0, 0};
            direct(static_cast<float>(frame), pose.body, posed.weights[1]);
            posed.bones = bone_frames(frames_of(model.skeleton, pose));
          }};
}

void stand_still(float /*frame*/, BodyPose& /*body*/, float& /*lift*/) {}

std::string bytes_of(const GlbScene& scene) {
  return bytes_written([&](OutputFile& file) { return write_glb_scene(scene, file); });
}

GlbFile flag_file(double rate, std::int64_t frames, const Direction& direct,
                  const Model& model = flag_model()) {
  return GlbFile(bytes_of({"test", FrameRate(rate), frames, {flag_actor(model, direct)}}));
}

auto is_near(const Floats& values) { return Pointwise(FloatNear(1e-4F), values); }

TEST(GlbWriter, MorphsAndThenSkinsAVertex) {
  const GlbFile file = flag_file(1, 2, [](float frame, BodyPose& body, float& lift) {
    body[Bap::root_turn] = frame * pi / 2;
    body[Bap::root_lateral] = 3 * frame;
    lift = frame / 2;
  });
  EXPECT_THAT(file.posed(file.node("ana_flag"), 0)[1], is_near({1, 1, 0}));
  EXPECT_THAT(file.posed(file.node("ana_flag"), 1)[1], is_near({3, 2, -1}));
}

TEST(GlbWriter, KeepsOnlyTheShapesThatAreUsedAndOnlyWhatTheyMove) {
  const GlbFile file = flag_file(1, 2, [](float frame, BodyPose&, float& lift) { lift = frame; });
  const Json& mesh = file.mesh_of("ana_flag");
  EXPECT_EQ(mesh["extras"]["targetNames"], Json({"lift"}));
  const Json& target =
      file.json["accessors"][mesh["primitives"][0]["targets"][0]["POSITION"].get<std::size_t>()];
  EXPECT_EQ(target["sparse"]["count"], 1);
  EXPECT_EQ(target["min"], Json({0, 0, 0}));
  EXPECT_EQ(target["max"], Json({0, 2, 0}));
}

TEST(GlbWriter, NamesBonesAsHAnimDoes) {
  const GlbFile file = flag_file(25, 1, stand_still);
  EXPECT_EQ(file.json["skins"][0]["joints"].size(), 104);
  EXPECT_EQ(file.json["nodes"][file.node("ana")]["children"], Json({file.node("HumanoidRoot")}));
  EXPECT_EQ(file.json["nodes"][file.node("r_shoulder")]["children"],
            Json({file.node("r_elbow"), file.node("r_shoulder_twist1"), file.node("r_shoulder_twist2")}));
}

TEST(GlbWriter, LeavesOutWhatRestsAndWritesWhatIsHeldOnlyAtTheEnds) {
  const GlbFile file = flag_file(10, 101, [](float frame, BodyPose& body, float&) {
    body[Bap::root_frontal] = frame;
    body[Bap::l_knee_flexion] = pi / 2;
  });
  EXPECT_EQ(file.json["animations"][0]["channels"].size(), 2);
  EXPECT_EQ(file.keys(file.node("HumanoidRoot"), "translation").times.size(), 101);
  const auto [times, values] = file.keys(file.node("l_knee"), "rotation");
  EXPECT_THAT(times, ElementsAre(0, 10));
  EXPECT_THAT(values, is_near({-0.7071F, 0, 0, 0.7071F, -0.7071F, 0, 0, 0.7071F}));
}

TEST(GlbWriter, GivesAStillSceneItsLength) {
  const GlbFile file = flag_file(25, 51, stand_still);
  EXPECT_THAT(file.keys(file.node("HumanoidRoot"), "translation").times, ElementsAre(0, 2));
  EXPECT_FALSE(file.mesh_of("ana_flag").contains("weights"));
}

TEST(GlbWriter, NeverReversesATurnWhoseAngleWraps) {
  const GlbFile file = flag_file(1, 7, [](float frame, BodyPose& body, float&) {
    body[Bap::root_turn] = wrap_angle(frame * 2 * pi / 3);
  });
  const float s = 0.866025F;
  EXPECT_THAT(file.keys(file.node("HumanoidRoot"), "rotation").values,
              is_near({0, 0,  0, 1,  0, s,    0, 0.5, 0, s,   0, -0.5, 0, 0,
                       0, -1, 0, -s, 0, -0.5, 0, -s,  0, 0.5, 0, 0,    0, 1}));
}

TEST(GlbWriter, SharesMeshesAmongActorsWithOneModel) {
  const Model model = flag_model();
  const auto aside = [](float, BodyPose& body, float& lift) { body[Bap::root_lateral] = 5, lift = 1; };
  const GlbFile file(
      bytes_of({"test", {}, 2, {flag_actor(model, stand_still), flag_actor(model, aside, "ben")}}));
  EXPECT_EQ(file.json["meshes"].size(), 1);
  EXPECT_THAT(file.posed(file.node("ana_flag"), 0)[1], is_near({1, 1, 0}));
  EXPECT_THAT(file.posed(file.node("ben_flag"), 0)[1], is_near({6, 3, 0}));
}

TEST(GlbWriter, GivesAVertexItsFourHeaviestBones) {
  Model model = flag_model();
  model.surfaces[0].mesh.vertices[0].skin = {
      {{{5, 0.32F}, {6, 0.24F}, {7, 0.13F}, {8, 0.11F}, {9, 0.1F}, {10, 0.1F}}}};
  const GlbFile file = flag_file(25, 1, stand_still, model);
  const Json& attributes = file.mesh_of("ana_flag")["primitives"][0]["attributes"];
  EXPECT_THAT(file.floats(attributes["JOINTS_0"]), ElementsAre(5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(file.floats(attributes["WEIGHTS_0"]),
              is_near({0.4F, 0.3F, 0.1625F, 0.1375F, 1, 0, 0, 0, 1, 0, 0, 0}));
}

TEST(GlbWriter, IndexesAMeshOfMoreThan65535Vertices) {
  Model model = flag_model();
  Mesh& mesh = model.surfaces[0].mesh;
  mesh.vertices.resize(65536, mesh.vertices[0]);
  mesh.triangles = {{1, 2, 65535}};
  const GlbFile file = flag_file(25, 1, stand_still, model);
  const std::size_t indices = file.mesh_of("ana_flag")["primitives"][0]["indices"];
  EXPECT_EQ(file.json["accessors"][indices]["componentType"], 5125);
  EXPECT_THAT(file.floats(indices), ElementsAre(1, 2, 65535));
}

Model textured_flag(Picture picture) {
  Model model = flag_model();
  model.pictures.add({PictureFormat::png, "unused"});
  model.surfaces[0].uv_sets = {UvSet{{0, 0}, {1, 0}, {0, 1}}};
  model.surfaces[0].material.maps[MapKind::colour] = {
      model.pictures.add(std::move(picture)), {Wrap::clamp, Wrap::mirror}, false};
  return model;
}

TEST(GlbWriter, WritesAMaterialAndCopiesItsPicture) {
  Model model = textured_flag({PictureFormat::jpeg, "bytes"});
  Material& material = model.surfaces[0].material;
  material.maps[MapKind::glow] = material.maps[MapKind::colour];
  material = {.name = "silk",
              .colour = {1, 0.5F, 0},
              .alpha = 0.25F,
              .maps = material.maps,
              .glow = {0, 1, 0},
              .roughness = 0.5F,
              .metalness = 1,
              .alpha_mode = AlphaMode::mask,
              .alpha_cutoff = 0.75F,
              .double_sided = true,
              .unlit = true};
  const GlbFile file = flag_file(25, 1, stand_still, model);
  EXPECT_EQ(file.json["materials"], Json::parse(R"([{"name": "silk", "doubleSided": true,
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "baseColorTexture": {"index": 0},
                               "metallicFactor": 1, "roughnessFactor": 0.5},
      "emissiveFactor": [0, 1, 0], "emissiveTexture": {"index": 0}, "alphaMode": "MASK", "alphaCutoff": 0.75,
      "extensions": {"KHR_materials_unlit": {}}}])"));
  EXPECT_EQ(file.json["extensionsUsed"], Json({"KHR_materials_unlit"}));
  EXPECT_EQ(file.json["samplers"],
            Json::parse(R"([{"magFilter": 9728, "minFilter": 9987, "wrapS": 33071, "wrapT": 33648}])"));
  ASSERT_EQ(file.json["images"].size(), 1);
  EXPECT_EQ(file.json["images"][0]["mimeType"], "image/jpeg");
  EXPECT_EQ(file.view(file.json["images"][0]["bufferView"]), "bytes");
}

TEST(GlbWriter, KeepsEveryMapGlassAndMToonAsTheyWereRead) {
  const std::array materials = {
      R"({"name": "glass", "alphaMode": "BLEND", "emissiveFactor": [1, 0.5, 0],
      "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "metallicFactor": 0.5, "roughnessFactor": 0.25,
                               "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
      "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                     "KHR_materials_specular": {"specularColorFactor": [0.5, 0.5, 0.5]},
                     "KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": {"index": 0}}}})",
      R"({"name": "toon", "alphaMode": "BLEND",
      "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "metallicFactor": 0, "roughnessFactor": 1},
      "extensions": {"VRMC_materials_mtoon": {"specVersion": "1.0", "transparentWithZWrite": true,
        "renderQueueOffsetNumber": 3, "shadeColorFactor": [0.5, 0.25, 0], "shadingShiftFactor": -0.25,
        "shadingToonyFactor": 0.5, "giEqualizationFactor": 0.75, "matcapFactor": [0, 1, 0],
        "parametricRimColorFactor": [0, 0, 1], "parametricRimFresnelPowerFactor": 2, "parametricRimLiftFactor": 0.125,
        "rimLightingMixFactor": 0.5, "outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.0625,
        "outlineColorFactor": [1, 0, 0], "outlineLightingMixFactor": 0.25, "shadeMultiplyTexture": {"index": 0},
        "shadingShiftTexture": {"index": 0, "scale": 0.5}, "matcapTexture": {"index": 0},
        "rimMultiplyTexture": {"index": 0, "texCoord": 1}, "outlineWidthMultiplyTexture": {"index": 0}}}})"};
  PanelFile source;
  source.add_texture({0xffffffff});
  for (const char* material : materials) {
    Json& panel = source.add_panel(material);
    panel["attributes"]["COLOR_0"] = source.add_numbers({1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1}, 4);
  }
  const GlbFile file(bytes_written([&](OutputFile& output) {
    return write_glb_scene({.props = {{"panels", source.model(), [](std::int64_t) { return JointFrame(); }}}},
                           output);
  }));
  EXPECT_EQ(file.json["materials"], source.json["materials"]);
  EXPECT_EQ(file.json["extensionsUsed"].size(), 4);
  const Json& attributes = file.json["meshes"][0]["primitives"][0]["attributes"];
  EXPECT_THAT(file.floats(attributes["TEXCOORD_1"]), ElementsAre(1, 0, 1, 1, 0, 0, 0, 1));
  EXPECT_EQ(file.floats(attributes["COLOR_0"])[3], 0);
}

TEST(GlbWriter, TurnsWebpIntoPngWithTheSamePixels) {
  const std::array<std::uint8_t, 8> pixels = {255, 0, 0, 255, 10, 20, 30, 128};
  std::uint8_t* webp = nullptr;
  const std::size_t length = WebPEncodeLosslessRGBA(pixels.data(), 2, 1, 8, &webp);
  const Model model = textured_flag({PictureFormat::webp, {webp, webp + length}});
  WebPFree(webp);
  const GlbFile file = flag_file(25, 1, stand_still, model);
  EXPECT_EQ(file.json["images"][0]["mimeType"], "image/png");
  const std::string bytes = file.view(file.json["images"][0]["bufferView"]);
  png_image png{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  ASSERT_EQ(PNG_IMAGE_SIZE(png), pixels.size());
  std::array<std::uint8_t, 8> read{};
  ASSERT_TRUE(png_image_finish_read(&png, nullptr, read.data(), 0, nullptr));
  EXPECT_EQ(read, pixels);

  EXPECT_THAT(
      [] {
        flag_file(25, 1, stand_still, textured_flag({PictureFormat::webp, "RIFF"}));
      },
      ThrowsMessage<std::runtime_error>(HasSubstr("WebP texture is damaged")));
}

TEST(GlbWriter, AimsTheCameraAlongItsNegativeZ) {
  const Model model = flag_model();
  GlbScene scene{"test", FrameRate(1), 2, {flag_actor(model, stand_still)}};
  scene.camera = {2, [](std::int64_t frame) {
                    return Camera{frame == 0 ? Vector3(0, 0, 5) : Vector3(4, 3, 0), Vector3::Zero(), 0.25F};
                  }};
  const GlbFile file(bytes_of(scene));
  EXPECT_EQ(file.json["cameras"][0]["perspective"]["yfov"], 0.25);
  EXPECT_EQ(file.json["cameras"][0]["perspective"]["aspectRatio"], 2);
  EXPECT_THAT(Vector3(file.world(file.node("camera"), 0) * Vector3(1, 0, -5)), is_near({1, 0, 0}));
  EXPECT_THAT(Vector3(file.world(file.node("camera"), 1) * Vector3(1, 0, -5)), is_near({0, 0, -1}));
}

void move_everything(float frame, BodyPose& body, float& /*lift*/) {
  body.fill(std::sin(frame));
  body[Bap::root_frontal] = frame;
}

TEST(GlbWriter, WritesALongAnimationInBlocksAndAlwaysAlike) {
  const Model model = flag_model();
  const GlbScene scene{"test", FrameRate(1), 12'000, {flag_actor(model, move_everything)}};
  const std::string bytes = bytes_of(scene);
  EXPECT_GT(bytes.size(), 16 << 20);
  EXPECT_TRUE(bytes == bytes_of(scene));
  const GlbFile file(bytes);
  const auto [times, places] = file.keys(file.node("HumanoidRoot"), "translation");
  const Floats thumb = file.keys(file.node("l_thumb3"), "rotation").values;
  for (std::size_t frame = 0; frame < 12'000; ++frame) {
    ASSERT_EQ(times.at(frame), frame);
    ASSERT_EQ(places.at(3 * frame + 2), frame);
    ASSERT_NEAR(thumb.at(4 * frame + 3), std::cos(std::sin(frame) / 2), 1e-5);
  }
}

TEST(GlbWriter, RefusesAtOnceWhatTheFormatCannotHold) {
  EXPECT_THAT([] { flag_file(60, 5'000'000, move_everything); },
              ThrowsMessage<std::runtime_error>(HasSubstr("at most 4 GiB")));
  EXPECT_THAT([] { flag_file(240, 20'000'000, stand_still); },
              ThrowsMessage<std::runtime_error>(HasSubstr("cannot time so many frames")));
  EXPECT_THAT([] { flag_file(25, 0, stand_still); },
              ThrowsMessage<std::runtime_error>(HasSubstr("one frame")));
}

}  // namespace
}  // namespace troupe::testing
