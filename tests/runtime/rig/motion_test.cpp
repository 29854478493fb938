#include <fmt/core.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/body/clip.h"
#include "tests/staging/puppets.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

Clip clip_in(const Compilation& compilation) {
  if (!compilation.program) throw std::runtime_error(diagnostics_text(compilation.diagnostics));
  return *compilation.program->library.clips[{0}].clip;
}

Clip clip_of(std::string bytes, const Path& name = "a.bvh") {
  return clip_in(Stage().with(name, std::move(bytes)).compile_file(name));
}

JointFrames frames_in(const Clip& clip, std::size_t frame) {
  return frames_of(skeleton_of(*appearance_from({})), {clip.body.at(frame)});
}

Vector3 bone(const JointFrames& frames, Joint end) {
  return frames[end].position - frames[parent_of(end)].position;
}

const Vector3 down(0, -1, 0);
const Vector3 ahead(0, 0, 1);

/// From a T: the left arm hangs, and the right one points ahead with its forearm raised.
PuppetPose hailing(float droop = 0) {
  if (droop == 90) return {{"rightUpperArm", {-90, 0, 0}}, {"rightLowerArm", {-90, 0, 0}}};
  return {{"leftUpperArm", {0, 0, -90}}, {"rightUpperArm", {0, 90, 0}}, {"rightLowerArm", {0, 0, -90}}};
}

void expect_hailing(const Clip& clip, const std::string& what) {
  const JointFrames frames = frames_in(clip, 0);
  EXPECT_LT(angle_between(bone(frames, Joint::l_elbow), down), 0.5) << what;
  EXPECT_LT(angle_between(bone(frames, Joint::r_elbow), ahead), 0.5) << what;
  EXPECT_LT(angle_between(bone(frames, Joint::r_wrist), -down), 0.5) << what;
  EXPECT_LT(angle_between(bone(frames, Joint::l_knee), down), 1) << what;
  EXPECT_LT(angle_between(frames[Joint::skullbase].rotation * ahead, ahead), 0.5) << what;
  EXPECT_NEAR(clip.body[0][Bap::root_vertical], 0, 1e-3) << what;
}

TEST(Retargeting, EachOrderOfChannelsPutsTheArmWhereAHandCalculationDoes) {
  // The left arm lies along +X, and turns 90° about Y and 90° about Z. Ry·Rz takes +X to +Y, and Rz·Ry to -Z.
  for (const std::string order : {"XYZ", "YXZ", "YZX", "XZY", "ZXY", "ZYX"}) {
    const Clip clip = clip_of(bvh_of(puppet(), {{{"leftUpperArm", {0, 90, 90}}}}, order));
    EXPECT_LT(angle_between(bone(frames_in(clip, 0), Joint::l_elbow),
                            order.find('Y') < order.find('Z') ? -down : -ahead),
              0.1)
        << order;
  }
}

TEST(Retargeting, BonesAreFoundUnderTheUsualNamesAndUnderNone) {
  const std::vector<std::array<std::string, 6>> schemes = {
      {"mixamorig:{Side}Arm", "mixamorig:{Side}ForeArm", "mixamorig:{Side}Hand", "{Side}UpLeg", "{Side}Leg",
       "{Side}Foot"},
      {"{s}Shldr", "{s}ForeArm", "{s}Hand", "{s}Thigh", "{s}Shin", "{s}Foot"},
      {"upperarm_{s}", "lowerarm_{s}", "hand_{s}", "thigh_{s}", "calf_{s}", "foot_{s}"},
      {"Bip01 {S} UpperArm", "Bip01 {S} Forearm", "Bip01 {S} Hand", "Bip01 {S} Thigh", "Bip01 {S} Calf",
       "Bip01 {S} Foot"},
      {"DEF-upper_arm.{S}", "DEF-forearm.{S}", "DEF-hand.{S}", "DEF-thigh.{S}", "DEF-shin.{S}",
       "DEF-foot.{S}"},
      {"{side}_shoulder", "{side}_elbow", "{side}_wrist", "{side}_hip", "{side}_knee", "{side}_ankle"}};
  for (const auto& [arm, elbow, hand, thigh, knee, foot] : schemes) {
    // Uneven arms keep the search by structure from standing in for the names.
    Puppet bones = renamed(puppet(), {{"Shoulder", "collar{S}"},
                                      {"UpperArm", arm},
                                      {"LowerArm", elbow},
                                      {"Hand", hand},
                                      {"UpperLeg", thigh},
                                      {"LowerLeg", knee},
                                      {"Foot", foot}});
    bones[8].offset *= 1.6F;
    expect_hailing(clip_of(bvh_of(bones, {hailing()})), arm);
  }
  expect_hailing(clip_of(bvh_of(numbered(puppet()), {hailing()})), "no names");
}

