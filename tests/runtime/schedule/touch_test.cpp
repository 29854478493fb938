#include "runtime/body/joint_limits.h"
#include "runtime/formats/program_file.h"
#include "runtime/motion/carrying.h"
#include "runtime/motion/hand_placing.h"
#include "tests/runtime/schedule/scenes.h"
#include "tests/support/limit_excess.h"

namespace troupe::testing {
namespace {

const std::array<std::string, 3> bodies = {R"(age="child")", R"(height="1.5")",
                                           R"(gender="male" height="1.98")"};
const std::string cup = R"(<Prop id="cup" kind="box" width="0.08" height="0.1" depth="0.08" in_hand="a"/>)";

std::string touch(std::string_view kind, std::string_view more = "", std::string_view partner = "b") {
  return tag("TouchAction", tag("Kind", kind) + tag("Target", partner) + std::string(more));
}

std::string two(std::string_view first = "", std::string_view second = "") {
  return actor("a", -1.5F, 0, 90, first) + actor("b", 1, 0.5F, 0, second);
}

Vector3 palm_at(const Performance& performance, std::size_t who, Time time, Side side = Side::right) {
  const Skeleton& skeleton = performance.skeleton(who);
  const JointFrame wrist =
      frame_of(skeleton, performance.pose_at(who, time).body, on_side(side, Joint::l_wrist));
  return wrist.position + wrist.rotation * palm_offset(skeleton, side);
}

std::vector<Time> contact_of(const Performance& performance) {
  const Cue& cue = performance.program().actors[0].cues[0];
  return frames_between(time_of(cue, Point::stroke), time_of(cue, Point::relax));
}

float widest_gap(const Performance& performance, Side side = Side::right) {
  float widest = 0;
  for (const Time time : contact_of(performance))
    widest =
        std::max(widest, (palm_at(performance, 0, time, side) - palm_at(performance, 1, time, side)).norm());
  return widest;
}

/// The worst of a test's performances; angles are degrees.
struct Worst {
  float gap = 0;
  float turn = 0;
  float excess = 0;

  void add(const Performance& performance, float new_gap) {
    gap = std::max(gap, new_gap);
    for (std::size_t who = 0; who < 2; ++who) {
      BodyPose before = performance.pose_at(who, {}).body;
      for (const Time time : frames_between({}, performance.program().duration)) {
        const BodyPose now = performance.pose_at(who, time).body;
        for (const Joint joint : all_joints) {
          turn = std::max(turn, degrees(rotation_of(joint, now).angularDistance(rotation_of(joint, before))));
          excess = std::max(excess, degrees(limit_excess(joint, now)));
        }
        before = now;
      }
    }
  }

