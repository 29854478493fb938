#include <gmock/gmock.h>

#include "tests/runtime/schedule/scenes.h"

namespace troupe::testing {
namespace {

/// They face each other along Z, with a counter behind `a`.
const std::string pair_at_bar = block("bar", 0, -3, 2, 0.6F) + R"(<Prop id="tea" kind="cup" on="bar"/>)" +
                                actor("a", 0, -1) + actor("b", 0, 1, 180);

float last_bearing_of_first(const std::string& content) {
  return std::abs(degrees(wrap_angle(last_place(perform_scene(content), 0).heading)));
}

TEST(Blocking, ALineStartsBeforeBusinessEndsAndTheNextActionAfterIt) {
  const auto program_with = [](std::string_view attributes, std::string_view goal) {
    return compile_scene(
               pair_at_bar +
               tag("Dialogue",
                   fmt::format(
                       R"(<Walk id="w" by="a" to="{}"/><Line id="l" by="b" {}>one</Line><Take id="t" by="a" prop="tea"/>)",
                       goal, attributes)))
        .program.value();
  };
  const Program over = program_with("", "5 0 -1");
  EXPECT_EQ(cue_named(over, "l").start, cue_named(over, "w").end - from_seconds(2) + from_seconds(0.15));
  EXPECT_EQ(cue_named(over, "t").start, cue_named(over, "w").end + from_seconds(0.15));
  const Program asked = program_with(R"(gap="0s")", "5 0 -1");
  EXPECT_EQ(cue_named(asked, "l").start, cue_named(asked, "w").end);
  const Program brief = program_with("", "0 0 -0.9");
  EXPECT_EQ(cue_named(brief, "l").start, cue_named(brief, "w").start + from_seconds(0.15));
}

TEST(Blocking, PeopleReturnToTheirPartnerOrTheViewer) {
  const std::string line = R"(>one two three four</Line>)";
  EXPECT_LT(
      last_bearing_of_first(pair_at_bar + tag("Dialogue", R"(<Take by="a" prop="tea"/><Line by="b")" + line)),
      30);
  EXPECT_LT(last_bearing_of_first(actor("a", 0, 0) +
                                  tag("Dialogue", R"(<Point by="a" at="3 1 -2"/><Line by="a")" + line)),
            30);
  EXPECT_GT(last_bearing_of_first(pair_at_bar +
                                  tag("Dialogue", R"(<Turn by="a" to="bar"/><Line by="a" to="b")" + line)),
            170);
}

TEST(Blocking, ASpeakerTurnsRoundToTheOneAddressee) {
  const std::string content = actor("a", 0, 0, 170) + actor("b", 0, 2) +
                              tag("Dialogue", R"(<Line by="a" to="b">one two three four</Line>)");
  EXPECT_EQ(codes_of(compile_scene(content)), "");
  EXPECT_LT(last_bearing_of_first(content), 40);
}

TEST(Blocking, OnlyASilenceThatNothingAsksForIsWarnedOf) {
  const auto codes = [](std::string_view between, std::string_view attributes) {
    // 26 m at 1.15 m/s.
    return codes_of(compile_scene(
        actor("a", 0, 0) +
        tag("Dialogue",
            fmt::format(
                R"(<Line by="a">one</Line><Walk by="a" to="0 0 12"/>{}<Walk by="a" to="0 0 26"/><Line by="a" {}>one</Line>)",
                between, attributes))));
  };
  EXPECT_EQ(codes("", ""), "long-silence");
  EXPECT_EQ(codes(R"(<Line by="a">one</Line>)", ""), "");
  EXPECT_EQ(codes(R"(<Wait for="1s"/>)", ""), "");
  EXPECT_EQ(codes("", R"(gap="0.5s")"), "");
}

TEST(Blocking, WhatAnUnwrittenStepHasDoneIsNoMistake) {
  const auto codes = [](std::string_view actions) {
    return codes_of(compile_scene(
        block("bar", 0, -3, 2, 0.6F) +
        R"(<Prop id="pc" kind="laptop" on="bar"/><Prop id="seat" kind="chair" x="0" z="0"/><Actor id="a" sit="seat"/>)" +
        tag("Dialogue", actions)));
  };
  EXPECT_EQ(codes(R"(<Open by="a" prop="pc"/><Stand by="a"/>)"), "");
  EXPECT_EQ(codes(R"(<Stand by="a"/><Stand by="a"/>)"), "already-there");
}

TEST(Blocking, OneWhoLiesStaysSoForAHandOnTheShoulderAndSitsUpWhenTold) {
  const Performance performance = perform_scene(
      R"(<Prop id="couch" kind="exam_couch" x="0" z="0"/><Actor id="a" sit="couch"/>)" + actor("b", 2, 2) +
      tag("Dialogue",
          R"(<Posture by="a" name="lie" on="couch"/><Touch id="t" by="b" to="a" kind="shoulder"/><Sit by="a" on="couch"/>)"));
  const Time touched = time_of(cue_named(performance.program(), "t"), Point::relax);
  const auto joint = [&](std::size_t who, Joint name) -> Vector3 {
    return frame_of(performance.skeleton(who), performance.pose_at(who, touched).body, name).position;
  };
  EXPECT_EQ(performance.ground(0).seating_at(touched).recline, 1);
  EXPECT_LT(std::min((joint(1, Joint::r_wrist) - joint(0, Joint::l_shoulder)).norm(),
                     (joint(1, Joint::r_wrist) - joint(0, Joint::r_shoulder)).norm()),
            0.17F);
  const Seating last = performance.ground(0).seating_at(performance.program().duration);
  EXPECT_EQ(last.recline, 0);
  EXPECT_EQ(last.depth, 1);
}

TEST(Blocking, TheOthersDoNotGatherRoundALatecomer) {
  const Performance performance = perform_scene(R"(<Actor id="a"/><Actor id="b"/>)" + actor("c", 6, 0) +
                                                tag("Dialogue", R"(<Walk by="c" to="a"/>)"));
  EXPECT_LT(performance.ground(0).start.position.norm(), 1);
}

}  // namespace
}  // namespace troupe::testing
