#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "runtime/formats/bap_file.h"
#include "runtime/formats/expression_file.h"
#include "runtime/formats/fap_file.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

/// A mask line of that width with those parameter numbers marked.
std::string mask_line(int width, const std::set<int>& marked) {
  std::string line;
  for (int number = 1; number <= width; ++number) line += marked.contains(number) ? "1 " : "0 ";
  return line + "\n";
}

TEST(BapFiles, DialectsAreDetectedAsTheirWritersSignThem) {
  const auto elbow_of = [](const std::string& header, int width, const std::string& value) {
    const Result<ClipReading> reading =
        read_bap(header + "\n" + mask_line(width, {38}) + "0 " + value, std::nullopt);
    return std::tuple(std::round(degrees(reading->clip.body[0][Bap::l_elbow_flexion])), reading->dialect,
                      reading->warnings.size());
  };
  EXPECT_EQ(elbow_of("3.1 a 25 1", 186, "52360"), std::tuple(30, Dialect::visage, 0));
  EXPECT_EQ(elbow_of("# EPFL\n3.2 a 25 1", 296, "50000"), std::tuple(90, Dialect::epfl, 0));
  EXPECT_EQ(elbow_of("3.2 a 25 1", 296, "157080"), std::tuple(90, Dialect::visage, 0));
  EXPECT_EQ(elbow_of("3.2 a 25 1", 186, "50000"), std::tuple(90, Dialect::epfl, 1));
  EXPECT_EQ(elbow_of("3.2 a 25 1", 186, "-50000"), std::tuple(90, Dialect::vreng, 1));
  EXPECT_EQ(elbow_of("2.1 a b 25 1", 295, "-52360"), std::tuple(30, Dialect::greta, 0));
  EXPECT_EQ(elbow_of("3.1 a 25 1", 186, "-52360"), std::tuple(-30, Dialect::visage, 1));
}

TEST(BapFiles, GretaComposesZThenYThenX) {
  // A quarter turn about -X swings the hanging arm forward; one about +Y then swings it to the left.
  const Result<ClipReading> reading =
      read_bap("2.1 a 25 1\n" + mask_line(295, {32, 36}) + "0 -157080 157080", std::nullopt);
  EXPECT_LT(
      (rotation_of(Joint::l_shoulder, reading->clip.body[0]) * -Vector3::UnitY() - Vector3::UnitX()).norm(),
      1e-4);
}

TEST(BapFiles, TheFirstFrameIsTimeZeroAndGapsAndUnmarkedParametersHold) {
  const Result<ClipReading> reading =
      read_bap("3.1 a 10 2\n" + mask_line(186, {38, 39}) + "4 1000 7000\n" + mask_line(186, {38}) + "14 3000",
               std::nullopt);
  const auto at = [&](double seconds, Bap bap) {
    return body_at(reading->clip, from_seconds(seconds), BodyMask().set())[bap];
  };
  EXPECT_EQ(reading->clip.length, from_seconds(1.1));
  EXPECT_FLOAT_EQ(at(0.9, Bap::l_elbow_flexion), 0.01F);
  EXPECT_FLOAT_EQ(at(1, Bap::l_elbow_flexion), 0.03F);
  EXPECT_FLOAT_EQ(at(1, Bap::r_elbow_flexion), 0.07F);
}

TEST(BapFiles, FaultsAreLocated) {
  const std::string start = "# note\n3.1 a 25 2\n" + mask_line(186, {38});
  const std::string mask = mask_line(186, {38});
  for (const auto& [text, line, words] : std::vector<std::tuple<std::string, int, std::string>>{
           {"", 1, "empty"},
           {"hello", 1, "header"},
           {"3.1 a 0 1", 1, "1 to 240"},
           {start, 3, "values are missing"},
           {start + "0 1 2", 4, "calls for 1 values"},
           {start + "0 nan", 4, "'nan'"},
           {start + "0 1\n1 0 1\n1 1", 5, "3 entries"},
           {fmt::format("{}5 1\n{}5 1", start, mask), 6, "must rise"},
           {fmt::format("{}0 1\n{}99999999 1", start, mask), 6, "24 hours"},
           {"3.1 a 25 1\n" + mask_line(100, {}) + "0", 2, "no dialect"}}) {
    const Result<ClipReading> reading = read_bap(text, std::nullopt);
    ASSERT_FALSE(reading) << words;
    EXPECT_EQ(reading.error().line, line) << words;
    EXPECT_THAT(reading.error().message, ::testing::HasSubstr(words));
  }
}

