#include "runtime/body/clip.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

constexpr Bap elbow = Bap::l_elbow_flexion;
constexpr Bap knee = Bap::l_knee_flexion;
constexpr float close = 0.002F;
const std::vector<Bap> shoulder = {Bap::l_shoulder_flexion, Bap::l_shoulder_abduct, Bap::l_shoulder_twisting};

class Mixing : public ::testing::Test {
 protected:
  Mixing() {
    stage.with("20.bap", constant_bap({elbow}, {20})).with("60.bap", constant_bap({elbow}, {60}));
    stage.with("both.bap", constant_bap({elbow, knee}, {20, -30}));
  }

  Performance play(const std::string& tracks, bool idle = false) {
    return stage.perform(aml(body(tracks)), {.idle = idle});
  }

  Stage stage;
};

TEST_F(Mixing, EqualPrioritiesAverage) {
  const Performance performance = play(track(clip("20.bap")) + track(clip("60.bap")) + track(wait("4")));
  EXPECT_NEAR(degrees_at(performance, 1, elbow), 40, close);
  EXPECT_NEAR(degrees_at(performance, 3, elbow), 40, close) << "clips that end together are held together";
}

TEST_F(Mixing, ThreeEqualBallJointsAverageOnOneAxis) {
  std::string tracks;
  for (const int angle : {20, 60, 70}) {
    stage.with(std::to_string(angle) + "s.bap", constant_bap(shoulder, {static_cast<double>(angle), 0, 0}));
    tracks += track(clip(std::to_string(angle) + "s.bap"));
  }
  EXPECT_NEAR(degrees_at(play(tracks), 1, Bap::l_shoulder_flexion), 50, close);
}

TEST_F(Mixing, TheHigherPriorityWinsOnlyWhatItDrives) {
  const Performance performance =
      play(track(clip("both.bap")) + track(clip("60.bap", "<Priority>2</Priority>")));
  EXPECT_NEAR(degrees_at(performance, 1, elbow), 60, close);
  EXPECT_NEAR(degrees_at(performance, 1, knee), -30, close);
}

TEST_F(Mixing, BallJointsBlendAlongTheShortestArc) {
  stage.with("a.bap", constant_bap(shoulder, {170, 0, 0}))
      .with("b.bap", constant_bap(shoulder, {-170, 0, 0}));
  EXPECT_NEAR(
      std::abs(degrees_at(play(track(clip("a.bap")) + track(clip("b.bap"))), 1, Bap::l_shoulder_flexion)),
      180, 0.01);
  // Halfway between quarter turns about -X and +Z is the quaternion (2, -1, 0, 1) / sqrt(6). It takes the
  // hanging arm to (2, -1, 2) / 3, where blending angles would give (0.71, -0.5, 0.5).
  stage.with("a.bap", constant_bap(shoulder, {90, 0, 0})).with("b.bap", constant_bap(shoulder, {0, 90, 0}));
  const Pose pose = play(track(clip("a.bap")) + track(clip("b.bap"))).pose_at(0, from_seconds(1));
  EXPECT_LT((rotation_of(Joint::l_shoulder, pose.body) * -Vector3::UnitY() - Vector3(2, -1, 2) / 3).norm(),
            1e-4);
}

TEST_F(Mixing, ALoneClipIsCopiedExactlyToItsLastFrame) {
  // Angles that a round trip through a rotation would change.
  stage.with("odd.bap", bap_text(shoulder, {{200, 100, -190}, {10, 90, 30}, {-20, 5, 270}}, 25));
  const Program program = stage.program(aml(body(track(clip("odd.bap")))));
  const Clip& source = *program.library.clips.begin()->clip;
  const Performance performance(program, {.idle = false});
  ASSERT_EQ(program.rate.frames_in(program.duration), 3);
  for (std::size_t frame = 0; frame < 3; ++frame)
    EXPECT_EQ(performance.pose_at(0, source.times[frame]).body, source.body[frame]);
}

TEST_F(Mixing, ACueFadesWithinItsOwnSpan) {
  const Performance performance =
      play(track(clip("60.bap", "<StartTime>1</StartTime>", R"(hold="false")") + wait("1")));
  EXPECT_EQ(degrees_at(performance, 1, elbow), 0);
  EXPECT_NEAR(degrees_at(performance, 1.125, elbow), 30, close);
  EXPECT_NEAR(degrees_at(performance, 1.25, elbow), 60, close);
  EXPECT_NEAR(degrees_at(performance, 2.75, elbow), 60, close);
  EXPECT_EQ(degrees_at(performance, 3, elbow), 0);
}

TEST_F(Mixing, ALastPoseStaysUntilALaterClipDrivesThoseJoints) {
  const Performance performance =
      play(track(clip("both.bap") + wait("1") + clip("60.bap", "", R"(hold="false")") + wait("1")));
  EXPECT_NEAR(degrees_at(performance, 2.5, elbow), 20, close);
  EXPECT_NEAR(degrees_at(performance, 4, elbow), 60, close);
  EXPECT_EQ(degrees_at(performance, 5.5, elbow), 0);
  EXPECT_NEAR(degrees_at(performance, 5.5, knee), -30, close);
}

TEST_F(Mixing, AHeldPoseLiesBeneathEvenTheLowestPriority) {
  const Performance performance =
      play(track(clip("60.bap", "<Priority>9</Priority>") + clip("20.bap", "<Priority>0</Priority>")));
  EXPECT_NEAR(degrees_at(performance, 3, elbow), 20, close);
}

