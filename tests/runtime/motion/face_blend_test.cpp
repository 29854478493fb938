#include <fmt/core.h>
#include <random>

#include "runtime/figure/face_limits.h"
#include "runtime/figure/figure.h"
#include "runtime/figure/weeping.h"
#include "runtime/formats/expression_file.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

std::vector<std::string> library_names(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(source_folder() / "stdlib" / folder))
    names.push_back(file.path().stem());
  std::ranges::sort(names);
  return names;
}

FacePose written_face(const std::string& name) {
  return read_expression(*Disk().read(source_folder() / "stdlib/expressions" / (name + ".ex"), 1 << 16))
      ->face;
}

/// A track that holds an expression from 0.1 s on.
std::string holding(const std::string& name, double intensity = 1) {
  const std::string rise = tag("Duration", "0.1") + tag("Intensity", std::to_string(intensity));
  return tag("ExpressionsTrack",
             tag("Expression", tag("ExpressionName", name) + tag("Envelope", tag("Point", rise))));
}

FacePose blend_of(const std::string& tracks, const std::string& actions = "") {
  return Stage()
      .perform(aml(face(tracks) + body(track(actions + wait("2")))))
      .pose_at(0, from_seconds(1))
      .face;
}

TEST(FaceBlend, ALoneExpressionIsExactAtAnyIntensity) {
  for (const std::string& name : library_names("expressions")) {
    if (name == "crying") continue;  // It trembles.
    for (const float intensity : {0.5F, 2.0F}) {
      FacePose expected{};
      add_scaled(expected, written_face(name), intensity);
      EXPECT_EQ(blend_of(holding(name, intensity)), expected) << name << ' ' << intensity;
    }
  }
}

TEST(FaceBlend, TwoAngersNarrowTheEyesNoMoreThanALaugh) {
  const FacePose face = blend_of(holding("anger") + holding("angry"));
  EXPECT_EQ(face[Fap::close_t_l_eyelid], 30 + 130);
  EXPECT_EQ(face[Fap::close_b_l_eyelid], 240) << "and not 170 + 190";
  EXPECT_EQ(face[Fap::raise_l_i_eyebrow], -220) << "and not -210 - 200";
  EXPECT_EQ(face[Fap::raise_l_o_eyebrow], 90 + 60);
}

TEST(FaceBlend, ShutEyesStayShutUnderSurpriseAndALookUp) {
  const std::string shut = holding("eyes_closed");
  for (const FacePose& face :
       {blend_of(shut + holding("surprise")), blend_of(shut, aimed("GazeAction", {0, 4, 2}))})
    EXPECT_GE(face[Fap::close_t_l_eyelid] + face[Fap::close_b_l_eyelid], 1024);
}

/// Metres in head space from the middle of the left pupil to the nearer lid, as the figure draws them.
float pupil_clearance(const Figure& figure, const Pose& pose) {
  PosedBody posed;
  figure.pose(pose, posed);
  const PosedEye& eye = posed.eyes[Side::left];
  const float pupil = head_marks::eyeball_radius * (eye.head.conjugate() * eye.gaze * Vector3::UnitZ()).y();
  const EyeForm& form = figure.body().face.eyes;
  const float lower =
      std::lerp(head_marks::lower_lid + form.lower_lid, head_marks::upper_lid + form.upper_lid,
                within_reach(pose.face)[Fap::close_b_l_eyelid] / 1024);
  return std::min(eye.upper_lid * head_marks::iris_radius - pupil, pupil - lower);
}

TEST(FaceBlend, AnySumIsAPossibleFaceWithThePupilsSeen) {
  std::vector<std::string> faces = library_names("expressions");
  std::erase_if(faces, [](const std::string& name) { return name == "eyes_closed" || name == "wink"; });
  std::vector<std::string> gestures = library_names("gestures");
  std::erase_if(gestures, [](const std::string& name) {
    const std::string text = *Disk().read(source_folder() / "stdlib/gestures" / (name + ".gesture"), 1 << 16);
    return text.find("eyes_closed") != std::string::npos || text.find("\"wink\"") != std::string::npos;
  });
  const std::array figures = {Figure(*appearance_from({{"eye_shape", "average"}}), Detail::distant),
                              Figure(*appearance_from({{"eye_shape", "narrow"}}), Detail::distant)};
  std::mt19937 random(21);
  const auto any_of = [&](const std::vector<std::string>& names) { return names[random() % names.size()]; };
  const auto share = [&] { return static_cast<double>(random() % 101) / 100; };
  for (int round = 0; round < 120; ++round) {
    std::string tracks;
    for (auto count = random() % 4; count-- > 0;)
      tracks += holding(any_of(faces), std::min(0.4 + share(), 1.0));
    const std::string mood = any_of(faces), emotion = any_of(faces), gesture = any_of(gestures);
    const std::string scene = fmt::format(
        R"(<Scene><Actor id="a" mood="{}" x="0" z="0" heading="0"/><Dialogue><Line by="a" emotion="{}">)"
        R"(<gaze at="0 {} 1.5"/>one <gesture name="{}"/>two three</Line></Dialogue><AML body_id="a">{}</AML></Scene>)",
        mood, emotion, 3 * share(), gesture, tracks.empty() ? "" : face(tracks));
    SCOPED_TRACE(scene);
    const Performance performance = Stage().perform(scene);
    for (double seconds = 0.5; seconds < 3.6; seconds += 0.3) {
      const Pose pose = performance.pose_at(0, from_seconds(seconds));
      // Sobs lie on top of the sum.
      const float slack = weeping_of(pose.face) > 0 ? 70 : 0;
      for (const Fap fap : all_faps) {
        ASSERT_GE(pose.face[fap], flesh_range().lowest[fap] - slack) << info_of(fap).name << seconds;
        ASSERT_LE(pose.face[fap], flesh_range().highest[fap] + slack) << info_of(fap).name << seconds;
      }
      for (const Figure& figure : figures) ASSERT_GT(pupil_clearance(figure, pose), 0) << seconds;
    }
  }
}

TEST(Crying, NoOtherFaceOfTheLibraryWeeps) {
  for (const std::string& name : library_names("expressions"))
    EXPECT_EQ(weeping_of(written_face(name)), name == "crying" ? 1 : 0) << name;
}

TEST(Crying, TheChinTremblesAboutSixTimesASecondInAMoodToo) {
  const Performance performance =
      Stage().perform(R"(<Scene duration="4s"><Actor id="a" mood="crying"/></Scene>)");
  const auto is_raised = [&](int hundredths) {
    return performance.pose_at(0, from_seconds(hundredths / 100.0)).face[Fap::depress_chin] >
           0.6F * written_face("crying")[Fap::depress_chin] + 10;
  };
  int trembles = 0;
  for (int i = 1; i <= 400; ++i) trembles += is_raised(i) && !is_raised(i - 1) ? 1 : 0;
  EXPECT_NEAR(trembles, 26, 2);
}

}  // namespace
}  // namespace troupe::testing