TEST(BapFiles, EveryDialectWrittenReadsBackAsTheSameBody) {
  const Skeleton skeleton = hanim_skeleton();
  EXPECT_TRUE(rc::check([&] {
    const Dialect dialect = *rc::gen::element(Dialect::visage, Dialect::epfl, Dialect::greta);
    Pose pose;
    for (float& value : pose.body)
      value = static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-30, 31))) / 100;
    const Result<ClipReading> reading = read_bap(
        bap_header(dialect, {"a b", FrameRate(), 1}) + bap_frame(dialect, 0, pose.body), std::nullopt);
    RC_ASSERT(reading->dialect == dialect);
    const JointFrames before = frames_of(skeleton, pose);
    const JointFrames after = frames_of(skeleton, {reading->clip.body[0]});
    for (const Joint end : {Joint::l_index3, Joint::r_thumb3, Joint::l_metatarsal, Joint::skullbase}) {
      RC_ASSERT(before[end].rotation.angularDistance(after[end].rotation) < 2e-3);
    }
  }));
}

TEST(FapFiles, VisemesAndExpressionsBecomeLowLevelParameters) {
  StandardFaces faces;
  faces.visemes[Viseme::pp][Fap::push_t_lip] = 63;
  faces.visemes[Viseme::aa][Fap::open_jaw] = 630;
  faces.emotions[Emotion::joy][Fap::lift_l_cheek] = 126;
  const FacePose face =
      read_fap("2.1 a 25 1\n" + mask_line(68, {1, 2, 3}) + "7 1 10 21 0 1 40 0 0 0 0 120", faces)
          ->clip.face[0];
  EXPECT_FLOAT_EQ(face[Fap::push_t_lip], 21);
  EXPECT_FLOAT_EQ(face[Fap::open_jaw], 420 + 120);
  EXPECT_FLOAT_EQ(face[Fap::lift_l_cheek], 80);
  EXPECT_FLOAT_EQ(read_fap("2.1 a 25 1\n" + mask_line(69, {1}) + "0 10", faces)->clip.face[0][Fap::open_jaw],
                  630);
  EXPECT_EQ(read_fap("2.1 a 25 1\n" + mask_line(69, {1}) + "0 15", faces).error().line, 3);
}

TEST(FapFiles, OnlyXfaceForgetsAnUnmarkedParameter) {
  const std::string frames = " 25 2\n" + mask_line(68, {3}) + "0 500\n" + mask_line(68, {}) + "1";
  EXPECT_EQ(read_fap("2.1 a" + frames, {})->clip.face[1][Fap::open_jaw], 500);
  EXPECT_EQ(read_fap("2.1 Xface::FapFile" + frames, {})->clip.face[1][Fap::open_jaw], 0);
}

TEST(ExpressionFiles, TakeNamesOrNumbersAndLocateFaults) {
  const Result<ExpressionFile> file = read_expression("# Agape\r\nOpen_Jaw 300  # wide\n\n68 -20\n");
  EXPECT_EQ(std::tuple(file->meaning, file->face[Fap::open_jaw], file->face[Fap::pull_r_ear]),
            std::tuple("Agape", 300, -20));
  for (const char* second : {"open_jwa 1", "open_jaw 2", "raise_nose 9999", "2 1", "raise_nose"}) {
    EXPECT_EQ(read_expression(std::string("open_jaw 1\n") + second).error().line, 2) << second;
  }
}

}  // namespace
}  // namespace troupe::testing
