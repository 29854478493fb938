#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

/// The mood `low` drops the corners of the mouth by 100 and lifts the brows by 200; `up` and `lift` only
/// raise the corners by 300 and the brows by 50.
Performance moody(std::string_view more, std::string_view opening = "mood='low'") {
  return Stage()
      .with("low.ex", "raise_l_cornerlip -100\nraise_l_i_eyebrow 200\n")
      .with("up.ex", "raise_l_cornerlip 300\n")
      .with("lift.ex", "raise_l_i_eyebrow 50\n")
      .perform(tag("Scene",
                   tag("Actor", "", "id='ana' " + std::string(opening)) + tag("Dialogue", more, "start='2s'"),
                   "duration='20s'"));
}

Vector2 corner_and_brow(const Performance& performance, double seconds) {
  const FacePose face = performance.pose_at(0, from_seconds(seconds)).face;
  return {face[Fap::raise_l_cornerlip], face[Fap::raise_l_i_eyebrow]};
}

TEST(Mood, ShowsAtSixTenthsFromTheStartUntilTheNextHasEasedIn) {
  const Performance performance =
      moody(R"(<Mood by="ana" name="up"/><Mood by="ana" name="neutral" start="10s"/>)");
  for (const auto& [seconds, corner, brow] : {std::tuple(0.0, -60, 120),
                                              {2.0, -60, 120},
                                              {2.4, 60, 60},
                                              {2.8, 180, 0},
                                              {10.0, 180, 0},
                                              {10.4, 90, 0},
                                              {10.8, 0, 0}}) {
    EXPECT_NEAR(corner_and_brow(performance, seconds).x(), corner, 0.1) << seconds;
    EXPECT_NEAR(corner_and_brow(performance, seconds).y(), brow, 0.1) << seconds;
  }
}

TEST(Mood, GivesWayToAnEmotionAndComesBack) {
  const std::string line = R"(<Line by="ana" emotion="up">one two three four</Line>)";
  const Performance with = moody(line);
  const Performance without = moody(line, "");
  EXPECT_EQ(corner_and_brow(with, 3), corner_and_brow(without, 3));
  EXPECT_TRUE(corner_and_brow(with, 5).isApprox(Vector2(-60, 120)));
}

TEST(Mood, KeepsTheMouthUnderAnExpressionOfTheBrowsAlone) {
  const std::string line = R"(<Line by="ana" emotion="lift">one two three four</Line>)";
  const Vector2 added = corner_and_brow(moody(line), 3) - corner_and_brow(moody(line, ""), 3);
  EXPECT_NEAR(added.x(), -60, 0.1);
  EXPECT_NEAR(added.y(), 0, 0.1);
}

}  // namespace
}  // namespace troupe::testing