TEST(Retargeting, TheRestPoseAndTheUpAxisDoNotMatter) {
  expect_hailing(clip_of(bvh_of(puppet(90), {hailing(90)})), "arms down");
  // With Z up, turns about Y become turns about Z, and those about Z turns about -Y.
  const Puppet z_up = transformed(puppet(), turn_about(Vector3::UnitX(), pi / 2), 39.37F);
  PuppetPose pose = hailing();
  for (auto& [role, angles] : pose) angles = {0, -angles.z(), angles.y()};
  expect_hailing(clip_of(bvh_of(z_up, {pose})), "Z up, in inches");
  pose["hips"] = {-90, 0, 0};
  expect_hailing(clip_of(bvh_of(z_up, {pose})), "Z up at rest, and Y up in motion");

  // Every limb points up at rest, as in rigs whose joints are oriented along their bones.
  Puppet folded = puppet(-90);
  for (PuppetBone& each : folded) {
    if (each.role.ends_with("LowerLeg") || each.role.ends_with("Foot") || each.role.ends_with("Toes"))
      each.offset.y() *= -1;
  }
  PuppetPose standing;
  for (const char* role : {"leftUpperArm", "rightUpperArm", "leftUpperLeg", "rightUpperLeg"})
    standing[role] = {0, 0, 180};
  PuppetPose raised = standing;
  raised["rightUpperArm"] = {90, 0, 0};
  raised["rightLowerArm"] = {-90, 0, 0};
  Clip clip = clip_of(bvh_of(folded, {standing, raised}));
  clip.body.erase(clip.body.begin());
  expect_hailing(clip, "not human at rest");
}

TEST(Retargeting, BonesMayGetTheirLengthsFromPositionChannelsAlone) {
  std::string text = bvh_of(transformed(puppet(), Rotation::Identity(), 0), {hailing()});
  const std::string three = "CHANNELS 3";
  for (std::size_t at = text.find(three); at != std::string::npos; at = text.find(three))
    text.replace(at, three.size(), "CHANNELS 6 Xposition Yposition Zposition");
  text.erase(text.find("Time: 1\n") + 8);
  for (const PuppetBone& each : puppet()) {
    const Vector3 turn = hailing().contains(each.role) ? hailing()[each.role] : Vector3::Zero();
    text += fmt::format("{} {} {} {} {} {} ", each.offset.x(), each.offset.y(), each.offset.z(), turn.z(),
                        turn.x(), turn.y());
  }
  expect_hailing(clip_of(text), "zero offsets");
}

TEST(Retargeting, TravelIsScaledToTheActorsLegs) {
  for (const float unit : {1.0F, 100.0F, 17.0F}) {
    Stage stage;
    stage.with("a.bvh", bvh_of(transformed(puppet(), Rotation::Identity(), unit), {{}, {}, {}}, "ZXY", 1,
                               {0, 0, 0.4F * unit}));
    const Performance performance =
        stage.perform(aml(R"(<Figure age="child"/>)" + body(track(clip("a.bvh")))));
    EXPECT_NEAR(performance.place_at(0, from_seconds(2.5)).position.y(), leg_length(performance.skeleton(0)),
                1e-3)
        << unit;
  }
}

TEST(Retargeting, TheBodyTouchesTheFloorWhenTheRigNearlyDoesAndJumpsWhenItJumps) {
  // The rig rises by 3 cm in each frame. Its legs are 0.8 m long.
  const Clip clip = clip_of(bvh_of(puppet(), std::vector<PuppetPose>(9), "ZXY", 1, {0, 0.03F, 0}));
  EXPECT_NEAR(clip.body[1][Bap::root_vertical], 0, 2e-3);
  EXPECT_NEAR(clip.body[8][Bap::root_vertical], 0.24, 2e-3);
}

