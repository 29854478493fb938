#include <gtest/gtest.h>

#include "runtime/base/curves.h"
#include "tests/compiler/gesture/gesture_bench.h"

namespace troupe::testing {
namespace {

// Its phases end at 0.5, 0.8, 1.2 and 1.8 s.
constexpr std::string_view sweep = R"(<Gesture>
  <Preparation><Key duration="0.5"><Hand at="belly" out="12" up="6" forward="18" palm="in"/></Key></Preparation>
  <Stroke hold="0.4"><Key duration="0.3"><Hand out="30" up="16" palm="up"/><Head bow="10"/></Key></Stroke>
</Gesture>)";

Performance sweep_with(std::string_view manner) {
  return perform({.tracks = {gesture_xml("own", manner)}, .own_gesture = sweep});
}

double seconds_to(const Performance& performance, Point point) {
  return to_seconds(time_of(first_cue(performance), point));
}

Vector3 wrist_at(const Performance& performance, double seconds) {
  return position_at(performance, Joint::r_wrist, from_seconds(seconds));
}

BodyPose body_at(const Performance& performance, double seconds) {
  return performance.pose_at(0, from_seconds(seconds)).body;
}

TEST(Expressivity, SpeedShortensEveryPhaseAndKeepsThePose) {
  const Performance plain = sweep_with("");
  const Performance quick = sweep_with("<Speed>2</Speed>");
  for (const auto& [point, seconds] :
       {std::pair{Point::ready, 0.5}, {Point::stroke, 0.8}, {Point::relax, 1.2}, {Point::end, 1.8}}) {
    EXPECT_NEAR(seconds_to(plain, point), seconds, 1e-6);
    EXPECT_NEAR(seconds_to(quick, point), seconds / 2, 1e-6);
  }
  EXPECT_LT((wrist_at(plain, 1.1) - wrist_at(quick, 0.55)).norm(), 0.001F);
}

TEST(Expressivity, ExtentScalesTheStroke) {
  const auto stroke_length = [](std::string_view manner) {
    const Performance performance = sweep_with(manner);
    return (wrist_at(performance, 0.8) - wrist_at(performance, 0.5)).norm();
  };
  EXPECT_NEAR(stroke_length("<Extent>1.5</Extent>") / stroke_length(""), 1.5, 0.15);
  EXPECT_NEAR(stroke_length("<Extent>0.6</Extent>") / stroke_length(""), 0.6, 0.1);
}

TEST(Expressivity, ExtentLeavesAHandOnTheBodyAndHandsThatMeet) {
  for (const std::string_view name : {"me", "applause"}) {
    const Performance plain = perform({.tracks = {gesture_xml(name)}});
    const Performance wide = perform({.tracks = {gesture_xml(name, "<Extent>1.5</Extent>")}});
    const double stroke = seconds_to(plain, Point::stroke);
    EXPECT_NEAR(wrist_at(wide, stroke).x(), wrist_at(plain, stroke).x(), 0.01) << name;
  }
}

TEST(Expressivity, FluidityPassesThroughKeysAndEasesTheWayIn) {
  const Performance abrupt = sweep_with("<Fluidity>0</Fluidity>");
  const Performance flowing = sweep_with("<Fluidity>1</Fluidity>");
  const auto speed_when_ready = [](const Performance& performance) {
    const double ready = seconds_to(performance, Point::ready);
    return (wrist_at(performance, ready + 0.002) - wrist_at(performance, ready - 0.002)).norm() / 0.004F;
  };
  EXPECT_LT(speed_when_ready(abrupt), 0.05F);
  EXPECT_GT(speed_when_ready(flowing), 0.2F);
  EXPECT_NEAR(seconds_to(flowing, Point::ready) / seconds_to(abrupt, Point::ready), 2, 1e-3);
}

TEST(Expressivity, RepeatsMakeTheStrokeThatOften) {
  for (const int repeats : {1, 2, 4}) {
    const Performance performance = sweep_with("<Repeats>" + std::to_string(repeats) + "</Repeats>");
    const Vector3 peak = wrist_at(performance, 0.8);
    int arrivals = 0;
    bool there = false;
    for (int frame = 0; frame < seconds_to(performance, Point::end) * 50; ++frame) {
      const bool was_there =
          std::exchange(there, (wrist_at(performance, frame / 50.0) - peak).norm() < 0.03F);
      arrivals += there && !was_there ? 1 : 0;
    }
    EXPECT_EQ(arrivals, repeats);
  }
}

TEST(Expressivity, IntensityScalesRotations) {
  EXPECT_NEAR(body_at(sweep_with("<Intensity>0.5</Intensity>"), 1)[Bap::skullbase_tilt],
              body_at(sweep_with(""), 1)[Bap::skullbase_tilt] / 2, 1e-5);
}

TEST(ArmMotion, TheHandTravelsOnAnArc) {
  const Performance performance = sweep_with("");
  const auto chord =
      Eigen::ParametrizedLine<float, 3>::Through(wrist_at(performance, 0), wrist_at(performance, 0.5));
  EXPECT_GT(chord.distance(wrist_at(performance, 0.25)), 0.04F);
}

TEST(ArmMotion, TheWristArrivesAfterTheArm) {
  const Performance performance = sweep_with("");
  const auto still_to_turn = [&](Joint joint, double seconds) {
    return degrees(rotation_of(joint, body_at(performance, seconds))
                       .angularDistance(rotation_of(joint, body_at(performance, 1.1))));
  };
  EXPECT_LT(still_to_turn(Joint::r_shoulder, 0.8), 0.1F);
  EXPECT_GT(still_to_turn(Joint::r_wrist, 0.8), 2);
  EXPECT_LT(still_to_turn(Joint::r_wrist, 0.9), 0.1F);
}

TEST(ArmMotion, AnIdleArmKeepsHangingWhenTheShouldersRise) {
  const Performance performance =
      perform({.tracks = {gesture_xml("own")},
               .own_gesture =
                   R"(<Gesture><Stroke><Key duration="1"><Shoulders raise="20"/></Key></Stroke></Gesture>)"});
  const Vector3 moved = wrist_at(performance, 1) - wrist_at(performance, 0);
  EXPECT_GT(moved.y(), 0.03F);
  EXPECT_LT(std::abs(moved.x()), 0.03F);
}

TEST(HeadMotion, TheEyesTurnAgainstTheHeadUnlessAKeyAimsThem) {
  const auto eyes_turn = [](const std::string& eyes) {
    const std::string text =
        R"(<Gesture><Stroke><Key duration="1"><Head turn="20"/>)" + eyes + "</Key></Stroke></Gesture>";
    const FacePose face =
        perform({.tracks = {gesture_xml("own")}, .own_gesture = text}).pose_at(0, from_seconds(1)).face;
    const Vector3 ahead = eye_rotation(face, Side::left) * Vector3::UnitZ();
    return degrees(std::atan2(-ahead.x(), ahead.z()));
  };
  EXPECT_NEAR(eyes_turn(""), -15, 0.1);
  EXPECT_NEAR(eyes_turn(R"(<Eyes turn="10"/>)"), 10, 0.1);
}

}  // namespace
}  // namespace troupe::testing