TEST_F(Mixing, AResetClearsHeldPosesWithinItsMask) {
  const Performance performance =
      play(track(clip("both.bap") + wait("3")) +
           track("<Mask>arms</Mask><ResettingAction><StartTime>3</StartTime></ResettingAction>"));
  EXPECT_NEAR(degrees_at(performance, 3, elbow), 20, close);
  EXPECT_EQ(degrees_at(performance, 4, elbow), 0);
  EXPECT_NEAR(degrees_at(performance, 4, knee), -30, close);
}

TEST_F(Mixing, MasksByNameAndByDigitsAgree) {
  std::string digits;
  for (int number = 1; number <= 296; ++number) digits += number == 38 ? "1 " : "0 ";
  for (const std::string& mask : {digits, digits.substr(0, std::size_t{2} * 186),
                                  std::string("head LEFT_ARM"), std::string("upper_body")}) {
    const Performance performance = play(track(tag("Mask", mask) + clip("both.bap")));
    EXPECT_NEAR(degrees_at(performance, 1, elbow), 20, close);
    EXPECT_EQ(degrees_at(performance, 1, knee), 0);
  }
}

TEST_F(Mixing, IntensityScalesRotationsButNotTravelOrHeading) {
  stage.with("go.bap", bap_text({elbow, Bap::root_vertical, Bap::root_frontal, Bap::root_turn},
                                {{40, 0, 0, 0}, {40, 0.1, 2, 90}}, 1));
  const BodyPose pose =
      play(track(clip("go.bap", "<Intensity>0.5</Intensity>"))).pose_at(0, from_seconds(1)).body;
  EXPECT_NEAR(degrees(pose[elbow]), 20, close);
  EXPECT_NEAR(degrees(pose[Bap::root_turn]), 90, close);
  EXPECT_NEAR(pose[Bap::root_frontal], 2, 1e-5);
  EXPECT_NEAR(pose[Bap::root_vertical], 0.1, 1e-5);
}

TEST_F(Mixing, ClipsAreResampledAtTheirSpeed) {
  stage.with("ramp.bap", bap_text({elbow}, {{0}, {30}, {60}}, 1));
  EXPECT_NEAR(degrees_at(play(track(clip("ramp.bap"))), 1.5, elbow), 45, close);
  EXPECT_NEAR(degrees_at(play(track(clip("ramp.bap", "<Speed>fast</Speed>"))), 1, elbow), 45, close);
  EXPECT_NEAR(degrees_at(play(track(clip("ramp.bap", "<Speed>slow</Speed>"))), 1.5, elbow), 30, close);
}

TEST_F(Mixing, IdleLifeLiesBeneathEverything) {
  const Performance alive = play(track(clip("60.bap")), true);
  EXPECT_NEAR(degrees_at(alive, 1, elbow), 60, close);
  EXPECT_GT(degrees_at(alive, 1, Bap::r_elbow_flexion), 5);
  EXPECT_EQ(play(track(wait("5"))).pose_at(0, from_seconds(3)), Pose());
}

TEST_F(Mixing, TheRestOfALegThatAClipDrivesIsNotPlanted) {
  stage.with("kick.bap", constant_bap({Bap::l_hip_flexion, Bap::root_vertical}, {60, -0.2}));
  const Performance performance = play(track(clip("kick.bap")), true);
  EXPECT_EQ(degrees_at(performance, 1, knee), 0);
  EXPECT_LT(degrees_at(performance, 1, Bap::r_knee_flexion), -40);
}

TEST_F(Mixing, AWalkRisesFromAHeldCrouch) {
  stage.with("low.bap", constant_bap({Bap::l_hip_flexion, knee, Bap::root_vertical}, {90, -90, -0.4}));
  const Performance performance = play(track(clip("low.bap") + walk({{0, 4}})), true);
  EXPECT_NEAR(performance.pose_at(0, from_seconds(1)).body[Bap::root_vertical], -0.4, 1e-5);
  EXPECT_GT(performance.pose_at(0, from_seconds(4)).body[Bap::root_vertical], -0.05);
}

TEST_F(Mixing, APostureKeepsItsArmsThroughAWalkAndATurn) {
  const Performance performance = play(track("<PostureAction><Name>arms_crossed</Name></PostureAction>" +
                                             wait("1") + walk({{0, -3}}) + wait("1")));
  for (const double seconds : {3, 4, 5, 6})
    EXPECT_NEAR(degrees_at(performance, seconds, elbow), degrees_at(performance, 99, elbow), close);
}

TEST_F(Mixing, EachGestureOfASpeechIsWholeAtItsStroke) {
  const auto fingers = [&](const std::string& text) {
    const Performance performance =
        stage.perform(aml(tag("FA", tag("TTS", tag("Text", text), R"(start_time="2")"))));
    return degrees_at(performance, 3.1, Bap::r_middle2_flexion);
  };
  EXPECT_NEAR(fingers(R"(<gesture name="count_one"/>a b <gesture name="count_two"/>c d)"),
              fingers(R"(a b <gesture name="count_two"/>c d)"), 1);
}

TEST_F(Mixing, APostureLastsUntilAReset) {
  stage.with("up.gesture", R"(<Gesture><Stroke><Key duration="1"><Head bow="20"/></Key></Stroke></Gesture>)");
  const Performance performance = play(
      track("<PostureAction><Name>up</Name></PostureAction>" + wait("5") + "<ResettingAction/>" + wait("1")));
  const auto bow_at = [&](double seconds) {
    return degrees(frame_of(performance.skeleton(0), performance.pose_at(0, from_seconds(seconds)).body,
                            Joint::skullbase)
                       .rotation.angularDistance(Rotation::Identity()));
  };
  EXPECT_NEAR(bow_at(5.9), 20, 0.01);
  EXPECT_EQ(bow_at(7), 0);
}

}  // namespace
}  // namespace troupe::testing
