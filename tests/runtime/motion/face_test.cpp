#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

std::string point(std::string_view shape, std::string_view duration, std::string_view intensity) {
  return tag("Point", tag("Shape", shape) + tag("Duration", duration) + tag("Intensity", intensity));
}

std::string expression(std::string_view name, std::string_view points, std::string_view start = "autoafter") {
  return tag("Expression", tag("StartTime", start) + tag("ExpressionName", name) + tag("Envelope", points));
}

class Faces : public ::testing::Test {
 protected:
  Faces() {
    stage.with("nose.ex", "raise_nose 100")
        .with("ear.ex", "65 200")
        .with("grin.ex", "raise_l_cornerlip 300\nopen_jaw 900");
  }

  static float at(const Performance& performance, double seconds, Fap fap) {
    return performance.pose_at(0, from_seconds(seconds)).face[fap];
  }

  Performance play(const std::string& expressions) {
    return stage.perform(aml(face(tag("ExpressionsTrack", expressions))));
  }

  Stage stage;
};

TEST_F(Faces, EnvelopeShapes) {
  // log10(1 + 9 * 0.5) and (sqrt(10) - 1) / 9.
  EXPECT_NEAR(at(play(expression("nose", point("linear", "2", "1"))), 1, Fap::raise_nose), 50, 1e-3);
  EXPECT_NEAR(at(play(expression("nose", point("log", "2", "1"))), 1, Fap::raise_nose), 74.036, 1e-3);
  EXPECT_NEAR(at(play(expression("nose", point("exp", "2", "1"))), 1, Fap::raise_nose), 24.025, 1e-3);
  const Performance falling = play(expression("nose", point("linear", "1", "1") + point("log", "2", "0")));
  EXPECT_NEAR(at(falling, 2, Fap::raise_nose), 25.964, 1e-3)
      << "log changes fast and then slowly on the way down too";
}

TEST_F(Faces, TheLastIntensityStaysUntilTheTracksNextExpression) {
  const Performance performance = play(expression("nose.ex", point("linear", "1", "0.7")) +
                                       expression("ear.ex", point("linear", "1", "1"), "5"));
  EXPECT_NEAR(at(performance, 5, Fap::raise_nose), 70, 1e-3);
  EXPECT_EQ(at(performance, 5.25, Fap::raise_nose), 0);
  EXPECT_NEAR(at(performance, 5.5, Fap::raise_l_ear), 100, 1e-3);
}

TEST_F(Faces, TracksAddUp) {
  const std::string half = tag("ExpressionsTrack", expression("nose", point("linear", "1", "0.5")));
  const std::string later = tag("ExpressionsTrack", expression("nose", point("linear", "1", "1"), "2"));
  EXPECT_NEAR(at(stage.perform(aml(face(half + later))), 3, Fap::raise_nose), 150, 1e-3);
}

TEST_F(Faces, SpeechRulesTheLipsAndTheExpressionStillShows) {
  const std::string speech = R"(<TTS start_time="1"><Text>one two three</Text></TTS>)";
  const Performance plain = stage.perform(aml(tag("FA", speech)));
  const Performance grinning = stage.perform(aml(tag(
      "FA", speech + tag("AFML", tag("ExpressionsTrack", expression("grin", point("linear", "0.5", "1")))))));
  EXPECT_EQ(at(grinning, 0.9, Fap::open_jaw), 900);
  EXPECT_GT(at(plain, 1.75, Fap::open_jaw), 0);
  EXPECT_EQ(at(grinning, 1.75, Fap::open_jaw), at(plain, 1.75, Fap::open_jaw));
  EXPECT_NEAR(at(grinning, 1.75, Fap::raise_l_cornerlip), 300 + at(plain, 1.75, Fap::raise_l_cornerlip),
              1e-3);
}

TEST_F(Faces, AnEmotionTagLastsFromItsWordToTheEndOfTheSpeech) {
  const Performance performance = stage.perform(
      aml(tag("FA", R"(<TTS><Text>a b <emotion name="nose"/>c d</Text></TTS>)") + body(track(wait("4")))));
  EXPECT_EQ(at(performance, 0.6, Fap::raise_nose), 0);
  EXPECT_NEAR(at(performance, 1, Fap::raise_nose), 100, 1e-3);
  EXPECT_NEAR(at(performance, 1.7, Fap::raise_nose), 100, 1e-3);
  EXPECT_EQ(at(performance, 2.5, Fap::raise_nose), 0);
}

TEST_F(Faces, ASpeakersHeadMovesMoreThanASilentOnes) {
  const auto head_travel = [&](const std::string& parts, bool idle) {
    const Performance performance = stage.perform(aml(parts), {.idle = idle});
    float sum = 0;
    for (int frame = 1; frame < 100; ++frame) {
      sum += std::abs(degrees_at(performance, frame / 25.0, Bap::skullbase_tilt) -
                      degrees_at(performance, (frame - 1) / 25.0, Bap::skullbase_tilt));
    }
    return sum;
  };
  const std::string speech = "<FA><TTS><Text>a b c d e f g h</Text></TTS></FA>";
  EXPECT_GT(head_travel(speech, true), 3 * head_travel(body(track(wait("4"))), true));
  EXPECT_EQ(head_travel(speech, false), 0);
}

TEST_F(Faces, IdleLifeBlinksUnlessItIsStill) {
  const auto blinks_in_a_minute = [&](std::string_view figure) {
    const Performance performance = stage.perform(aml(std::string(figure) + body(track(wait("60")))), {});
    int blinks = 0;
    for (int frame = 1; frame < 1500; ++frame) {
      if (at(performance, frame / 25.0, Fap::close_t_l_eyelid) > 900 &&
          at(performance, (frame - 1) / 25.0, Fap::close_t_l_eyelid) <= 900)
        ++blinks;
    }
    return blinks;
  };
  EXPECT_NEAR(blinks_in_a_minute(""), 17, 1);  // One every 3.6 s.
  EXPECT_EQ(blinks_in_a_minute(R"(<Figure liveliness="0"/>)"), 0);
}

}  // namespace
}  // namespace troupe::testing
