#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/avatar/shape_names.h"
#include "runtime/base/text.h"
#include "tests/runtime/avatar/avatar_bench.h"

namespace troupe::testing {
namespace {

/// How far the puppet's nose drops in that face. Each of its targets lowers it by 1 cm.
float nose_drop(const Program& program, const FacePose& face) {
  return (vertices_in(avatar_in(program), {}).back() - vertices_in(avatar_in(program), {.face = face}).back())
      .y();
}

TEST(AvatarFaces, EachMakersNamesAreKnown) {
  const std::vector<std::string_view> words = split_words(
      "V_Open viseme_aa  V_Explosive viseme_PP  B_M_P viseme_PP  W_OO viseme_U  Eye_Blink_L eyeBlinkLeft "
      "Brow_Drop_R browDownRight  Eye_R_Look_L eyeLookInRight  A25_Jaw_Open jawOpen  Mouth_Pucker_Up_L "
      "mouthPucker "
      "Genesis8_1Female__facs_bs_MouthSmileLeft_div2 mouthSmileLeft  head.eCTRLvOW viseme_O  facs_ctrl_vM "
      "viseme_PP "
      "eCTRLEyesClosedR eyeBlinkRight  head_lod0_mesh__mouth_cornerPull_right mouthSmileRight "
      "CTRL_expressions_browRaiseOuterL browOuterUpLeft  teeth_lod0_mesh__jaw_open jawOpen "
      "h_expressions.AE_AA_h viseme_aa  t_AE_AA_h viseme_aa  h_expressions.S_h viseme_SS "
      "h_expressions.RRbrowUp_h browOuterUpRight  h_expressions.LeyeClose_h eyeBlinkLeft "
      "Heavy none  Up_tg_h none  McornerPull_Mstretch_L none");
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const FaceRole* role = meaning_of(words[i]).role;
    EXPECT_EQ(role != nullptr ? role->name : "none", words[i + 1]) << words[i];
  }
}

TEST(AvatarFaces, PartsOfAShapeAddUpAndTwoWholeOnesDoNot) {
  FacePose puffed{};
  puffed[Fap::puff_l_cheek] = puffed[Fap::puff_r_cheek] = 200;
  const auto drop_with = [&](std::vector<std::string> shapes) {
    const Program program = program_with(PuppetFile{.shapes = std::move(shapes)}.glb());
    return nose_drop(program, puffed) / weights_for(program, puffed)["cheekPuff"];
  };
  EXPECT_NEAR(drop_with({"Cheek_Puff_L", "Cheek_Puff_R"}), 0.02, 1e-4);
  EXPECT_NEAR(drop_with({"Cheek_Puff_L", "Cheek_Puff_R", "cheekPuff", "A20_Cheek_Puff"}), 0.01, 1e-4);
}

TEST(AvatarFaces, AJawBoneTurnsWhereTheShapesMoveOnlyTheLips) {
  const auto jaw_turn = [](bool shapes_move_jaw, const std::vector<std::string>& shapes) {
    PuppetFile file{.shapes = shapes};
    file.bones.push_back({"jaw", "CC_Base_JawRoot", 4, {0, -0.01F, 0.03F}});
    // The jaw is given the nose's flesh, which is all that the shapes move.
    std::vector<float> joints(48 * (file.bones.size() + 2));
    for (std::size_t i = 0; i < joints.size(); i += 4)
      joints[i] = static_cast<float>(i / 48 < file.bones.size() ? i / 48 : 4);
    for (std::size_t i = joints.size() - 48; i < joints.size() && shapes_move_jaw; i += 4)
      joints[i] = static_cast<float>(file.node("jaw"));
    const std::size_t accessor = file.add(joints, "VEC4", 4);
    const Program program = program_with(with_json_edited(file.glb(), [&](nlohmann::json& json) {
      json["meshes"][0]["primitives"][0]["attributes"]["JOINTS_0"] = accessor;
    }));
    ModelPose posed;
    avatar_in(program).articulate({.face = program.library.standard_faces.visemes[Viseme::aa]}, posed);
    return degrees(
        posed.bones[index_of(Joint::temporomandibular)].rotation.angularDistance(Rotation::Identity()));
  };
  // The viseme opens the jaw by 660 units, and 1024 are 16 degrees.
  EXPECT_NEAR(jaw_turn(false, {"V_Open", "Jaw_Open"}), 10.3, 0.05);
  EXPECT_NEAR(jaw_turn(true, {"V_Open"}), 0, 0.05);
}

TEST(AvatarFaces, ABonesFileNamesAnyOtherShapes) {
  const std::string glb = PuppetFile{.shapes = {"Mund auf", "Kinn", "blink"}}.glb();
  const Compilation compilation =
      compile_with(glb, "shape aa = Mund auf\nShape viseme_aa = \"Kinn\" * 0.5\nshape blink = none\n");
  ASSERT_EQ(codes_of(compilation), "");
  const FacePose& open = compilation.program->library.standard_faces.visemes[Viseme::aa];
  const auto weights = weights_for(*compilation.program, open);
  ASSERT_THAT(weights, ::testing::ElementsAre(::testing::Pair("viseme_aa", ::testing::Gt(0.8))));
  EXPECT_NEAR(nose_drop(*compilation.program, open) / weights.at("viseme_aa"), 0.015, 1e-4);

  const std::string unnamed =
      with_json_edited(glb, [](nlohmann::json& json) { json["meshes"][0].erase("extras"); });
  EXPECT_TRUE(avatar_in(compile_with(unnamed, "shape jawOpen = mesh1/2").program.value()).can_speak);
  for (const auto& [line, message] : {std::pair("shape jawOpn = Kinn", "did you mean 'jawOpen'"),
                                      {"shape jawOpen = Mund uaf", "did you mean 'Mund auf'"},
                                      {"shape jawOpen = Kinn * half", "a weight"}}) {
    EXPECT_THAT(diagnostics_text(compile_with(glb, std::string("# Faces\n") + line).diagnostics),
                ::testing::AllOf(::testing::HasSubstr("me.bones:2:1: error"), ::testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace troupe::testing
