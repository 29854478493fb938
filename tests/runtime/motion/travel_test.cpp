#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

class Travelling : public ::testing::Test {
 protected:
  // One metre forward in each of its first two seconds, from a place far off the origin.
  Travelling() {
    stage.with("go.bap", bap_text({Bap::root_lateral, Bap::root_frontal}, {{7, 5}, {7, 6}, {7, 7}}, 1));
  }

  Performance play(const std::string& tracks) { return stage.perform(aml(body(tracks))); }

  static float distance(const Performance& performance, double seconds, const Vector2& from) {
    return (on_floor(joint_at(performance, seconds, Joint::root)) - from).norm();
  }

  Stage stage;
};

TEST_F(Travelling, AClipTravelsFromWhereTheActorStands) {
  EXPECT_LT(distance(play(track(clip("go.bap") + clip("go.bap"))), 6, {0, 4}), 1e-4);
  // The walk leaves the actor at (2, 0), facing +X.
  EXPECT_LT(distance(play(track(walk({{2, 0}}) + clip("go.bap"))), 99, {4, 0}), 1e-4);
}

TEST_F(Travelling, AClipsTravelYieldsToAWalkAndToAnEarlierClip) {
  EXPECT_LT(distance(play(track(clip("go.bap")) + track(walk({{-3, 0}}))), 99, {-3, 0}), 1e-4);
  // The second clip gets the ground at 3 s, with half a second of its own travel left.
  EXPECT_LT(distance(play(track(clip("go.bap")) + track(clip("go.bap", "<StartTime>1.5</StartTime>"))), 99,
                     {0, 2.5F}),
            1e-4);
}

TEST_F(Travelling, AClipOfHigherPriorityTakesTheGroundFromAWalk) {
  const Performance performance =
      play(track(walk({{0, 9}})) + track(clip("go.bap", "<StartTime>2</StartTime><Priority>2</Priority>")));
  EXPECT_NEAR(performance.place_at(0, from_seconds(99)).position.y() -
                  performance.place_at(0, from_seconds(2)).position.y(),
              2, 1e-4);
}

TEST_F(Travelling, AWalkThatIsTakenOverNeverJumps) {
  const Performance performance =
      play(track(walk({{0, 9}})) + track(walk({{3, 0}}, "<StartTime>3</StartTime><Priority>2</Priority>")));
  for (int frame = 1; frame < 300; ++frame) {
    EXPECT_LT(
        distance(performance, frame / 25.0, on_floor(joint_at(performance, (frame - 1) / 25.0, Joint::root))),
        0.05)
        << frame;
  }
  EXPECT_LT(distance(performance, 99, {3, 0}), 1e-4);
}

TEST_F(Travelling, ACutWalkStopsWithItsFeetTogether) {
  const Performance performance =
      stage.perform(aml(body("<Settings><Duration>3</Duration></Settings>" + track(walk({{0, 9}}))) +
                        face("<Settings><Duration>6</Duration></Settings>")));
  EXPECT_LT(distance(performance, 6, performance.place_at(0, from_seconds(3)).position), 0.35);
  EXPECT_EQ(degrees_at(performance, 5, Bap::l_hip_flexion), 0);
}

TEST_F(Travelling, AWholeTurnIsNeverReversedAndAWrappedHeadingIsUnwrapped) {
  stage.with("spin.bap", bap_text({Bap::root_turn}, {{0}, {360}}, 1))
      .with("wrap.bap", bap_text({Bap::root_turn}, {{170}, {-170}}, 1));
  EXPECT_NEAR(degrees_at(play(track(clip("spin.bap"))), 0.75, Bap::root_turn), 270, 0.01);
  EXPECT_NEAR(degrees_at(play(track(clip("wrap.bap"))), 0.5, Bap::root_turn), 10, 0.01);
}

TEST_F(Travelling, InPlaceLeavesTravelOut) {
  const Performance performance =
      stage.perform(aml(body(track(walk({{5, 0}})))), {.idle = false, .in_place = true});
  EXPECT_LT(distance(performance, 3, {0, 0}), 0.03);
  EXPECT_GT(std::abs(degrees_at(performance, 3, Bap::l_hip_flexion)) +
                std::abs(degrees_at(performance, 3, Bap::r_hip_flexion)),
            5);
}

TEST_F(Travelling, APoseDoesNotDependOnWhatWasAskedBefore) {
  const std::string script =
      aml(tag("FA", "<TTS><Text>one two</Text></TTS>") +
          body(track(clip("go.bap") + walk({{2, 0}}) + aimed("PointingAction", {-3, 1, 0}))));
  const Performance played = stage.perform(script, {});
  const Performance sought = stage.perform(script, {});
  std::vector<Pose> poses;
  poses.reserve(250);
  for (std::int64_t frame = 0; frame < 250; ++frame)
    poses.push_back(played.pose_at(0, FrameRate(25).time_of(frame)));
  for (std::int64_t frame = 249; frame >= 0; frame -= 7) {
    EXPECT_EQ(sought.pose_at(0, FrameRate(50).time_of(2 * frame)), poses[static_cast<std::size_t>(frame)]);
  }
}

}  // namespace
}  // namespace troupe::testing
