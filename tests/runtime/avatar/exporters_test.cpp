#include <fmt/format.h>
#include <gmock/gmock.h>
#include <random>

#include "compiler/source/printing.h"
#include "runtime/formats/asset_loading.h"
#include "tests/runtime/avatar/exporting.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// It bends every part of the body, and the two sides differently.
Pose contorted(bool with_fingers) {
  Pose pose;
  for (const Bap bap : all_baps) {
    const Joint joint = info_of(bap).joint;
    const bool is_vertebra = joint >= Joint::vl5 && joint < Joint::skullbase;
    const bool is_finger =
        is_within(parent_of(joint), Joint::l_wrist) || is_within(parent_of(joint), Joint::r_wrist);
    const float widest = is_vertebra ? 2.0F : is_finger && !with_fingers ? 0.0F : 35.0F;
    if (joint != Joint::root)
      pose.body[bap] = radians(widest) * (0.4F + 0.6F * std::sin(static_cast<float>(index_of(bap))));
  }
  return pose;
}

/// How far the avatar's flesh is from the good one's in that pose, or why it was refused.
Result<float> error_of(const ExportHabits& habits) {
  static const Program good = program_with(exported({}));
  const Disk disk;
  AssetLoader loader{disk, good.library.standard_faces};
  AvatarAsset asset{{"me.glb"}};
  if (!loader.load(asset, exported(habits))) return Error{loader.problems.back().message};
  // Fingers are found by their names alone.
  const bool has_fingers = asset.avatar->report.find(" 0 of 30") == std::string::npos;
  EXPECT_TRUE(has_fingers || habits.naming == Naming::none);
  const Pose pose = contorted(has_fingers);
  return widest_gap(vertices_in(*asset.avatar, pose), vertices_in(avatar_in(good), pose));
}

void expect_as_plain(const ExportHabits& habits, float within = 0.001F) {
  const Result<float> error = error_of(habits);
  ASSERT_TRUE(error) << error.error().message;
  EXPECT_LT(*error, within);
}

TEST(Exporters, AMeshThatIsCalledHeadIsNoBone) {
  expect_as_plain({.naming = Naming::rigify, .mesh_name = "head", .mesh_is_in_armature = true});
}

TEST(Exporters, DetachedForearmsAndThighsFindTheirPlaces) {
  expect_as_plain({.naming = Naming::unreal,
                   .detached = {"leftLowerArm", "rightLowerArm", "leftUpperLeg", "rightUpperLeg"}});
}

TEST(Exporters, RigifysLooseBonesNeedNoneCalledHeadAndItsControlsArePassedOver) {
  expect_as_plain({.naming = Naming::rigify, .hierarchy = Hierarchy::loose_limbs, .has_controls = true});
  expect_as_plain({.naming = Naming::rigify, .hierarchy = Hierarchy::flat});
}

TEST(Exporters, AMirroredAvatarHasItsSidesExchangedWithAWarning) {
  const Compilation compilation =
      compile_with(exported({.placing = Eigen::Affine3f(Eigen::Scaling(-1.0F, 1.0F, 1.0F))}));
  ASSERT_EQ(codes_of(compilation), "avatar-content");
  const Skeleton& skeleton = avatar_in(*compilation.program).model.skeleton;
  EXPECT_NEAR((skeleton.centre[Joint::l_metatarsal] - skeleton.centre[Joint::l_ankle]).z(), 0.12, 1e-3);
  EXPECT_THAT(avatar_in(*compilation.program).report, ::testing::ContainsRegex("leftHand +rightHand"));
}