  void expect_within(float widest) const {
    ::testing::Test::RecordProperty(
        "worst",
        fmt::format("{:.1f} cm, {:.1f} deg a frame, {:.1f} deg past a limit", 100 * gap, turn, excess));
    EXPECT_LT(gap, widest);
    EXPECT_LT(turn, 45);
    EXPECT_LT(excess, 0.5F);
  }
};

void expect_palms_to_meet(std::string_view kind) {
  Worst worst;
  for (const std::string& first : bodies) {
    for (const std::string& second : bodies) {
      for (const Side side : both_sides) {
        const Performance performance =
            perform_scene(two(first, second) + does("a", touch(kind, tag("Hand", side_names[side]))));
        worst.add(performance, widest_gap(performance, side));
      }
    }
  }
  worst.expect_within(0.02F);
}

TEST(Touch, PalmsStayTogetherThroughAHandshake) { expect_palms_to_meet("handshake"); }

TEST(Touch, PalmsMeetInAHighFive) { expect_palms_to_meet("high_five"); }

TEST(Touch, AHandRestsOnTheNearShoulder) {
  Worst worst;
  for (std::size_t first = 0; first < bodies.size(); ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      const Performance performance =
          perform_scene(two(bodies[first], bodies[second]) + does("a", touch("shoulder")));
      float gap = 0;
      for (const Time time : contact_of(performance)) {
        const Vector3 joint =
            frame_of(performance.skeleton(1), performance.pose_at(1, time).body, Joint::l_shoulder).position;
        EXPECT_GT(palm_at(performance, 0, time).y(), joint.y());
        gap = std::max(gap, (palm_at(performance, 0, time) - joint).norm());
      }
      worst.add(performance, gap);
    }
  }
  worst.expect_within(0.08F);
  EXPECT_EQ(
      codes_of(compile_scene(two(R"(height="1.6")", R"(height="1.85")") + does("a", touch("shoulder")))), "");
}

TEST(Touch, APropChangesHandsWithNoJump) {
  Worst worst;
  for (const std::string& first : bodies) {
    for (const std::string& second : bodies) {
      const Performance performance =
          perform_scene(two(first, second) + cup + does("a", touch("give", tag("Prop", "cup"))));
      const Prop& prop = performance.program().scenery->props[0];
      const auto middle = [&](Time time) -> Vector3 {
        const JointFrame frame = prop_pose(performance, prop, time).frame;
        return frame.position + frame.rotation * Vector3(0, 0.05F, 0);
      };
      const Time end = performance.program().duration;
      EXPECT_NEAR((middle({}) - palm_at(performance, 0, {})).norm(), 0.04F, 1e-4F);
      EXPECT_NEAR((middle(end) - palm_at(performance, 1, end)).norm(), 0.04F, 1e-4F);
      const std::vector<Time> contact = contact_of(performance);
      float drift = 0;
      for (const Time time : contact) drift = std::max(drift, (middle(time) - middle(contact[0])).norm());
      worst.add(performance, drift);
      for (const Time time : frames_between({}, end)) {
        const Rotation now = prop_pose(performance, prop, time).frame.rotation;
        const Rotation next = prop_pose(performance, prop, time + from_seconds(0.04)).frame.rotation;
        EXPECT_LT(degrees(now.angularDistance(next)), 15);
        EXPECT_GT((now * Vector3::UnitY()).y(), 0.75F) << "it stays upright";
      }
    }
  }
  worst.expect_within(0.01F);
}

TEST(Touch, BothHaveACueOfTheSameTimesAndTheStrokeCanBeTimed) {
  const Performance performance = perform_scene(
      two() +
      does("a", touch("handshake", tag("StartTime", "8s", R"(at="stroke")") + tag("Duration", "2s"))));
  const Cue& first = performance.program().actors[0].cues.at(0);
  const Cue& second = performance.program().actors[1].cues.at(0);
  EXPECT_EQ(time_of(first, Point::stroke), from_seconds(8));
  EXPECT_EQ(time_of(first, Point::relax), from_seconds(10));
  EXPECT_EQ(first.start, second.start);
  EXPECT_EQ(first.phases, second.phases);
  EXPECT_LT(widest_gap(performance), 0.02F);
}

TEST(Touch, TwoWhoStandTooCloseStepBackWithoutTurning) {
  const Performance performance =
      perform_scene(actor("a", -0.25F, 0, 90) + actor("b", 0.25F, 0, -90) + does("a", touch("handshake")));
  EXPECT_LT(last_place(performance, 0).position.x(), -0.35F);
  EXPECT_GT(last_place(performance, 1).position.x(), 0.35F);
  for (const Time time : frames_between({}, performance.program().duration))
    EXPECT_NEAR(degrees(performance.place_at(0, time).heading), 90, 0.1);
}

TEST(Touch, HandsMeetAcrossACounter) {
  const Performance performance =
      perform_scene(actor("a", 0.5F, 2, 180) + actor("b", 0, -0.55F) + block("counter", 0, 0, 5, 0.6F, 1) +
                    does("a", touch("handshake")));
  EXPECT_GT(last_place(performance, 0).position.y(), 0.45F);
  EXPECT_LT(widest_gap(performance), 0.02F);
  EXPECT_GT(palm_at(performance, 0, contact_of(performance)[0]).y(), 1.05F);
}

TEST(Touch, ASeatedPartnerStaysSoAndAGestureDoesNotPartTheHands) {
  const std::string wave = tag("GestureAction", tag("Name", "wave") + tag("StartTime", "t.stroke")) +
                           aimed("GazeAction", {0, 1, -5}, tag("StartTime", "t.stroke"));
  const Performance performance =
      perform_scene(actor("a", -2, 2) + R"(<Prop id="c" kind="chair" x="0" z="0"/><Actor id="b" sit="c"/>)" +
                    does("a", tag("TouchAction", tag("Target", "b"), R"(id="t")")) + does("b", wave));
  EXPECT_EQ(performance.ground(1).seating_at(contact_of(performance)[0]).depth, 1);
  EXPECT_LT(widest_gap(performance), 0.02F);
}

TEST(Touch, WhatCannotBeMadeIsAnError) {
  const std::string give = touch("give", tag("Prop", "cup"));
  const std::string later = tag("StartTime", "t.stroke");
  for (const std::string& scene : {
           two() + does("a", touch("handshake", "", "a")),
           two() + does("a", touch("give")),
           two() + does("a", touch("handshake")) + does("b", touch("handshake", "", "a")),
           two() + cup + does("a", touch("high_five", tag("Prop", "cup"))),
           two() + cup + does("a", give + give),
           two() + cup +
               does("a", touch("handshake", tag("Hand", "left")) + touch("handshake", tag("Hand", "right"))),
           two() + cup + does("a", give) +
               does("b",
                    touch("give", tag("Prop", "cup") + tag("Hand", "left") + tag("StartTime", "10"), "a")),
           two(bodies[0], bodies[2]) + does("a", touch("shoulder")),
           two() + does("a", tag("TouchAction", tag("Target", "b"), R"(id="t")")) +
               does("b", walk({{3, 0}}, later)),
       }) {
    EXPECT_EQ(codes_of(compile_scene(scene)), "bad-touch") << scene;
  }
  EXPECT_EQ(codes_of(compile_scene(two() + does("a", touch("handshake", "", "c")))), "unknown-actor");
  EXPECT_EQ(codes_of(compile_scene(two() + does("a", give))), "unknown-target");
}

TEST(Touch, ACompiledProgramReplaysExactly) {
  const Performance source =
      perform_scene(two(bodies[2], bodies[0]) + cup + block("desk", -0.4F, 0, 0.4F, 1) +
                    does("a", touch("give", tag("Prop", "cup") + tag("Hand", "left")) + touch("handshake") +
                                  touch("high_five") + touch("shoulder") + walk_to("-2 0 0") + walk_to("b")));
  Result<Program> read = read_program(write_program(source.program(), "."), ".", Stage().files());
  ASSERT_TRUE(read) << read.error().message;
  const Performance replay(std::move(*read));
  for (const Time time : frames_between({}, source.program().duration)) {
    for (std::size_t who = 0; who < 2; ++who)
      ASSERT_TRUE(source.pose_at(who, time) == replay.pose_at(who, time)) << to_seconds(time);
  }
}

TEST(Touches, GoRoundSomeoneWhoStandsBetween) {
  const Performance performance = perform_scene(actor("a", -0.55F, 0, 90) + actor("b", 0.55F, 0, -90) +
                                                actor("c", 0, 0) + does("a", touch("high_five")));
  const Vector3 meeting = std::get<TouchAction>(performance.program().actors[0].cues[0].action).meeting;
  EXPECT_GT(on_floor(meeting).norm(), 0.3F);
}

TEST(Touches, ASecondTouchAtOnceShowsTheFirst) {
  const Compilation compilation = compile_scene(two() + actor("c", 3, 0) + does("a", touch("handshake")) +
                                                does("c", touch("handshake", tag("StartTime", "1"))));
  ASSERT_EQ(codes_of(compilation), "bad-touch");
  EXPECT_EQ(compilation.diagnostics[0].notes.at(0).message, "this is the other touch");
}

TEST(Touches, GivingWhatOneNeverHoldsIsAnErrorOnEstimatedSpeechToo) {
  Stage stage;
  stage.options.estimated_speech = true;
  const auto codes = [&](std::string_view giver, std::string_view taker) {
    const std::string gift = touch("give", tag("Prop", "cup") + tag("StartTime", "l.end"), taker);
    return codes_of(
        stage.compile(tag("Scene", cup + two() + R"(<Dialogue><Line id="l" by="a">Here.</Line></Dialogue>)" +
                                       does(giver, gift))));
  };
  EXPECT_EQ(codes("b", "a"), "bad-touch");
  EXPECT_EQ(codes("a", "b"), "");
}

}  // namespace
}  // namespace troupe::testing
