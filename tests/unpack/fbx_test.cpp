#include "compiler/source/printing.h"
#include "runtime/formats/program_file.h"
#include "runtime/program/scenery.h"
#include "tests/staging/staging.h"
#include "tests/unpack/model_files.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string pivots_fbx() { return bytes_at("tests/fuzz/seeds/pivots.fbx"); }

Vector3 place_among(const GltfFile& file, const NodeFrames& frames, const std::string& name) {
  const auto node = std::ranges::find(file.rig().nodes, name, &RigNode::name);
  return frames.at(static_cast<std::size_t>(node - file.rig().nodes.begin())).position;
}

NodeFrames last_frame_of(const GltfFile& file) {
  const RigMotion motion = *file.animation(0);
  NodeFrames frames;
  motion.frame_at(motion.frames - 1, frames);
  return frames;
}

void expect_place(const Vector3& found, const Vector3& expected) {
  EXPECT_LT((found - expected).norm(), 1e-4) << found.transpose() << " for " << expected.transpose();
}

TEST(Fbx, GivesTheBodyOfTheGltfThatItWasExportedFrom) {
  expect_same_body("tests/unpack/files/puppet.fbx", "tests/unpack/files/puppet.glb");
  expect_same_body("samples/assets/tin.fbx", "samples/assets/tin.gltf");
}

TEST(Fbx, FollowsPreRotationsAndPivotsInCentimetres) {
  const GltfFile file = *opened(pivots_fbx());
  EXPECT_THAT(file.animation_names(), ElementsAre("mixamo.com"));
  EXPECT_EQ(file.animation(0)->frames, 31U);
  expect_place(place_among(file, file.rig().rest, "Tip"), {0, 1.5F, -0.2F});
  const NodeFrames last = last_frame_of(file);
  expect_place(place_among(file, last, "mixamorig:Spine"), {0, 1.5F, 0.4F});
  expect_place(place_among(file, last, "Tip"), {0, 1.5F, 0.6F});
  expect_place(place_among(file, last, "Handle"), {0.3F, 0, -0.5F});
  const RiggedBody body = *file.body();
  const Surface& flag = body.surfaces.at(0).surface;
  EXPECT_EQ(flag.mesh.triangles.size(), 2U);
  expect_place(flag.mesh.vertices.at(2).position, {0.2F, 1.1F, 0.05F});
  EXPECT_EQ(body.shapes[flag.morphs.at(0).shape].name, "jawOpen");
  // The flag is shaded flat, so the corners that stay have shifts too, of their normals.
  const auto length = [](const VertexShift& shift) { return shift.position.norm(); };
  expect_place(std::ranges::max(flag.morphs.at(0).shifts, {}, length).position, {0, -0.03F, 0});
  EXPECT_EQ(flag.material.metalness, 0);
}

TEST(Fbx, TakesTheFilesUnitAndAxes) {
  // Inches with Z up, as 3ds Max has them.
  std::string text = with_replaced(pivots_fbx(), R"("Number", "", 1)", R"("Number", "", 2.54)");
  for (const auto& [key, from, to] :
       {std::tuple("UpAxis", "1", "2"), {"FrontAxis", "2", "1"}, {"FrontAxisSign", "1", "-1"}}) {
    const std::string opening = key + std::string(R"(", "int", "Integer", "", )");
    text.replace(text.find(opening + from) + opening.size(), 1, to);
  }
  const GltfFile file = *opened(text);
  expect_place(place_among(file, file.rig().rest, "Tip"), Vector3(0, -20, -150) * 0.0254F);
}

TEST(Fbx, AMeshDoesNotTakeTheKeysOfABoneOfItsName) {
  const GltfFile file = *opened(bytes_at("tests/unpack/files/puppet.fbx"));
  expect_place(place_among(file, last_frame_of(file), "mixamorig:LeftHand"), {0.19F, 1.4F, 0.53F});
}

TEST(Fbx, AClipPlaysWithOrWithoutASkin) {
  for (const std::string name : {"puppet_clip.fbx", "puppet.fbx"}) {
    Stage stage;
    const Performance performance =
        stage.with("a.fbx", bytes_at("tests/unpack/files/" + name)).perform(aml(body(track(clip("a.fbx")))));
    const auto arm_at = [&](double seconds) -> Vector3 {
      return (joint_at(performance, seconds, Joint::l_wrist) -
              joint_at(performance, seconds, Joint::l_shoulder))
          .normalized();
    };
    // Half-way from sideways to forward.
    EXPECT_GT(arm_at(0.5).dot(Vector3(1, 0, 1).normalized()), 0.99)
        << name << ": " << arm_at(0.5).transpose();
  }
}

TEST(Fbx, TexturesAreSoughtOnlyWithinItsFolder) {
  const std::string scene =
      R"(<Scene duration="1s"><Actor id="a"/><Prop id="p" file="in/in/a.fbx" x="3"/></Scene>)";
  const std::string picture = bytes_at("samples/assets/phone.png");
  for (const std::string place : {"pivots.fbm/cloth.png", "cloth.png", "textures/cloth.png"}) {
    Stage stage;
    const Compilation found =
        stage.with("in/in/a.fbx", pivots_fbx()).with("in/in/" + place, picture).compile(scene);
    EXPECT_EQ(diagnostics_text(found.diagnostics), "");
    EXPECT_THAT(found.inputs, ::testing::Contains(Path("in/in/" + place)));
    const Program again = *read_program(write_program(found.program.value(), ""), "", stage.files());
    const Model& model = *again.scenery->props.back().model.value().model;
    EXPECT_EQ(model.pictures[model.surfaces.at(0).material.maps[MapKind::colour].value().picture].bytes,
              picture);
    EXPECT_EQ(model.surfaces.at(0).uv_sets[0].at(1), Vector2(1, 1));
  }
  // This is where the file says that it is.
  const Compilation outside =
      Stage().with("in/in/a.fbx", pivots_fbx()).with("art/pivots.fbm/cloth.png", picture).compile(scene);
  EXPECT_TRUE(outside.program);
  EXPECT_THAT(diagnostics_text(outside.diagnostics), HasSubstr("its texture 'cloth.png' is not found"));
}

TEST(Fbx, WhatCrashesAssimpIsAnError) {
  const auto refusal = [](const std::string& from, const std::string& to) {
    return body_of(with_replaced(pivots_fbx(), from, to)).error().message;
  };
  // Assimp 5.2 overflows its stack on a bone that is its own ancestor, and fails an assertion on the next.
  EXPECT_THAT(refusal("C: \"OO\", 1, 0", "C: \"OO\", 1, 0\nC: \"OO\", 1, 3"), HasSubstr("may be damaged"));
  EXPECT_THAT(refusal("a: 0,1,2,3 ", "a: 0,1,2,9999999 "), HasSubstr("may be damaged"));
  EXPECT_THAT(refusal("Vertices: *12", "Vertices: *999999999"), HasSubstr("past the limit of 1 GiB"));
  EXPECT_THAT(refusal("FBXVersion: 7400", "FBXVersion: 6100"), HasSubstr("it is FBX 6.1"));
}

TEST(Fbx, DamageGivesAnErrorAndNoCrash) {
  for (const std::string& bytes : {bytes_at("samples/assets/tin.fbx"), pivots_fbx()}) {
    EXPECT_THAT(refusals_of_damaged(bytes, 400, 25), ::testing::Contains(HasSubstr("may be damaged")));
    EXPECT_FALSE(body_of(bytes.substr(0, bytes.size() / 2)));
  }
}

}  // namespace
}  // namespace troupe::testing