TEST(Exporters, BonesThatMakeNoStandingPersonAreRefusedByName) {
  for (const auto& [bones, message] :
       {std::pair("head = spine", "head ('spine') is not above leftUpperArm"),
        {"leftHand = rightHand\nrightHand = rightHand", "'rightHand' cannot be both leftHand and rightHand"},
        {"jaw = head", "'head' cannot be both head and jaw"},
        {"leftLowerLeg = chest\nleftUpperLeg = leftUpperLeg", "leftLowerLeg ('chest') is not below"}}) {
    const Compilation compilation = compile_with(exported({}), bones);
    EXPECT_EQ(codes_of(compilation), "unusable-rig");
    EXPECT_THAT(diagnostics_text(compilation.diagnostics), ::testing::HasSubstr(message));
  }
  const std::string unskinned =
      with_json_edited(exported({}), [](nlohmann::json& json) { json["nodes"].back().erase("skin"); });
  EXPECT_THAT(diagnostics_text(compile_with(unskinned).diagnostics),
              ::testing::HasSubstr("not attached to its bones"));
}

ExportHabits any_habits(std::mt19937& random) {
  const auto one_of = [&]<class T>(std::initializer_list<T> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto one_in = [&](unsigned count) { return random() % count == 0; };
  const auto any_turn = [&] {
    const float any_heading = radians(static_cast<float>(random() % 360));
    const float heading = one_of({0.0F, 0.0F, pi / 2, pi, -pi / 2, any_heading});
    return turn_about(Vector3::UnitX(), one_of({0.0F, 0.0F, pi / 2, -pi / 2})) *
           turn_about(Vector3::UnitY(), heading);
  };
  ExportHabits habits{
      .naming = static_cast<Naming>(random() % 8),
      .prefix = one_of({"", "", "mixamorig:", "mixamorig1_", "Armature|", "Character1_", "Bob_"}),
      .numbers_nodes = one_in(4),
      .hierarchy = one_in(3) ? Hierarchy::whole : static_cast<Hierarchy>(random() % 7),
      .roll_seed = one_in(3) ? 0 : static_cast<unsigned>(random()),
      .has_end_bones = one_in(2),
      .has_controls = one_in(4),
      .mesh_name = one_of({"Body", "Head", "Hand.L"}),
      .mesh_is_in_armature = one_in(2)};
  while (one_in(3)) habits.detached.push_back(puppet()[random() % puppet().size()].role);
  habits.placing.scale(one_of({1.0F, 1.0F, 100.0F, 0.01F, 1000.0F, 39.37F}));
  habits.placing.translate(one_of({0.0F, 1.0F, 20.0F}) * Vector3(1, -0.9F, 0.5F));
  habits.placing.rotate(any_turn());
  habits.armature.scale(one_of({1.0F, 0.01F, 100.0F}));
  habits.armature.rotate(any_turn());
  return habits;
}

TEST(Exporters, WhateverTheyDoThePoseIsTheSameOrTheCauseIsNamed) {
  std::mt19937 random(25);
  const char* asked = std::getenv("TROUPE_EXPORT_CASES");
  const int cases = asked != nullptr ? std::stoi(asked) : 250;
  int refused = 0;
  float widest = 0;
  for (int i = 0; i < cases; ++i) {
    const ExportHabits habits = any_habits(random);
    SCOPED_TRACE(fmt::format(
        "case {}: naming {}, prefix '{}', numbered {}, hierarchy {}, detached {}, ends {}, controls {}", i,
        index_of(habits.naming), habits.prefix, habits.numbers_nodes, index_of(habits.hierarchy),
        fmt::join(habits.detached, " "), habits.has_end_bones, habits.has_controls));
    const Result<float> error = error_of(habits);
    if (error) {
      EXPECT_LT(*error, 0.02F);
      widest = std::max(widest, *error);
      continue;
    }
    ++refused;
    // Names or a whole tree are enough.
    EXPECT_TRUE(habits.naming == Naming::none &&
                (habits.hierarchy != Hierarchy::whole || !habits.detached.empty()))
        << error.error().message;
    EXPECT_THAT(error.error().message,
                ::testing::ContainsRegex(
                    "no bone was found for|no skeleton of a person|do not make a standing person|"
                    "cannot be both|in the same place"));
  }
  RecordProperty("refused", refused);
  RecordProperty("widest_millimetres", fmt::format("{:.1f}", 1000 * widest));
}

}  // namespace
}  // namespace troupe::testing
