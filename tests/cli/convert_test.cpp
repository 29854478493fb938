#include "runtime/formats/bap_file.h"
#include "runtime/formats/fap_file.h"
#include "runtime/formats/fba_file.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Pointwise;

class Converting : public Shell {
 protected:
  /// A parameter in every frame of a `.bap`, in degrees or metres.
  std::vector<double> track_in(const Path& name, Bap bap) const {
    const Result<ClipReading> reading = read_bap(bytes_of(name), std::nullopt);
    std::vector<double> values;
    for (const BodyPose& pose : reading->clip.body)
      values.push_back(is_translation(bap) ? pose[bap] : degrees(pose[bap]));
    return values;
  }

  static std::string face_frame(int number, std::string_view values) {
    std::string mask = "1 1 1";
    for (int i = 3; i < 68; ++i) mask += " 0";
    return fmt::format("{}\n{} {}\n", mask, number, values);
  }

  const std::string face_frames =
      face_frame(0, "1 10 63 0 1 40 0 0 0 0 120") + face_frame(1, "10 0 32 0 1 50 6 10 1 0 -8");
};

TEST_F(Converting, EveryFormatKeepsTheLastOfFourPosesAtOneFrameASecond) {
  work.write("in.bap", bap_text({Bap::l_elbow_flexion}, {{10}, {50}, {90}, {130}}, 1));
  for (const std::string format : {"bap", "fba", "bvh", "glb"}) {
    succeed(fmt::format("troupe convert in.bap -o out.{0}; troupe convert out.{0} -o back.bap", format));
    EXPECT_THAT(track_in("back.bap", Bap::l_elbow_flexion),
                Pointwise(DoubleNear(format == "glb" ? 3 : 0.06), {10, 50, 90, 130}))
        << format;
  }
  succeed("troupe render in.bap --no-idle -o played.fba; troupe convert played.fba -o back.bap");
  EXPECT_THAT(track_in("back.bap", Bap::l_elbow_flexion), Pointwise(DoubleNear(0.06), {10, 50, 90, 130}));
}

TEST_F(Converting, AFullTurnIsWholeAndNeverReversed) {
  work.write("in.bap", bap_text({Bap::root_turn}, {{0}, {360}}, 1));
  EXPECT_THAT(run("troupe convert in.bap -o out.fba").err,
              HasSubstr("root_turn (BAP 184) changes by 360.0 degrees in one frame at 1s"));
  for (const std::string format : {"bap", "fba", "bvh", "glb"}) {
    succeed(fmt::format(
        "troupe convert in.bap --fps 5 --intra-interval 0.4 -o out.{0}; troupe convert out.{0} -o back.bap",
        format));
    EXPECT_THAT(track_in("back.bap", Bap::root_turn),
                Pointwise(DoubleNear(0.06), {0, 72, 144, 216, 288, 360, 360, 360, 360, 360}))
        << format;
  }
}

TEST_F(Converting, APirouetteGoesThroughAStream) {
  if (!std::filesystem::exists(corpus_folder())) GTEST_SKIP() << "no corpus at " << corpus_folder();
  succeed(
      "troupe convert $CORPUS/bvh/threejs_pirouette.bvh --fps 25 --intra-interval 0.2 -o direct.bap -o "
      "out.fba\n"
      "troupe convert out.fba -o back.bap");
  const std::vector<double> heading = track_in("back.bap", Bap::root_turn);
  EXPECT_THAT(heading, Pointwise(DoubleNear(0.06), track_in("direct.bap", Bap::root_turn)));
  EXPECT_GT(std::ranges::max(heading) - std::ranges::min(heading), 330);
}

TEST_F(Converting, AFaceAndABodyJoinAndPartAgainWithTheirVisemesAndMasks) {
  work.write("face.fap", "2.1 face 25 2\n" + face_frames);
  work.write("arm.bap", bap_text({Bap::r_elbow_flexion}, {{0}, {45}}));
  succeed("troupe convert face.fap arm.bap -o both.fba; troupe convert both.fba -o back.fap -o back.bap");
  EXPECT_EQ(bytes_of("back.fap"), "2.1 both 25 2\n" + face_frames);
  EXPECT_THAT(track_in("back.bap", Bap::r_elbow_flexion), Pointwise(DoubleNear(0.05), {0, 45}));
  EXPECT_EQ(read_bap(bytes_of("back.bap"), std::nullopt)->clip.body_mask.count(), 1U);
  succeed("troupe convert both.fba --parts face -o face.fba");
  EXPECT_THAT(run("troupe convert face.fba -o none.bap").err, HasSubstr("no input moves the body"));
  EXPECT_THAT(run("troupe convert both.fba arm.bap -o twice.fba").err, HasSubstr("both move the body"));
}

