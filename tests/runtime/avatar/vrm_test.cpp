#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/body/clip.h"
#include "runtime/motion/follow_through.h"
#include "tests/runtime/avatar/avatar_bench.h"

namespace troupe::testing {
namespace {

/// A puppet with eyes, and a lock of hair that stands out 0.2 m behind its head. `patch` is merged into its
/// extensions.
std::string vrm_with(const std::string& patch, int version = 1) {
  PuppetFile file{.shapes = {"1", "2"}};
  file.bones.push_back({"leftEye", "eye", 4, {0.03F, 0.07F, 0.07F}});
  file.bones.push_back({"rightEye", "other eye", 4, {-0.03F, 0.07F, 0.07F}});
  file.bones.push_back({"lock", "lock", 4, {0, 0.1F, -0.1F}});
  file.bones.push_back({"tip", "tip", 23, {0, 0, -0.2F}});
  file.more = vrm_table(file, version);
  return with_json_edited(file.glb(), [&](nlohmann::json& json) {
    json["extensions"].merge_patch(nlohmann::json::parse(patch));
  });
}

/// Each is an expression's name and more of its members. All bind a target.
std::string expressions(const std::map<std::string, std::string>& presets, const std::string& more = "") {
  std::vector<std::string> members;
  members.reserve(presets.size());
  for (const auto& [name, rest] : presets)
    members.push_back(fmt::format(R"("{}":{{{}"morphTargetBinds":[{{"node":25,"index":1}}]}})", name, rest));
  return fmt::format(R"({{"VRMC_vrm":{{{}"expressions":{{"preset":{{{}}}}}}}}})", more,
                     fmt::join(members, ","));
}

std::map<std::string, float> blinking_in_joy(const std::string& happy, const std::string& blink, float joy) {
  const Program program = program_with(vrm_with(expressions({{"happy", happy}, {"blink", blink}})));
  FacePose face = program.library.standard_faces.visemes[Viseme::aa];
  add_scaled(face, program.library.standard_faces.emotions[Emotion::joy], joy);
  face[Fap::close_t_l_eyelid] = face[Fap::close_t_r_eyelid] = 1024;
  return weights_for(program, face);
}

TEST(Vrm, ExpressionsOverrideBlinksAndTheMouthAsTheySay) {
  auto free = blinking_in_joy("", "", 0.7F);
  ASSERT_THAT(free["happy"], ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(0.8)));
  ASSERT_GT(free["blink"], 0.9);
  ASSERT_GT(free["viseme_aa"], 0.5);
  auto held = blinking_in_joy(R"("overrideBlink":"block","overrideMouth":"blend",)", "", 0.7F);
  EXPECT_EQ(held["blink"], 0);
  EXPECT_NEAR(held["viseme_aa"], free["viseme_aa"] * (1 - free["happy"]), 1e-5);
  EXPECT_GT(blinking_in_joy(R"("overrideBlink":"block",)", "", 0.15F)["blink"], 0.9)
      << "a trace of joy is left out";
}

TEST(Vrm, ABinaryExpressionIsWholeOrAbsent) {
  const std::string binary = R"("isBinary":true,)";
  const std::string blends = R"("overrideBlink":"blend",)";
  EXPECT_THAT(blinking_in_joy(binary + blends, "", 0.7F),
              ::testing::IsSupersetOf({::testing::Pair("happy", 1), ::testing::Pair("blink", 0)}));
  auto faint = blinking_in_joy(binary + blends, binary, 0.4F);
  EXPECT_EQ(faint["happy"], 0);
  EXPECT_EQ(faint["blink"], 1);
  EXPECT_EQ(blinking_in_joy(blends, binary, 0.4F)["blink"], 0);
}

TEST(Vrm, EyesFollowTheirRangesByBonesOrByExpressions) {
  FacePose look{};
  look[Fap::yaw_l_eyeball] = look[Fap::yaw_r_eyeball] = radians(20) / radians_per_fap_unit;
  look[Fap::pitch_l_eyeball] = look[Fap::pitch_r_eyeball] = radians(-15) / radians_per_fap_unit;
  const auto program_for = [](std::string_view type, std::string_view outer, std::string_view inner,
                              std::string_view up) {
    return program_with(vrm_with(expressions(
        {{"lookLeft", ""}, {"lookRight", ""}, {"lookUp", ""}},
        fmt::format(
            R"("lookAt":{{"type":"{}","rangeMapHorizontalOuter":{{"inputMaxValue":40,"outputScale":{}}},)"
            R"("rangeMapHorizontalInner":{{"inputMaxValue":40,"outputScale":{}}},)"
            R"("rangeMapVerticalUp":{{"inputMaxValue":10,"outputScale":{}}}}},)",
            type, outer, inner, up))));
  };
  const auto eye_yaw = [&](const Program& program, Joint eye) {
    ModelPose posed;
    avatar_in(program).articulate({.face = look}, posed);
    const Vector3 gaze = posed.bones[index_of(eye)].rotation * Vector3::UnitZ();
    return degrees(std::atan2(gaze.x(), gaze.z()));
  };
  const Program by_shapes = program_for("expression", "1", "0.1", "0.8");
  EXPECT_NEAR(weights_for(by_shapes, look)["lookLeft"], 0.5, 1e-4);
  EXPECT_NEAR(weights_for(by_shapes, look)["lookUp"], 0.8, 1e-4);
  EXPECT_EQ(weights_for(by_shapes, look)["lookRight"], 0);
  EXPECT_EQ(eye_yaw(by_shapes, Joint::l_eyeball_joint), 0);
  const Program by_bones = program_for("bone", "12", "8", "0");
  EXPECT_NEAR(eye_yaw(by_bones, Joint::l_eyeball_joint), 6, 0.01);
  EXPECT_NEAR(eye_yaw(by_bones, Joint::r_eyeball_joint), 4, 0.01);
  EXPECT_EQ(weights_for(by_bones, look)["lookLeft"], 0);
}

TEST(Vrm, ASleeveThatAimsAtTheElbowGoesWithTheArm) {
  PuppetFile file;
  file.bones.push_back({"sleeve", "sleeve", static_cast<int>(file.node("leftShoulder")), {0.13F, 0, 0}});
  file.bones.push_back({"cuff", "cuff", 21, {0.2F, 0.05F, 0}});
  file.more = vrm_table(file, 1);
  const Program program = program_with(with_json_edited(file.glb(), [&](nlohmann::json& json) {
    json["nodes"][21]["extensions"]["VRMC_node_constraint"]["constraint"]["aim"]["source"] =
        file.node("leftLowerArm");
  }));
  // The arm hangs from (0.18, 1.4, 0), so what lay above it at rest now lies outside it.
  const std::vector<Vector3> vertices = vertices_in(avatar_in(program), {});
  Vector3 cuff = Vector3::Zero();
  for (const Vector3& corner : std::span(vertices).subspan(22UL * 12, 12)) cuff += corner / 12;
  EXPECT_LT((cuff - Vector3(0.23F, 1.2F, 0)).norm(), 0.01);
}

TEST(Vrm, WhatCannotBeShownIsNamed) {
  for (const auto& [patch, message] :
       {std::pair<std::string, std::string>(
            expressions({{"happy", R"("materialColorBinds":[{"material":0}],)"}}), "that happy would make"),
        {R"({"VRMC_springBone":{"springs":[{"joints":[{"node":23},{"node":99}]}]}})",
         "springs/0/joints/1/node"}}) {
    const Compilation compilation = compile_with(vrm_with(patch));
    EXPECT_EQ(codes_of(compilation), "avatar-content");
    EXPECT_THAT(diagnostics_text(compilation.diagnostics), ::testing::HasSubstr(message));
  }
}

/// The lock's root is at (0, 1.65, -0.1), and the corners of the blob at its tip lie evenly around that tip.
Vector3 lock_in(const Program& program, const Pose& pose, const SecondaryMotion& secondary) {
  const std::vector<Vector3> vertices = vertices_in(avatar_in(program), pose, secondary);
  Vector3 lock = Vector3::Zero();
  constexpr std::size_t blob = 12;
  for (std::size_t i = 0; i < blob; ++i) lock += (vertices[24 * blob + i] - vertices[23 * blob + i]) / blob;
  return lock;
}

Vector3 lock_at_rest(const std::string& patch, int version) {
  return lock_in(program_with(vrm_with(patch, version)), {}, {.trail = std::vector<Pose>(18)});
}

TEST(Vrm, ASpringHangsBetweenItsStiffnessAndGravityAndStopsAtACollider) {
  const auto version_1 = [](std::string_view groups) {
    return fmt::format(
        R"({{"VRMC_springBone":{{"colliders":[{{"node":4,"shape":{{"capsule":{{"offset":[-1,-0.1,-0.3],"tail":[1,-0.1,-0.3],)"
        R"("radius":0.15}}}}}}],"colliderGroups":[{{"colliders":[0]}}],"springs":[{{"colliderGroups":[{}],"joints":[)"
        R"({{"node":23,"stiffness":1,"gravityPower":1,"hitRadius":0.05}},{{"node":24}}]}}]}}}})",
        groups);
  };
  const auto version_0 = [](std::string_view groups) {
    return fmt::format(
        R"({{"VRM":{{"secondaryAnimation":{{"colliderGroups":[{{"node":4,"colliders":[{{"offset":{{"y":-0.1,"z":0.3}},)"
        R"("radius":0.15}}]}}],"boneGroups":[{{"stiffiness":1,"gravityPower":1,"gravityDir":{{"y":-1}},"hitRadius":0.05,)"
        R"("center":-1,"bones":[23],"colliderGroups":[{}]}}]}}}}}})",
        groups);
  };
  // Equal pulls backward and downward meet at 45 degrees. The collider's axis is 0.2 m under the level tip.
  const Vector3 sloping = 0.2F * Vector3(0, -1, -1).normalized();
  const Vector3 level(0, 0, -0.2F);
  EXPECT_LT((lock_at_rest(version_1(""), 1) - sloping).norm(), 0.001);
  EXPECT_LT((lock_at_rest(version_0(""), 0) - sloping).norm(), 0.001);
  EXPECT_LT((lock_at_rest(version_1("0"), 1) - level).norm(), 0.002);
  EXPECT_LT((lock_at_rest(version_0("0"), 0) - level).norm(), 0.002);
}

TEST(Vrm, SpringsLagInATurnSmoothlyAndAreTheSameWhetherPlayedOrSought) {
  const auto turning = [](std::string_view more) {
    return Performance(
        program_with(
            vrm_with(fmt::format(
                R"({{"VRMC_springBone":{{"springs":[{{{}"joints":[{{"node":23,"stiffness":0.5,"dragForce":0.4}},{{"node":24}}]}}]}}}})",
                more)),
            body(track(wait("0.5") + aimed("FacingAction", {3, 1.6F, 0}) + wait("3")))),
        {.idle = false});
  };
  const auto lock_at = [](const Performance& performance, int frame, bool swings) {
    const Time time = FrameRate(25).time_of(frame);
    const Pose pose = performance.pose_at(0, time);
    return lock_in(performance.program(), pose,
                   swings ? secondary_motion_at(performance, 0, time, pose) : SecondaryMotion());
  };
  const auto lag_at = [&](const Performance& performance, int frame) -> Vector3 {
    return lock_at(performance, frame, true) - lock_at(performance, frame, false);
  };
  const Performance played = turning("");
  std::vector<Vector3> lags;
  float fastest_swung = 0, fastest_rigid = 0;
  for (int frame = 0; frame < 110; ++frame) {
    lags.push_back(lag_at(played, frame));
    for (const bool swings : {true, false}) {
      float& fastest = swings ? fastest_swung : fastest_rigid;
      fastest =
          std::max(fastest, (lock_at(played, frame + 1, swings) - lock_at(played, frame, swings)).norm());
    }
  }
  EXPECT_LT(fastest_swung, fastest_rigid) << "a damped spring smooths the head's turn, and never jumps";
  const auto widest = std::ranges::max_element(lags, {}, [](const Vector3& lag) { return lag.norm(); });
  const int frame = static_cast<int>(widest - lags.begin());
  // In a turn to the left the back of the head goes to the right, so the lock is left behind toward +X.
  EXPECT_GT(widest->x(), 0.03);
  EXPECT_LT(lags.front().norm() + lags.back().norm(), 0.002);
  EXPECT_EQ(lag_at(turning(""), frame), *widest);
  EXPECT_LT(lag_at(turning(R"("center":4,)"), frame).norm(), 0.001);
}

TEST(Vrm, AnAnimationKeepsItsFaceAndGaze) {
  const auto compiled = [](bool moves_head) {
    PuppetFile file;
    const std::size_t times = file.add({0, 1}, "SCALAR", 1);
    const std::size_t weights = file.add({0, 0, 0, 1.5F, 0, 0}, "VEC3", 3);
    const std::size_t turns =
        file.add({0, 0, 0, 1, 0, std::sin(radians(10)), 0, std::cos(radians(10))}, "VEC4", 4);
    file.more =
        vrm_table(file, 1) +
        fmt::format(
            R"("animations":[{{"samplers":[{{"input":{0},"output":{1}}},{{"input":{0},"output":{2}}}],"channels":[)"
            R"({{"sampler":0,"target":{{"node":22,"path":"translation"}}}},{{"sampler":1,"target":{{"node":23,"path":"rotation"}}}},)"
            R"({{"sampler":1,"target":{{"node":{3},"path":"rotation"}}}}]}}],)",
            times, weights, turns, moves_head ? 4 : 23);
    return Stage()
        .with(
            "a.vrma",
            with_json_edited(
                file.glb(),
                [](nlohmann::json& json) {
                  json["nodes"].insert(json["nodes"].end(), 2, nlohmann::json::object());
                  nlohmann::json extension = nlohmann::json::parse(
                      R"({"expressions":{"preset":{"happy":{"node":22}},"custom":{"sparkle":{"node":22}}},"lookAt":{"node":23}})");
                  extension["humanoid"] = json["extensions"]["VRMC_vrm"]["humanoid"];
                  json["extensions"] = {{"VRMC_vrm_animation", extension}};
                }))
        .compile(aml(body(track(clip("a.vrma")))));
  };
  for (const bool moves_head : {true, false}) {
    const Compilation compilation = compiled(moves_head);
    ASSERT_EQ(codes_of(compilation), "clip-content") << diagnostics_text(compilation.diagnostics);
    EXPECT_THAT(compilation.diagnostics[0].message, ::testing::HasSubstr("sparkle"));
    const Library& library = compilation.program->library;
    EXPECT_EQ(library.clips[{0}].clip->body.empty(), !moves_head);
    const FacePose face =
        Performance(*compilation.program, {.idle = false}).pose_at(0, from_seconds(1.2)).face;
    ASSERT_GT(face[Fap::lift_l_cheek], 0);
    EXPECT_NEAR(face[Fap::lift_l_cheek], library.standard_faces.emotions[Emotion::joy][Fap::lift_l_cheek],
                10);
    EXPECT_NEAR(degrees(face[Fap::yaw_r_eyeball] * radians_per_fap_unit), 20, 0.5);
  }
}

}  // namespace
}  // namespace troupe::testing