TEST(Retargeting, FingersArePlayedOnlyWhereTheyBend) {
  Puppet bones = puppet();
  for (const auto& [digit, z] :
       {std::pair<std::string, float>("Index", 0.02F), {"Middle", 0}, {"Ring", -0.02F}}) {
    bones.insert(bones.begin() + 9, {digit, "Left" + digit + "1", 8, {0.09F, 0, z}});
    for (PuppetBone& later : bones) later.parent += later.parent >= 9 ? 1 : 0;
  }
  EXPECT_FALSE(clip_of(bvh_of(bones, {{{"Ring", {0, 0, -7}}}})).body_mask[index_of(Bap::l_ring1_flexion)]);
  const Clip fist = clip_of(bvh_of(bones, {{{"Ring", {0, 0, -60}}}}));
  EXPECT_TRUE(fist.body_mask[index_of(Bap::l_pinky1_flexion)]);
  EXPECT_FALSE(fist.body_mask[index_of(Bap::r_ring1_flexion)]);
  for (const Bap bap : {Bap::l_ring1_flexion, Bap::l_pinky1_flexion})
    EXPECT_NEAR(degrees(fist.body[0][bap]), -60, 0.1);
}

TEST(Retargeting, ATableThatExchangesTheSidesIsRefused) {
  Stage stage;
  const std::string arms = "leftLowerArm = rightLowerArm\nrightLowerArm = leftLowerArm\n";
  const std::string legs = "leftLowerLeg = rightLowerLeg\nrightLowerLeg = leftLowerLeg\n";
  stage.with("a.bvh",
             bvh_of(renamed(puppet(), {{"Hand", "{s}1"}, {"Foot", "{s}2"}, {"Toes", "{s}3"}}), {{}}));
  EXPECT_THAT(diagnostics_text(stage.with("a.bones", arms).compile_file("a.bvh").diagnostics),
              HasSubstr("opposite sides"));
  EXPECT_THAT(diagnostics_text(stage.with("a.bones", arms + legs).compile_file("a.bvh").diagnostics),
              HasSubstr("toes point backward"));
}

TEST(Retargeting, AFullTurnIsKeptAndAWrapIsNot) {
  const auto last_heading = [](const std::vector<float>& angles, double frame_time) {
    std::vector<PuppetPose> frames;
    frames.reserve(angles.size());
    for (const float angle : angles) frames.push_back({{"hips", {0, angle, 0}}});
    return degrees(clip_of(bvh_of(puppet(), frames, "ZXY", frame_time)).body.back()[Bap::root_turn]);
  };
  EXPECT_NEAR(last_heading({0, 360}, 1), 360, 0.01);
  EXPECT_NEAR(last_heading({0, 120, -120, 0, 120}, 1), 480, 0.01);
  EXPECT_NEAR(last_heading({10, 2, 354}, 0.04), -6, 0.01);
}

TEST(Retargeting, DataBeatTheHeadersCountAndTheLastFrameIsKept) {
  const std::string text =
      bvh_of(puppet(), {{}, {{"head", {10, 0, 0}}}, {{"head", {20, 0, 0}}}, {{"head", {30, 0, 0}}}});
  for (const auto& [declared, codes] :
       {std::pair("3", "clip-frame-count"), {"5", "clip-frame-count"}, {"4", ""}}) {
    const Compilation compilation =
        Stage()
            .with("a.bvh", std::string(text).replace(text.find("Frames: 4") + 8, 1, declared) + "\r\n\r\n")
            .compile_file("a.bvh");
    EXPECT_EQ(codes_of(compilation), codes);
    EXPECT_EQ(clip_in(compilation).length, std::chrono::seconds(4));
    EXPECT_NEAR(angle_between(frames_in(clip_in(compilation), 3)[Joint::skullbase].rotation * ahead, ahead),
                30, 0.01);
  }
}