TEST_F(Converting, AStreamPlaysItsFaceAndItsBodyAloneOrInAScriptOrAProgram) {
  work.write("main.aml", aml(body(track(clip("greeting.fba")))));
  succeed(
      "cp $S/samples/assets/greeting.fba .; troupe convert greeting.fba -o direct.fap -o direct.bap\n"
      "troupe compile main.aml -o main.json");
  const auto faces = [&](const Path& name) { return read_fap(bytes_of(name), {})->clip.face; };
  for (const std::string input : {"greeting.fba", "main.aml", "main.json"}) {
    succeed("troupe render --strict --no-idle -o played.fap -o played.bap " + input);
    EXPECT_EQ(faces("played.fap"), faces("direct.fap")) << input;
    EXPECT_EQ(track_in("played.bap", Bap::r_elbow_flexion), track_in("direct.bap", Bap::r_elbow_flexion))
        << input;
  }
}

TEST_F(Converting, EachDialectOfAStreamComesBack) {
  work.write("in.bap", bap_text({Bap::l_shoulder_flexion, Bap::l_shoulder_abduct, Bap::l_elbow_flexion,
                                 Bap::root_frontal},
                                {{40, 30, 120, 0.64}}));
  for (const std::string dialect : {"visage", "epfl", "greta"}) {
    succeed(
        fmt::format("troupe convert in.bap --dialect {0} -o out.fba; troupe convert out.fba --from-dialect "
                    "{0} -o back.bap",
                    dialect));
    EXPECT_NEAR(track_in("back.bap", Bap::l_shoulder_flexion)[0], 40, 0.2) << dialect;
    EXPECT_NEAR(track_in("back.bap", Bap::l_shoulder_abduct)[0], 30, 0.2) << dialect;
    EXPECT_NEAR(track_in("back.bap", Bap::l_elbow_flexion)[0], 120, 0.2) << dialect;
    EXPECT_NEAR(track_in("back.bap", Bap::root_frontal)[0], 0.64, 1e-3) << dialect;
  }
  EXPECT_THAT(run("troupe convert out.fba -o back.bap").err, HasSubstr("may use greta's axes"));
}

TEST_F(Converting, AStreamMeasuresTravelFromItsStart) {
  work.write("walk.aml", aml(body(track(walk({{0, 20}})))));
  succeed(
      "troupe render walk.aml --no-idle --from 6 -o walk.fba -o walk.bap; troupe convert walk.fba -o "
      "back.bap");
  const std::vector<double> world = track_in("walk.bap", Bap::root_frontal);
  const std::vector<double> streamed = track_in("back.bap", Bap::root_frontal);
  EXPECT_GT(world.front(), 4);
  EXPECT_NEAR(streamed.front(), 0, 0.05);
  EXPECT_NEAR(streamed.back() - streamed.front(), world.back() - world.front(), 0.003);
  EXPECT_THAT(run("troupe convert walk.bap -o far.fba").err, HasSubstr("measures travel from there"));
  succeed("troupe convert walk.bap --in-place -o still.bap");
  EXPECT_EQ(track_in("still.bap", Bap::root_frontal).back(), 0);
}

TEST_F(Converting, AFailureSaysWhyAndLeavesTheEarlierFiles) {
  work.write("high.bap", bap_text({Bap::root_vertical}, {{0}, {9}}));
  work.write("out.fba", "earlier");
  work.write("out.bvh", "earlier");
  const Outcome refused = run("troupe convert high.bap -o out.bvh -o out.fba");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("root_vertical (BAP 181) is 9.000 m at 0.04s"));
  const Outcome cut =
      run("head -c 300 $S/samples/assets/greeting.fba >cut.fba; troupe convert cut.fba -o out.bvh");
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.err, HasSubstr("byte 300: the stream stops"));
  EXPECT_THAT(cut.err, EndsWith("[malformed-file]\n"));
  EXPECT_EQ(bytes_of("out.fba") + bytes_of("out.bvh"), "earlierearlier");
  for (const char* wrong :
       {"high.bap -o high.bap", "high.bap -o a.mp4", "a.aml -o a.bap", "high.bap -o a.fba --quantiser 32",
        "high.bap -o a.fba --quantiser 1,", "high.bap"})
    EXPECT_EQ(run(std::string("troupe convert ") + wrong).status, 2) << wrong;
}

