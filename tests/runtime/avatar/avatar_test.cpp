#include "runtime/avatar/avatar.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/formats/program_file.h"
#include "tests/runtime/avatar/avatar_bench.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// The mean of the drawn vertices that a joint, or one that hangs from it, mostly carries.
Vector3 flesh_on(const Avatar& avatar, const Pose& pose, Joint joint) {
  PosedBody body;
  avatar.pose(pose, body);
  const auto& posed = body.surfaces;
  Eigen::Vector4f sum = Eigen::Vector4f::Zero();
  for (std::size_t surface = 0; surface < posed.size(); ++surface) {
    for (std::size_t i = 0; i < posed[surface].size(); ++i) {
      const std::size_t carrier = avatar.model.surfaces[surface].mesh.vertices[i].skin.influences[0].bone;
      const bool is_forearm_end =
          joint == Joint::r_wrist && carrier == bone_of(Side::right, TwistBone::forearm_end);
      if (is_forearm_end || (carrier < joint_count && is_within(all_joints[carrier], joint)))
        sum += posed[surface][i].position.homogeneous();
    }
  }
  return sum.hnormalized();
}

Pose arm_forward() {
  Pose pose;
  pose.body[Bap::r_shoulder_flexion] = pi / 2;
  return pose;
}

TEST(Avatars, TheSameArmGoesTheSameWayWhateverTheFile) {
  std::map<std::string, PuppetFile> files = {
      {"T pose", {}}, {"A pose", {puppet(45)}}, {"no names", {numbered(puppet())}}};
  files["VRM 1.0"] = {numbered(puppet()), {"Key 1"}};
  files["VRM 1.0"].more = vrm_table(files["VRM 1.0"], 1);
  files["VRM 0.x"] = {
      transformed(numbered(puppet()), turn_about(Vector3::UnitY(), pi)), {"Key 1"}, "", {0, 0, -1}};
  files["VRM 0.x"].more = vrm_table(files["VRM 0.x"], 0);
  for (auto& [what, file] : files) {
    const Program program = program_with(file.glb());
    const Avatar& avatar = avatar_in(program);
    // The shoulder is 0.18 m to the right and 1.4 m up, and the arm is 0.55 m long.
    EXPECT_LT((flesh_on(avatar, arm_forward(), Joint::r_wrist) - Vector3(-0.18F, 1.4F, 0.55F)).norm(), 0.003)
        << what;
    EXPECT_LT((flesh_on(avatar, arm_forward(), Joint::l_wrist) - Vector3(0.18F, 0.85F, 0)).norm(), 0.003)
        << what;
    EXPECT_NEAR(flesh_on(avatar, {}, Joint::skullbase).z(), 0.1 / 3, 1e-3)
        << what << ": the nose is in front";
    if (!what.starts_with("VRM")) continue;
    // The expression is half of a shape that lowers a third of the head's vertices by 1 cm.
    const Pose speaking{.face = program.library.standard_faces.visemes[Viseme::aa]};
    EXPECT_NEAR((flesh_on(avatar, speaking, Joint::skullbase) - flesh_on(avatar, {}, Joint::skullbase)).y(),
                -0.005 / 3, 1e-4)
        << what;
    EXPECT_THAT(avatar.report, ::testing::HasSubstr("Bone.011 (by VRM table)"));
  }
}

TEST(Avatars, MotionIsPlannedForTheirOwnProportions) {
  PuppetFile file{.size = 0.6F};
  file.bones = transformed(file.bones, Rotation::Identity(), 0.6F);
  const Vector3 target(-1, 0.4F, 3);
  const Performance performance(
      program_with(file.glb(), body(track(walk({{0, 2}}) + aimed("PointingAction", target)))));
  EXPECT_NEAR(height_of(performance.skeleton(0)), 0.6 * 1.75, 0.005);
  const Cue& pointing = performance.program().actors[0].cues[1];
  const Pose pose = performance.pose_at(0, time_of(pointing, Point::stroke));
  const JointFrames frames = frames_of(performance.skeleton(0), pose);
  const Vector3 shoulder = frames[Joint::r_shoulder].position;
  EXPECT_LT(angle_between(frames[Joint::r_index3].position - shoulder, target - shoulder), 3);
  EXPECT_NEAR(frames[Joint::l_ankle].position.y(), 0.06, 0.005);
}

TEST(Avatars, OneInAnotherUnitIsMadeLifeSize) {
  // Centimetres, inches, and no known unit.
  for (const auto& [size, height] : {std::pair(100.0F, 1.75), {39.37F, 1.75}, {3.0F, 1.7}}) {
    PuppetFile file{transformed(puppet(), Rotation::Identity(), size)};
    file.size = size;
    const Program program = program_with(file.glb());
    EXPECT_NEAR(height_of(avatar_in(program).model.skeleton), height, 0.005) << size;
    EXPECT_THAT(avatar_in(program).report,
                ::testing::HasSubstr(fmt::format("scaled from {:.3g}", 1.75F * size)));
  }
}