TEST(Retargeting, ALeadingReferencePoseIsNotPlayed) {
  std::vector<PuppetPose> frames(12, hailing());
  frames[0] = {};
  const Compilation compilation =
      Stage().with("a.bvh", bvh_of(puppet(), frames, "ZXY", 0.04)).compile_file("a.bvh");
  EXPECT_EQ(codes_of(compilation), "clip-content");
  EXPECT_EQ(clip_in(compilation).body.size(), 12U);
  expect_hailing(clip_in(compilation), "the first frame");
}

TEST(Retargeting, ABonesFileSettlesAnOddRig) {
  Puppet odd = numbered(puppet());
  odd[8].offset *= 1.6F;
  Stage stage;
  stage.with("a.bvh", bvh_of(odd, {hailing()}));
  const std::string refusal = diagnostics_text(stage.compile_file("a.bvh").diagnostics);
  EXPECT_THAT(refusal,
              ::testing::AllOf(HasSubstr("[unusable-rig]"), HasSubstr("Bone.007"), HasSubstr("'a.bones'")));
  const std::string table =
      "head = Bone.004\nLeftLowerArm=Bone.007\nr_elbow = \"Bone.011\"\nleftLowerLeg = Bone.014\n";
  expect_hailing(clip_in(stage.with("a.bones", table + "rightLowerLeg = Bone.018\n").compile_file("a.bvh")),
                 "by its table");
  for (const auto& [line, message] : {std::pair("rightLowerLeg = Bone.O18", "did you mean 'Bone.018'"),
                                      {"rightLowrLeg = Bone.018", "did you mean 'rightLowerLeg'"},
                                      {"head = Bone.003", "already given on line 1"},
                                      {"up = w", "one of x, y, z"},
                                      {"rightFoot", "such as"}}) {
    EXPECT_THAT(diagnostics_text(stage.with("a.bones", table + line).compile_file("a.bvh").diagnostics),
                ::testing::AllOf(HasSubstr("a.bones:5:1: error"), HasSubstr(message)));
  }
}

TEST(Retargeting, ADamagedBvhIsReportedAtItsLine) {
  const std::string text = bvh_of(puppet(), {{}, {}});
  const auto line_of = [&](std::size_t offset) {
    return 1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(offset), '\n');
  };
  for (const auto& [old_text, new_text, message] :
       {std::array<std::string, 3>{"Zrotation", "Wrotation", "a channel such as"},
        {"OFFSET 0 0.1", "OFFSET 0 nan", "where a number is"},
        {"Time: 1", "Time: 0", "1 to 240"},
        {"\n0 0.9 0 0", "\n0 0.9 0", "65 values, and the skeleton has 66"}}) {
    const std::size_t at = text.find(old_text);
    const Compilation compilation =
        Stage().with("a.bvh", std::string(text).replace(at, old_text.size(), new_text)).compile_file("a.bvh");
    ASSERT_EQ(codes_of(compilation), "malformed-file") << new_text;
    EXPECT_EQ(compilation.diagnostics[0].location.begin.line, line_of(at + 1));
    EXPECT_THAT(compilation.diagnostics[0].message, HasSubstr(message));
  }
  for (std::size_t length = 0; length < text.find("Time: 1") + 9; length += 37)
    EXPECT_EQ(codes_of(Stage().with("a.bvh", text.substr(0, length)).compile_file("a.bvh")), "malformed-file")
        << length;
}

