#include "runtime/motion/follow_through.h"

#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

SecondaryMotion secondary_at(const Performance& performance, double seconds) {
  const Time time = from_seconds(seconds);
  return secondary_motion_at(performance, 0, time, performance.pose_at(0, time));
}

Performance in_a_dress(const std::string& actions, const PerformanceOptions& options = {.idle = false}) {
  return Stage().perform(
      aml(R"(<Figure hair="ponytail" outfit="dress" liveliness="0"/>)" + body(track(actions))), options);
}

TEST(FollowThrough, OneWhoKeepsStillHasStillHairAndClothes) {
  const Performance performance = in_a_dress(wait("3"), {.idle = true});
  for (const double seconds : {0.0, 0.3, 2.0})
    EXPECT_TRUE(secondary_at(performance, seconds).hair == Lag() &&
                secondary_at(performance, seconds).cloth == Lag());
}

TEST(FollowThrough, ClothTrailsAWalkSwingsOnAtTheStopAndSettles) {
  const Performance performance = in_a_dress(walk({{0, 8}}) + wait("3"));
  const double end = to_seconds(performance.program().actors[0].cues[0].end);
  float mean = 0;
  for (int i = 0; i < 50; ++i) mean += secondary_at(performance, 2 + 0.04 * i).cloth.shift.z() / 50;
  // At a steady speed the spring balances the drag: 1.5 v / 7.5².
  const float speed = performance.ground(0).velocity_at(from_seconds(3)).norm();
  EXPECT_NEAR(mean, -1.5F * speed / (7.5F * 7.5F), 0.005F);
  float furthest = 0;
  for (double seconds = end - 1.5; seconds < end + 0.5; seconds += 0.04)
    furthest = std::max(furthest, secondary_at(performance, seconds).cloth.shift.z());
  EXPECT_GT(furthest, 0.005F);
  EXPECT_LT(secondary_at(performance, end + 2).cloth.shift.norm(), 1e-5F);
}

TEST(FollowThrough, AFrameIsTheSameWhetherPlayedToOrSought) {
  const std::string turning = walk({{1, 1}, {-1, 0}});
  const Performance played = in_a_dress(turning);
  for (int frame = 0; frame < 50; ++frame) secondary_at(played, frame / 25.0);
  EXPECT_FALSE(secondary_at(played, 2).hair == Lag());
  EXPECT_TRUE(secondary_at(played, 2).hair == secondary_at(in_a_dress(turning), 2).hair);
}

TEST(FollowThrough, AnEntranceFromElsewhereFlingsNothing) {
  const Performance performance = Stage().perform(
      R"(<Scene><Actor id="a" hair="long"/><Dialogue><Enter by="a"/><Exit by="a"/><Enter by="a"/></Dialogue></Scene>)");
  for (double seconds = 0; seconds < to_seconds(performance.program().duration); seconds += 0.04)
    ASSERT_LT(secondary_at(performance, seconds).hair.shift.norm(), 0.15F) << seconds;
}

TEST(Tears, RunDownAfterTheWeepingBeginsAndDryAfterItEnds) {
  const Performance performance = Stage().perform(
      R"(<Scene duration="12s"><Actor id="a"/><Dialogue><React by="a" emotion="crying" for="5s"/></Dialogue></Scene>)");
  // The reaction lasts from 1 s to 6 s, and tears take seven steps of 0.45 s.
  for (const auto& [seconds, run, wetness] : {std::tuple(0.9, 0.0, 0.0),
                                              {2.2, 3 / 7.0, 1.0},
                                              {5.0, 1.0, 1.0},
                                              {7.0, 1.0, 4 / 7.0},
                                              {9.0, 0.0, 0.0}}) {
    EXPECT_NEAR(secondary_at(performance, seconds).tears.run, run, 0.01) << seconds;
    EXPECT_NEAR(secondary_at(performance, seconds).tears.wetness, wetness, 0.01) << seconds;
  }
}

}  // namespace
}  // namespace troupe::testing