TEST(Avatars, EachVisemeDrivesItsOwnShape) {
  const std::vector<std::string> oculus = {"sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS",
                                           "nn",  "RR", "aa", "E",  "I",  "O",  "U"};
  PuppetFile file{.shapes = {"jawOpen", "mouthSmile_L", "mouthSmile_R"}};
  for (const std::string& name : oculus) file.shapes.push_back("viseme_" + name);
  const Program program = program_with(file.glb());
  for (std::size_t viseme = 1; viseme < viseme_count; ++viseme) {
    const auto weights = weights_for(program, program.library.standard_faces.visemes[viseme]);
    const auto strongest =
        std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; });
    EXPECT_EQ(strongest->first, "viseme_" + oculus[viseme]);
    EXPECT_GT(strongest->second, 0.5) << oculus[viseme];
  }
}

TEST(Avatars, ArkitShapesFollowTheParametersOnTheirOwnSide) {
  PuppetFile file{.shapes = {"blendShape1.jawOpen", "mouthPucker", "mouthSmileLeft", "mouthSmileRight",
                             "EyeBlink_L", "EyeBlink_R", "eyeLookOutLeft", "eyeLookInLeft", "hat"}};
  const Program program = program_with(file.glb());
  const VisemeShapes& visemes = program.library.standard_faces.visemes;
  for (const auto& [name, weight] : weights_for(program, {})) EXPECT_EQ(weight, 0) << name;
  EXPECT_GT(weights_for(program, visemes[Viseme::aa])["jawOpen"], 0.4);
  EXPECT_LT(weights_for(program, visemes[Viseme::pp])["jawOpen"], 0.02);
  EXPECT_GT(weights_for(program, visemes[Viseme::ou])["mouthPucker"], 0.7);
  FacePose face{};
  face[Fap::close_t_l_eyelid] = 1024;
  face[Fap::raise_r_cornerlip] = 300;
  face[Fap::stretch_r_cornerlip] = 120;
  face[Fap::yaw_l_eyeball] = 30000;
  std::vector<std::string> moved;
  for (const auto& [name, weight] : weights_for(program, face)) {
    if (weight > 0.1F) moved.push_back(name);
  }
  EXPECT_THAT(moved, ::testing::ElementsAre("eyeBlinkLeft", "eyeLookOutLeft", "mouthSmileRight"));
  EXPECT_GT(weights_for(program, face)["eyeBlinkLeft"], 0.99);
  EXPECT_THAT(avatar_in(program).report, ::testing::ContainsRegex("not used +hat"));
}

TEST(Avatars, SpeechWithNoMouthGetsOneWarningAndAJawBoneServes) {
  const std::string script =
      aml(R"(<Figure avatar="me.glb"/><FA><TTS><Text>One</Text></TTS><TTS><Text>Two</Text></TTS></FA>)");
  EXPECT_EQ(codes_of(Stage().with("me.glb", PuppetFile().glb()).compile(script)), "still-lips");
  PuppetFile file;
  file.bones.push_back({"jaw", "Jaw", 4, {0, -0.01F, 0.03F}});
  const Compilation compilation = Stage().with("me.glb", file.glb()).compile(script);
  ASSERT_EQ(codes_of(compilation), "");
  const Pose speaking{.face = compilation.program->library.standard_faces.visemes[Viseme::aa]};
  ModelPose posed;
  avatar_in(*compilation.program).articulate(speaking, posed);
  const Rotation jaw = posed.bones[index_of(Joint::temporomandibular)].rotation;
  EXPECT_LT((jaw * Vector3::UnitZ()).y(), -0.1);
}

TEST(Avatars, OneThatCannotBeUsedIsToldWhy) {
  const std::string good = PuppetFile().glb();
  const auto changed = [&](const std::string& from, const std::string& to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  PuppetFile legless;
  legless.bones.resize(13);
  const std::string fancy = R"({"asset":{"version":"2.0"},"extensionsRequired":["KHR_fancy"]})";
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"},
           {good.substr(0, 2000), "ends at byte 2000"},
           {R"({"asset":{"version":"1.0"}})", "glTF version 1.0"},
           {R"({"asset":{"version":"2.0"},"nodes":[{"children":[0]}]})", "its own ancestor"},
           {R"({"asset":{"version":"2.0"},"nodes":[{"name":"Teapot"}]})", "no skeleton of a person"},
           {fancy, "requires the extension KHR_fancy"},
           {legless.glb(), "no bone was found for leftUpperLeg"},
           {changed(R"("POSITION":1)", R"("POSITION":9)"), "'/meshes/0/primitives/0/attributes/POSITION'"},
           {changed(R"("count":21,)", R"("count":91,)"), "runs past the end of its buffer view"},
           {changed(R"("skin":0)", R"("skin":3)"), "entry 3 of a list of 1"}}) {
    const Compilation compilation =
        Stage().with("me.glb", bytes).compile(aml(R"(<Figure avatar="me.glb"/>)"));
    EXPECT_FALSE(compilation.program);
    EXPECT_THAT(diagnostics_text(compilation.diagnostics),
                ::testing::AllOf(::testing::StartsWith("me.glb: error"), ::testing::HasSubstr(message)));
  }
}

