#include "runtime/body/joint_limits.h"
#include "tests/runtime/motion/bodies.h"
#include "tests/support/limit_excess.h"

namespace troupe::testing {
namespace {

std::string attitude(double immediacy, double relaxation, const std::string& more = "<Duration>4</Duration>",
                     std::string_view attributes = "") {
  return tag(
      "AttitudeAction",
      tag("Immediacy", std::to_string(immediacy)) + tag("Relaxation", std::to_string(relaxation)) + more,
      attributes);
}

Pose attitude_pose(double immediacy, double relaxation) {
  return Stage()
      .perform(
          aml(body(track(attitude(immediacy, relaxation, "<Duration>4</Duration>", R"(adaptors="false")")))))
      .pose_at(0, from_seconds(2));
}

TEST(Attitudes, ImmediacyLeansTheTrunkAndRelaxationIsAsymmetrical) {
  const auto chest_bow = [](const Pose& pose) {
    return -degrees(
        std::asin((frame_of(hanim_skeleton(), pose.body, Joint::vt1).rotation * Vector3::UnitZ()).y()));
  };
  EXPECT_NEAR(chest_bow(attitude_pose(1, 0.5)), 18, 0.01);
  EXPECT_NEAR(chest_bow(attitude_pose(0.75, 0.5)), 9, 0.01);
  EXPECT_NEAR(chest_bow(attitude_pose(0, 0.5)), -5.6, 0.01);
  EXPECT_EQ(attitude_pose(0.5, 0).body[Bap::root_lateral], 0);
  EXPECT_GT(std::abs(attitude_pose(0.5, 1).body[Bap::root_lateral]), 0.04);
}

TEST(Attitudes, TheFaceMixesJoyAngerAndFear) {
  const auto emotions = Stage().program(aml(body(track(attitude(0, 0))))).library.standard_faces.emotions;
  const FacePose mixed = attitude_pose(0, 0.75).face;
  for (const Fap fap : all_faps)
    EXPECT_NEAR(mixed[fap], emotions[Emotion::anger][fap] / 2 + emotions[Emotion::joy][fap] / 4, 1e-3);
  EXPECT_EQ(attitude_pose(1, 1).face, emotions[Emotion::joy]);
}

TEST(Attitudes, TheShareOfTimeSpentLookingAtThePartnerIsTheImmediacy) {
  const Vector3 partner(0.5F, 1.6F, 1.5F);
  for (const double immediacy : {0.0, 0.3, 0.8, 1.0}) {
    const Performance performance = Stage().perform(
        aml(body(track(attitude(immediacy, 0.6, "<Duration>300</Duration><Target>0.5 1.6 1.5</Target>")))),
        {});
    int looking = 0;
    for (int step = 0; step < 1500; ++step) {
      const JointFrame eye = frames_of(
          performance.skeleton(0), performance.pose_at(0, from_seconds(step / 5.0)))[Joint::l_eyeball_joint];
      looking +=
          (eye.rotation * Vector3::UnitZ()).dot((partner - eye.position).normalized()) > std::cos(radians(5))
              ? 1
              : 0;
    }
    EXPECT_NEAR(looking / 1500.0, immediacy, 0.05);
  }
}

TEST(Attitudes, ATenseActorMakesMoreAdaptors) {
  const auto seconds_with_a_hand_up = [](double relaxation) {
    const Performance performance =
        Stage().perform(aml(body(track(attitude(0.5, relaxation, "<Duration>600</Duration>")))), {});
    int count = 0;
    for (int second = 0; second < 600; ++second) {
      count += std::max(degrees_at(performance, second, Bap::l_elbow_flexion),
                        degrees_at(performance, second, Bap::r_elbow_flexion)) > 70
                   ? 1
                   : 0;
    }
    return count;
  };
  const int relaxed = seconds_with_a_hand_up(1);
  EXPECT_GT(relaxed, 10);
  EXPECT_GT(seconds_with_a_hand_up(0), relaxed * 1.2);
}

TEST(Attitudes, StayWithinLimitsAndNeverJump) {
  for (const std::string& figure : figures) {
    const std::string more = "<Duration>14</Duration><Target>camera</Target>";
    const Performance performance =
        Stage().perform(aml(figure + body(track(attitude(0, 0, more) + attitude(1, 0, more) +
                                                attitude(0, 1, more) + attitude(1, 1, more)))),
                        {});
    EXPECT_LT(largest_turn(performance), 45) << figure;
    float excess = 0;
    for (Time time{}; time < performance.program().duration; time += std::chrono::milliseconds(200)) {
      const BodyPose pose = performance.pose_at(0, time).body;
      for (const Joint joint : all_joints) excess = std::max(excess, limit_excess(joint, pose));
    }
    EXPECT_LT(degrees(excess), 0.01) << figure;
  }
}

}  // namespace
}  // namespace troupe::testing