/// The figures of docs/fba.md.
class StreamFigures : public Shell {
 protected:
  /// Renders a script with the defaults and idle life, and records its figures under `name`.
  void measure(const std::string& name, const std::string& script) {
    succeed(fmt::format(
        "troupe render {0} --parts face -o face.fba; troupe render {0} --parts body -o body.fba -o exact.bap",
        script));
    const Clip exact = read_bap(bytes_of("exact.bap"), std::nullopt)->clip;
    const Clip coded = read_fba(bytes_of("body.fba"), std::nullopt, {})->clip;
    ASSERT_EQ(coded.times, exact.times);
    const auto rate_of = [&](const Path& file) {
      return 8e-3 * static_cast<double>(bytes_of(file).size()) / to_seconds(exact.length);
    };
    face_rate = rate_of("face.fba");
    body_rate = rate_of("body.fba");
    double sum = 0;
    for (std::size_t i = 0; i < exact.times.size(); ++i) {
      const double error = fingertip_error(exact.body[i], body_at(coded, coded.times[i], coded.body_mask));
      worst = std::max(worst, error);
      sum += error;
    }
    fmt::print(
        "figures: {:<10} {:5.0f} s  face {:.2f} kbit/s  body {:.2f} kbit/s  fingertips mean {:.1f} mm, worst "
        "{:.1f} mm\n",
        name, to_seconds(exact.length), face_rate, body_rate,
        1000 * sum / static_cast<double>(exact.times.size()), 1000 * worst);
  }

  /// Of the fingertip that is furthest out, in metres.
  static double fingertip_error(const BodyPose& exact, const BodyPose& coded) {
    static const Skeleton skeleton = hanim_skeleton();
    const JointFrames wanted = frames_of(skeleton, {exact});
    const JointFrames got = frames_of(skeleton, {coded});
    float error = 0;
    for (const Joint left :
         {Joint::l_thumb3, Joint::l_index3, Joint::l_middle3, Joint::l_ring3, Joint::l_pinky3}) {
      for (const Joint joint : {left, on_side(Side::right, left)}) {
        const Vector3 tip = tip_of(skeleton, joint);
        error = std::max(error, (carried_by(skeleton, joint, wanted[joint], tip) -
                                 carried_by(skeleton, joint, got[joint], tip))
                                    .norm());
      }
    }
    return error;
  }

  void TearDown() override {
    EXPECT_LE(face_rate, 5);
    EXPECT_LE(body_rate, 30);
    EXPECT_LE(worst, 0.02);
  }

  double face_rate = 0;
  double body_rate = 0;
  double worst = 0;
};

TEST_F(StreamFigures, ALesson) { measure("lesson", "$S/samples/lesson.aml"); }

TEST_F(StreamFigures, AWelcomeWithAWalk) { measure("welcome", "$S/samples/welcome.aml"); }

TEST_F(StreamFigures, SpeechWithNoPauseAndChangingExpressions) {
  std::string text;
  for (const char* emotion : {"joy", "sadness", "anger", "fear", "disgust", "surprise"})
    text += fmt::format(
        "<emotion name=\"{}\"/>the five boxing wizards jump quickly over a very lazy brown dog and then ",
        emotion);
  work.write("speech.aml", aml(tag("FA", tag("TTS", tag("Text", text + "stop.")))));
  measure("speech", "speech.aml");
}

TEST_F(StreamFigures, EveryGestureOfTheLibraryInTurn) {
  std::string actions;
  for (const std::string& file : Disk().list(source_folder() / "stdlib/gestures"))
    actions += tag("GestureAction", tag("Name", Path(file).stem().string()));
  work.write("gestures.aml", aml(body(track(actions))));
  measure("gestures", "gestures.aml");
}

}  // namespace
}  // namespace troupe::testing
