#include "runtime/formats/fba_file.h"

#include <gmock/gmock.h>
#include <clocale>
#include <locale>

#include "runtime/base/curves.h"
#include "runtime/fba/plane_writer.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/bvh_file.h"
#include "runtime/formats/fap_file.h"
#include "tests/runtime/fba/streams.h"

namespace troupe::fba::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(FbaFile, SkippedFramesHoldThePoseAndValuesAreInTheDialectsUnit) {
  const Result<ClipReading> reading = read_fba(vector_c, std::nullopt, {});
  ASSERT_TRUE(reading);
  const Clip& clip = reading->clip;
  EXPECT_TRUE(reading->warnings.empty());
  EXPECT_TRUE(clip.face.empty());
  EXPECT_EQ(clip.body_mask, BodyMask().set(7).set(35).set(174));
  EXPECT_EQ(clip.length, 19 * 40ms);
  EXPECT_FLOAT_EQ(body_at(clip, 20ms, clip.body_mask)[Bap::l_hip_twisting], 0.0384F);
  EXPECT_FLOAT_EQ(body_at(clip, 500ms, clip.body_mask)[Bap::l_thumb1_twisting], 0.256F);
  EXPECT_TRUE(changes(clip, BodyMask().set(7)));
  EXPECT_FALSE(changes(clip, BodyMask().set(35)));
  EXPECT_FLOAT_EQ(read_fba(vector_c, Dialect::epfl, {})->clip.body[0][Bap::l_hip_twisting], 0.0256F * pi);
}

TEST(FbaFile, VisemesAndExpressionsArePlayedAndKept) {
  StandardFaces faces;
  faces.visemes[Viseme::aa][Fap::open_jaw] = 630;
  faces.emotions[Emotion::joy][Fap::lift_l_cheek] = 63;
  const Clip clip = read_fba(vector_b, std::nullopt, faces)->clip;
  EXPECT_FLOAT_EQ(face_at(clip, 0ms)[Fap::open_jaw], 0);
  EXPECT_FLOAT_EQ(face_at(clip, 40ms)[Fap::open_jaw], 320);
  EXPECT_FLOAT_EQ(face_at(clip, 40ms)[Fap::lift_l_cheek], 50);
  EXPECT_EQ(clip.face_mask, FaceMask().set(2).set(40).set(47));
  EXPECT_THAT(written_face_at(clip, 40ms).viseme, ElementsAre(10, 0, 32, 0));
  EXPECT_THAT(written_face_at(clip, 40ms).expression, ElementsAre(1, 50, 6, 10, 1, 0));
}

TEST(FbaFile, TheRateIs30UntilOneIsSentAndMayChange) {
  PlaneWriter writer;
  writer.write_intra({.has = {{true, false}}, .skip = 2}, {}, {});
  writer.write_intra({.has = {{true, false}}, .rate = CodedRate{50 * 16}}, {}, {});
  writer.write_predicted({.has = {{true, false}}}, {});
  writer.finish();
  const Clip clip = read_fba(writer.take_bytes(), std::nullopt, {})->clip;
  EXPECT_THAT(clip.times, ElementsAre(0ms, 100ms, 120ms));
  EXPECT_EQ(clip.rate, FrameRate(50));
}

TEST(FbaFile, WhatIsDoubtfulOrUnplayedIsWarnedOf) {
  const auto warning = [](const std::string& bytes, std::optional<Dialect> dialect = std::nullopt) {
    const Result<ClipReading> reading = read_fba(bytes, dialect, {});
    return reading->warnings.empty() ? "" : reading->warnings[0].message;
  };
  const std::string backward = *encoded(source_of({{bap(38), {0, -100'000}}}));
  EXPECT_THAT(warning(backward), HasSubstr("bends backward at 0.04s"));
  EXPECT_EQ(warning(backward, Dialect::greta), "");
  EXPECT_THAT(warning(*encoded(source_of({{bap(200), {5}}}))), HasSubstr("187 to 296"));
  EXPECT_THAT(warning(vector_a + "\r\n"), HasSubstr("byte 36: the stream ends here, and the 2 bytes"));
  EXPECT_THAT(read_fba(stream_of_bits(""), std::nullopt, {}).error().message, HasSubstr("no frame"));
}

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

TEST(MotionFiles, AreTheSameInAHostWithADecimalComma) {
  const auto written = [] {
    Pose pose;
    pose.body[Bap::l_elbow_flexion] = 1.234F;
    pose.face[Fap::open_jaw] = 1234;
    const ParameterHeader header{"a", FrameRate(29.97), 1};
    const std::string text = bap_header(Dialect::visage, header) + bap_frame(Dialect::visage, 0, pose.body);
    const Clip clip = read_bap(text, std::nullopt)->clip;
    const std::string stream =
        *encoded(source_of({{bap(38), {clip.body[0][Bap::l_elbow_flexion] * 1e5}}}, clip.rate.per_second()));
    return text + stream + fap_header(header) + fap_frame(Dialect::visage, 0, pose.face) +
           bvh_header(hanim_skeleton(), clip.rate, 1000) + bvh_frame(hanim_skeleton(), pose) +
           encoded(source_of({{bap(183), {4500}}})).error().message;
  };
  const std::string plain = written();
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  // C's functions see it too where the machine has this locale.
  std::setlocale(LC_NUMERIC, "fr_FR.UTF-8");
  const std::string french = written();
  std::locale::global(before);
  EXPECT_EQ(french, plain);
  EXPECT_THAT(french, HasSubstr("3.1 a 29.97 1\n"));
}

}  // namespace
}  // namespace troupe::fba::testing