TEST(Avatars, ACompiledProgramNamesItsAvatarAndNoticesAChange) {
  Stage stage;
  stage.with("me.glb", PuppetFile().glb()).with("me.bones", "head = head");
  const std::string json =
      write_program(stage.program(aml(R"(<Figure avatar="me.glb"/>)" + body(track(wait("1"))))), ".");
  const Result<Program> read = read_program(json, ".", stage.files());
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_NEAR(leg_length(skeleton_of(read->actors[0], read->library)), 0.8, 1e-4);
  EXPECT_THAT(read_program(json, ".", stage.with("me.bones", "head = neck").files()).error().message,
              ::testing::HasSubstr("'me.bones' has changed"));
}

TEST(CorpusAvatars, EachRaisesItsRightArmNodsAndSpeaksWhereItCan) {
  if (!std::filesystem::exists(corpus_folder() / "avatars")) GTEST_SKIP() << "no corpus";
  for (const auto& [name, speaks] : {std::pair("cesiumman_blender_reexport.glb", false),
                                     {"readyplayerme_brunette_t.glb", true},
                                     {"robot_expressive.glb", false},
                                     {"valid_asian_f1.glb", true},
                                     {"vrm0_cool_loops.vrm", true},
                                     {"vrm1_debug_robot.vrm", false}}) {
    const Program program = program_with(read_file(corpus_folder() / "avatars" / name));
    const Avatar& avatar = avatar_in(program);
    const Skeleton& skeleton = avatar.model.skeleton;
    const Vector3 shoulder = skeleton.centre[Joint::r_shoulder];
    EXPECT_LT(shoulder.x(), 0) << name;
    EXPECT_LT(angle_between(flesh_on(avatar, arm_forward(), Joint::r_wrist) - shoulder, Vector3::UnitZ()), 10)
        << name;
    EXPECT_GT(skeleton.outline.toe - skeleton.centre[Joint::l_ankle].z(),
              skeleton.centre[Joint::l_ankle].z() - skeleton.outline.heel)
        << name << " faces +Z";
    Pose nodding;
    nodding.body[Bap::skullbase_tilt] = radians(-20);
    const Vector3 skull = skeleton.centre[Joint::skullbase];
    const Vector3 level = flesh_on(avatar, {}, Joint::skullbase) - skull;
    EXPECT_LT((flesh_on(avatar, nodding, Joint::skullbase) - skull -
               turn_about(Vector3::UnitX(), radians(20)) * level)
                  .norm(),
              0.2F * level.norm())
        << name;
    EXPECT_EQ(avatar.can_speak, speaks) << name;
    PosedBody shut, open;
    avatar.pose({}, shut);
    avatar.pose({.face = program.library.standard_faces.visemes[Viseme::aa]}, open);
    float moved = 0;
    for (std::size_t surface = 0; surface < shut.surfaces.size(); ++surface) {
      for (std::size_t i = 0; i < shut.surfaces[surface].size(); ++i)
        moved =
            std::max(moved, (open.surfaces[surface][i].position - shut.surfaces[surface][i].position).norm());
    }
    EXPECT_EQ(moved > 0.005F, speaks) << name << " " << moved;
  }
}

TEST(CorpusAvatars, ABoxOnLongLegsHasAHeadAsWideAsItselfAndReachesACounter) {
  const Path box = corpus_folder() / "avatars/vrm0_cool_loops.vrm";
  if (!std::filesystem::exists(box)) GTEST_SKIP() << "no corpus";
  const Program program =
      Stage()
          .with("me.vrm", read_file(box))
          .program(
              R"(<Scene><Set name="kitchen"/><Prop id="cup" kind="cup" on="counter"/><Actor id="a" avatar="me.vrm"/>)"
              R"(<Dialogue><Take by="a" prop="cup"/></Dialogue></Scene>)");
  const Outline& outline = avatar_in(program).model.skeleton.outline;
  EXPECT_NEAR(outline.head_radii.x(), outline.trunk[TrunkLevel::waist].half_width, 0.01);
}

}  // namespace
}  // namespace troupe::testing