TEST(Retargeting, GltfKeysAreInterpolatedAsTheStandardSays) {
  // The right arm swings from its T to straight ahead in 1.6 s. A spline with flat ends is 5/32 of the way at
  // a quarter of the time, before its quaternion is normalised.
  const float half = std::sqrt(0.5F);
  const float spline = 2 * degrees(std::atan2(5 * half, 27 + 5 * half));
  for (const auto& [kind, expected] : {std::pair("LINEAR", 22.5F), {"STEP", 0.0F}, {"CUBICSPLINE", spline}}) {
    PuppetFile file;
    const std::size_t times = file.add({0, 1.6F}, "SCALAR", 1);
    const std::size_t keys =
        kind == std::string("CUBICSPLINE")
            ? file.add({0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, half, 0, half, 0, 0, 0, 0}, "VEC4",
                       4)
            : file.add({0, 0, 0, 1, 0, half, 0, half}, "VEC4", 4);
    file.more = fmt::format(
        R"("animations":[{{"name":"Reach","channels":[{{"sampler":0,"target":{{"node":{},"path":"rotation"}}}}],)"
        R"("samplers":[{{"input":{},"output":{},"interpolation":"{}"}}]}}],)",
        file.node("rightUpperArm"), times, keys, kind);
    Stage stage;
    stage.with("a.glb", file.glb());
    const Clip played = clip_in(stage.compile(aml(body(track(
        R"(<PredefinedAnimation><FileName animation="reach">a.glb</FileName></PredefinedAnimation>)")))));
    EXPECT_NEAR(angle_between(bone(frames_in(played, 12), Joint::r_elbow), {-1, 0, 0}), expected, 0.05)
        << kind;
    EXPECT_LT(angle_between(bone(frames_in(played, played.body.size() - 1), Joint::r_elbow), ahead), 0.05)
        << kind;
    stage.options.animation = "Raech";
    EXPECT_THAT(diagnostics_text(stage.compile_file("a.glb").diagnostics), HasSubstr("did you mean 'Reach'"));
  }
}

class CorpusMotion : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(corpus_folder() / "bvh")) GTEST_SKIP() << "no corpus";
  }
};

TEST_F(CorpusMotion, EveryWalkGoesUprightWithHangingArms) {
  for (const std::string name :
       {"bvh/cmu_cgspeed_12_03_walk.bvh", "bvh/cmu_daz_walk.bvh", "bvh/greta_walkaround.bvh",
        "bvh/makehuman_walk1.bvh", "avatars/cesiumman_blender_reexport.glb"}) {
    const Clip clip = clip_in(Stage().compile_file(corpus_folder() / name));
    float lean = 0, lowest_toe = 1;
    PerSide<Vector3> arms = {{Vector3::Zero(), Vector3::Zero()}};
    for (std::size_t frame = 0; frame < clip.body.size(); ++frame) {
      const JointFrames frames = frames_in(clip, frame);
      lean = std::max(lean,
                      angle_between(frames[Joint::skullbase].position - frames[Joint::root].position, -down));
      lowest_toe = std::min(lowest_toe, frames[Joint::l_metatarsal].position.y());
      for (const Side side : both_sides) arms[side] += bone(frames, on_side(side, Joint::l_elbow));
    }
    EXPECT_LT(lean, 20) << name;
    EXPECT_NEAR(lowest_toe, 0.015, 0.06) << name;
    for (const Side side : both_sides) EXPECT_LT(angle_between(arms[side], down), 30) << name;
  }
}

TEST_F(CorpusMotion, EveryBvhKeepsTheFramesThatItsRowLists) {
  std::istringstream truth(read_file(corpus_folder() / "TRUTH.tsv"));
  int files = 0;
  for (std::string row; std::getline(truth, row);) {
    if (!row.starts_with("bvh/")) continue;
    std::vector<std::string> cells;
    std::istringstream line(row);
    for (std::string cell; std::getline(line, cell, '\t');) cells.push_back(cell);
    EXPECT_EQ(clip_in(Stage().compile_file(corpus_folder() / cells[0])).body.size(), std::stoul(cells[5]))
        << cells[0];
    ++files;
  }
  EXPECT_EQ(files, 11);
}

TEST_F(CorpusMotion, ThePirouetteTurnsOneWayAtTwentyFiveFramesASecond) {
  const Clip clip = clip_in(Stage().compile_file(corpus_folder() / "bvh/threejs_pirouette.bvh"));
  std::vector<float> headings;
  for (Time time{}; time < clip.length; time += FrameRate(25).time_of(1))
    headings.push_back(degrees(body_at(clip, time, clip.body_mask)[Bap::root_turn]));
  const auto [least, most] = std::ranges::minmax(headings);
  EXPECT_GT(most - least, 330);
  for (std::size_t i = 1; i < headings.size(); ++i)
    EXPECT_LT(std::abs(headings[i] - headings[i - 1]), 45) << i;
}

}  // namespace
}  // namespace troupe::testing
