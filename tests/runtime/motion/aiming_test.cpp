#include "runtime/body/joint_limits.h"
#include "tests/runtime/motion/bodies.h"
#include "tests/support/limit_excess.h"

namespace troupe::testing {
namespace {

const std::vector<Vector3> targets = {{0, 1.5F, 4},    {3, 1, 1},         {-2, 2.8F, 1},
                                      {0.6F, 0, 1.2F}, {-4, 1.2F, -0.4F}, {1, 1.4F, -5},
                                      {0, 1, -3},      {45, 10, 10},      {-0.3F, 1.1F, 0.9F}};

float degrees_between(const Vector3& a, const Vector3& b) {
  return degrees(std::atan2(a.cross(b).norm(), a.dot(b)));
}

/// How far the line from shoulder to fingertip misses the target.
float pointing_error(const Performance& performance, Time time, Side side, const Vector3& target) {
  const Skeleton& skeleton = performance.skeleton(0);
  const JointFrames frames = frames_of(skeleton, performance.pose_at(0, time));
  const Joint finger = on_side(side, Joint::l_index3);
  const Vector3 from = frames[on_side(side, Joint::l_shoulder)].position;
  return degrees_between(carried_by(skeleton, finger, frames[finger], tip_of(skeleton, finger)) - from,
                         target - from);
}

float gaze_error(const Performance& performance, Time time, const Vector3& target) {
  const JointFrames frames = frames_of(performance.skeleton(0), performance.pose_at(0, time));
  float error = 0;
  for (const Joint eye : {Joint::l_eyeball_joint, Joint::r_eyeball_joint}) {
    error = std::max(error,
                     degrees_between(frames[eye].rotation * Vector3::UnitZ(), target - frames[eye].position));
  }
  return error;
}

TEST(Pointing, TheNearerArmHitsTheTargetFromStrokeToRelax) {
  for (const std::string& figure : figures) {
    for (const Vector3& target : targets) {
      SCOPED_TRACE(figure + ::testing::PrintToString(std::vector(target.begin(), target.end())));
      const Performance performance =
          Stage().perform(aml(figure + body(track(aimed("PointingAction", target)))), {});
      const Cue& cue = performance.program().actors[0].cues[0];
      const Side side =
          seen_from(performance.place_at(0, cue.end), target).x() > 0.02F ? Side::left : Side::right;
      for (const Point point : {Point::stroke, Point::relax}) {
        EXPECT_LT(pointing_error(performance, time_of(cue, point), side, target), 0.1);
        for (const Joint joint : all_joints)
          EXPECT_EQ(limit_excess(joint, performance.pose_at(0, time_of(cue, point)).body), 0)
              << name_of(joint);
      }
      EXPECT_EQ(performance.place_at(0, cue.end).heading != 0, target.z() < -1)
          << "it turns only for what is behind";
      EXPECT_LT(largest_turn(performance), 45);
    }
  }
}

TEST(Pointing, StaysOnTargetWhileTheActorWalks) {
  const Vector3 target(3, 1.5F, 5);
  const Performance performance = Stage().perform(
      aml(body(track(walk({{0, 4}})) +
               track(aimed("PointingAction", target, "<StartTime>1</StartTime><Duration>1.5</Duration>")))),
      {});
  for (const double seconds : {1.7, 2.2, 2.7, 3.1})
    EXPECT_LT(pointing_error(performance, from_seconds(seconds), Side::left, target), 0.1);
}

TEST(Pointing, TheSeatedTwistRoundToATargetBehindThem) {
  const Vector3 target(1, 1.5F, -4);
  const Performance performance =
      Stage().perform(aml(body(track("<SittingAction/>" + aimed("PointingAction", target)))), {});
  const Time stroke = time_of(performance.program().actors[0].cues[1], Point::stroke);
  EXPECT_EQ(performance.ground(0).seating_at(stroke).depth, 1);
  const JointFrame head =
      frame_of(performance.skeleton(0), performance.pose_at(0, stroke).body, Joint::skullbase);
  EXPECT_GT(degrees(heading_of(on_floor(head.rotation * Vector3::UnitZ()))), 80)
      << "it looks over the left shoulder";
  EXPECT_LT(pointing_error(performance, stroke, Side::left, target), 0.1);
}

TEST(Pointing, LeavesAnyPostureWithoutAJump) {
  for (const std::string& figure : figures) {
    for (const char* posture : {"hands_behind_back", "arms_crossed", "hands_on_hips"}) {
      const std::string cues = tag("PostureAction", tag("Name", posture)) +
                               aimed("PointingAction", {-1, 1.6F, 3}) + aimed("PointingAction", {3, 2.5F, 1});
      EXPECT_LT(largest_turn(Stage().perform(aml(figure + body(track(cues))), {})), 45) << figure << posture;
    }
  }
}

TEST(Gazing, TheEyesRestOnTheTarget) {
  for (const std::string& figure : figures) {
    for (const Vector3& target : targets) {
      SCOPED_TRACE(figure + ::testing::PrintToString(std::vector(target.begin(), target.end())));
      const Performance performance =
          Stage().perform(aml(figure + body(track(aimed("GazeAction", target)))), {});
      const Cue& cue = performance.program().actors[0].cues[0];
      for (const Point point : {Point::stroke, Point::relax})
        EXPECT_LT(gaze_error(performance, time_of(cue, point), target), 0.1);
      EXPECT_LT(largest_turn(performance), 45);
    }
  }
}

TEST(Gazing, TheEyesLeadTheHeadAndTheHeadLeadsTheTrunk) {
  const Performance performance = Stage().perform(aml(body(track(aimed("GazeAction", {3, 1.6F, 2})))));
  const auto halfway_at = [&](Joint joint) {
    const auto yaw = [&](double seconds) {
      return heading_of(on_floor(
          frames_of(performance.skeleton(0), performance.pose_at(0, from_seconds(seconds)))[joint].rotation *
          Vector3::UnitZ()));
    };
    double seconds = 0;
    while (yaw(seconds) < yaw(1) / 2) seconds += 0.01;
    return seconds;
  };
  EXPECT_LT(halfway_at(Joint::l_eyeball_joint) + 0.08, halfway_at(Joint::skullbase));
  EXPECT_LT(halfway_at(Joint::skullbase) + 0.08, halfway_at(Joint::vt1));
}

TEST(Gazing, KeepsItsTargetThroughANodAndYieldsTheHeadToAHigherPriority) {
  const Vector3 target(1, 1.6F, 3);
  Stage stage;
  stage.with("dip.bap", constant_bap({Bap::skullbase_tilt, Bap::skullbase_torsion}, {-12, 0}));
  const Performance nodding =
      stage.perform(aml(body(track(aimed("GazeAction", target)) + track(clip("dip.bap")))));
  EXPECT_LT(gaze_error(nodding, from_seconds(1), target), 0.1);
  EXPECT_GT(degrees_at(nodding, 1, Bap::skullbase_torsion), 3);
  const Performance held = stage.perform(
      aml(body(track(aimed("GazeAction", target)) + track(clip("dip.bap", "<Priority>2</Priority>")))));
  EXPECT_EQ(degrees_at(held, 1, Bap::skullbase_torsion), 0);
}

}  // namespace
}  // namespace troupe::testing
