#include <gmock/gmock.h>

#include "runtime/formats/program_file.h"
#include "tests/runtime/schedule/stage_measures.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

/// A table 1.2 by 0.8 m, with a chair drawn in on either long side.
const std::string dining_room = R"(<Prop id="table" kind="table" x="0" z="0"/>
  <Prop id="near" kind="chair" x="0" z="0.73" heading="180"/><Prop id="far" kind="chair" x="0" z="-0.73"/>)";
const std::string both_seated = R"(<Actor id="a" sit="near"/><Actor id="b" sit="far"/>)";
const std::string both_standing = actor("a", -2, 0) + actor("b", 2, 0);

std::string dialogue(std::string_view content) { return tag("Dialogue", content); }

const Prop& prop_of(const Performance& performance, std::string_view id) {
  return *prop_named(performance.program().scenery.get(), id);
}

PropPose last_pose(const Performance& performance, std::string_view id) {
  return prop_pose(performance, prop_of(performance, id), performance.program().duration);
}

bool ever_rises(const Performance& performance, std::size_t who) {
  return performance.ground(who).seat_changes.size() > 1;
}

TEST(Directions, FollowEachOtherOrStartTogether) {
  // Each word takes half a second.
  const Program program = compile_scene(both_standing + dialogue(R"(
    <Line id="long" by="a">one two three four five six</Line>
    <Wait id="short" for="1s" meanwhile="true"/>
    <Wait id="after" for="2s"/>
    <Gesture id="late" by="b" name="wave" gap="0.5s"/>
    <Line id="with" by="b" meanwhile="true" gap="0.25s">one</Line>
    <Look id="timed" by="a" at="b" start="long.end - 1s"/>)"))
                              .program.value();
  for (const auto& [id, start] : {std::pair("long", 1.0),
                                  {"short", 1.0},
                                  {"after", 4.0},
                                  {"late", 6.5},
                                  {"with", 6.75},
                                  {"timed", 3.0}})
    EXPECT_EQ(cue_named(program, id).start, from_seconds(start)) << id;
}

TEST(Directions, TheSeatedDoAllThatIsWithinReachWithoutRising) {
  const Performance performance =
      perform_scene(dining_room + both_seated + R"(<Prop id="tea" kind="cup" on="table"/>)" + dialogue(R"(
    <Use by="a" prop="tea"/><Give by="a" prop="tea" to="b"/><Put by="b" prop="tea"/><Touch by="a" to="b"/><Point by="a" at="0 1 5"/>)"));
  EXPECT_FALSE(ever_rises(performance, 0));
  EXPECT_FALSE(ever_rises(performance, 1));
  const Vector3 cup = last_pose(performance, "tea").frame.position;
  EXPECT_FLOAT_EQ(cup.y(), 0.74F);
  EXPECT_LT(cup.z(), 0) << "it is on the far half";
}

TEST(Directions, OneWhoStandsComesToOneWhoSits) {
  for (const std::string touch : {R"(<Touch by="a" to="b"/>)", R"(<Touch by="b" to="a"/>)",
                                  R"(<Touch by="b" to="a" kind="shoulder"/>)"}) {
    const Performance performance =
        perform_scene(dining_room + R"(<Actor id="a" sit="near"/>)" + actor("b", 3, 2) + dialogue(touch));
    EXPECT_FALSE(ever_rises(performance, 0)) << touch;
    EXPECT_LT((last_place(performance, 1).position - Vector2(0, 0.73F)).norm(), 1.5F) << touch;
  }
}

TEST(Directions, AnActionFirstDoesWhatItNeeds) {
  const Performance performance =
      perform_scene(dining_room + both_seated + block("bar", 4, 0, 1, 0.6F) +
                    R"(<Prop id="tea" kind="cup" x="4" z="0.1"/>)" + dialogue(R"(<Use by="a" prop="tea"/>)"));
  const Prop& cup = prop_of(performance, "tea");
  EXPECT_FLOAT_EQ(cup.position.y(), 0.9F) << "it stands on the counter";
  EXPECT_TRUE(ever_rises(performance, 0));
  const Time sip = time_of(performance.program().actors[0].cues.at(1), Point::relax);
  const Skeleton& skeleton = performance.skeleton(0);
  const Vector3 mouth = carried_by(skeleton, Joint::skullbase,
                                   frame_of(skeleton, performance.pose_at(0, sip).body, Joint::skullbase),
                                   skeleton.outline.mouth);
  EXPECT_LT((point_in(prop_pose(performance, cup, sip).frame, {0, cup.size.y(), 0}) - mouth).norm(),
            cup.size.x() / 2 + 0.02F);
}

TEST(Directions, OneWhoHasFetchedSomethingTurnsBackToSpeak) {
  const Performance performance =
      perform_scene(block("bar", 0, -3, 2, 0.6F) + R"(<Prop id="tea" kind="cup" on="bar"/>)" +
                    actor("a", 0, -1) + actor("b", 0, 1, 180) +
                    dialogue(R"(<Take by="a" prop="tea"/><Line by="a" to="b">one two three four</Line>)"));
  EXPECT_LT(std::abs(degrees(wrap_angle(last_place(performance, 0).heading))), 50);
}

TEST(Directions, AChairIsPulledOutDrawnInAndLeftOut) {
  const Performance performance = perform_scene(
      dining_room + actor("a", 2, 2) + dialogue(R"(<Sit by="a" on="near"/><Wait for="1s"/><Stand by="a"/>)"));
  const std::vector<Cue>& cues = performance.program().actors[0].cues;
  const auto z_at = [&](Time time) {
    return prop_pose(performance, prop_of(performance, "near"), time).frame.position.z();
  };
  // 0.68 m from the table's edge leaves room to stand.
  EXPECT_NEAR(z_at({}), 0.73, 1e-4);
  EXPECT_NEAR(z_at(cues.at(0).end), 1.08, 1e-3);
  EXPECT_NEAR(z_at(cues.at(2).end), 0.73, 1e-3);
  EXPECT_NEAR(z_at(performance.program().duration), 1.08, 1e-3);
  const Vector3 wrist =
      frame_of(performance.skeleton(0), performance.pose_at(0, cues.at(2).end).body, Joint::r_wrist).position;
  EXPECT_NEAR(wrist.y(), 0.79, 0.035) << "the forearms lie on the table";
  EXPECT_LT(wrist.z(), 0.4);
}

TEST(Directions, ADoorSwingsForWhoeverEntersAndLeaves) {
  const Performance performance =
      perform_scene(R"(<Set name="office"/><Actor id="a"/><Prop id="p" kind="bag" in_hand="a"/>)" +
                    dialogue(R"(<Enter by="a"/><Exit by="a"/>)"));
  EXPECT_FALSE(performance.ground(0).is_present_at({}));
  EXPECT_TRUE(performance.ground(0).is_present_at(from_seconds(2)));
  EXPECT_FALSE(last_pose(performance, "p").is_seen);
  Eigen::AlignedBox1f swings;
  for (const Time time : frames_between({}, performance.program().duration))
    swings.extend(
        Eigen::Vector<float, 1>(degrees(prop_pose(performance, prop_of(performance, "door"), time).swing)));
  EXPECT_LT(swings.min()[0], -85);
  EXPECT_GT(swings.max()[0], 85);
  EXPECT_EQ(last_pose(performance, "door").swing, 0);
}

TEST(Directions, WhatIsOpenedStaysOpenAndWhatRidesGoesAlong) {
  const Performance performance =
      perform_scene(R"(<Set name="kitchen"/><Actor id="a"/><Prop id="dish" kind="plate" on="counter"/>
    <Prop id="fruit" kind="apple" on="dish"/>)" +
                    dialogue(R"(<Open by="a" prop="fridge"/><Put by="a" prop="dish" on="table"/>)"));
  EXPECT_EQ(last_pose(performance, "fridge").swing, prop_of(performance, "fridge").hinge->angle);
  EXPECT_NEAR(last_pose(performance, "dish").frame.position.y(), 0.74, 1e-4);
  EXPECT_LT(
      (last_pose(performance, "fruit").frame.position - last_pose(performance, "dish").frame.position).norm(),
      0.03F);
}

TEST(Directions, KneelingLyingAndJumpingReachTheFloorTheBedAndTheAir) {
  for (const std::string body : {R"(age="child")", R"(height="1.95")"}) {
    const auto height_at = [&](const std::string& content, Joint joint, Point point) {
      const Performance performance = perform_scene(R"(<Prop id="bed" kind="bed" x="3" z="0"/>)" +
                                                    actor("a", 0, 0, 0, body) + dialogue(content));
      const std::vector<Cue>& cues = performance.program().actors[0].cues;
      return frame_of(performance.skeleton(0),
                      performance.pose_at(0, time_of(cues[cues.size() - 2], point)).body, joint)
          .position.y();
    };
    EXPECT_NEAR(height_at(R"(<Posture by="a" name="kneel"/>)", Joint::r_knee, Point::end), 0.05, 0.03)
        << body;
    EXPECT_NEAR(height_at(R"(<Posture by="a" name="lie"/>)", Joint::vt1, Point::end), 0.1, 0.07) << body;
    EXPECT_NEAR(height_at(R"(<Posture by="a" name="lie" on="bed"/>)", Joint::vt1, Point::end), 0.6, 0.1)
        << body;
    EXPECT_GT(height_at(R"(<Gesture by="a" name="jump"/>)", Joint::l_metatarsal, Point::stroke), 0.1) << body;
  }
}

TEST(Directions, AHugPutsNobodyInsideAnother) {
  const std::array<std::string, 3> builds = {R"(age="child")", R"(height="1.55")",
                                             R"(gender="male" height="1.95" build="heavy")"};
  StageMeasures measures;
  for (const std::string& first : builds) {
    for (const std::string& second : builds)
      measures.add(perform_scene(actor("a", -1, 0, 90, first) + actor("b", 1, 0, 0, second) +
                                 dialogue(R"(<Touch by="a" to="b" kind="hug"/>)")),
                   first + second);
  }
  EXPECT_LT(measures.in_another.value, 0.02F) << measures.in_another.where;
}

TEST(Directions, ACompiledProgramMovesThingsAlike) {
  const Performance performance =
      perform_scene(dining_room + both_standing + R"(<Prop id="p" kind="book" on="table"/>)" + dialogue(R"(
    <Sit by="a" on="far"/><Use by="a" prop="p"/><Give by="a" prop="p" to="b"/><Put by="b" prop="p" on="floor"/><Exit by="b"/>)"));
  const Performance read(*read_program(write_program(performance.program(), "."), ".", Disk()));
  for (Time time{}; time < performance.program().duration; time += from_seconds(0.37)) {
    for (const char* id : {"p", "far"})
      EXPECT_TRUE(prop_pose(performance, prop_of(performance, id), time) ==
                  prop_pose(read, prop_of(read, id), time));
  }
}

TEST(Directions, WhatCannotBeDoneSaysWhatToWrite) {
  const std::string stage = dining_room + both_standing +
                            R"(<Prop id="one" kind="cup" in_hand="a"/><Prop id="two" kind="book" in_hand="a"/>
    <Prop id="three" kind="apple" on="table"/><Prop id="high" kind="cup" x="0" y="3" z="3"/>)";
  for (const auto& [content, code, hint] : std::vector<std::array<std::string, 3>>{
           {R"(<Take by="a" prop="three"/>)", "bad-handling", R"(<Put by="a" prop=")"},
           {R"(<Put by="a" prop="one"/><Take by="a" prop="three"/><Take by="a" prop="one"/>)", "bad-handling",
            R"(<Put by="a" prop="two"/>)"},
           {R"(<Touch by="b" to="a"/>)", "bad-touch", "both hands of 'a' are full"},
           {R"(<Put by="a" prop="one" on="pocket"/>)", "bad-handling", "does not fit in a pocket"},
           {R"(<Use by="b" prop="one"/>)", "bad-handling", R"(<Give by="a" prop="one" to="b"/>)"},
           {R"(<Take by="b" prop="table"/>)", "bad-handling", "cannot be lifted"},
           {R"(<Take by="b" prop="high"/>)", "bad-handling", "too high"},
           {R"(<Open by="b" prop="three"/>)", "bad-handling", "nothing that opens"},
           {R"(<Put by="a" prop="one" on="near"/>)", "unknown-place", "has no top"},
           {R"(<Touch by="b" to="a"/>)", "bad-touch", R"(<Put by="a")"},
           {R"(<Exit by="b"/><Take by="b" prop="three"/>)", "not-present", R"(<Enter by="b"/>)"},
           {R"(<Exit by="b"/><Walk by="a" to="b"/>)", "not-present", R"(<Enter by="b"/>)"},
           {R"(<Enter by="b"/>)", "not-present", R"(present="false")"},
           {R"(<Sit by="a" on="near"/><Sit by="b" on="near"/>)", "bad-placing", "'a' sits there"},
           {R"(<Sit by="a" on="near"/><Sit by="b" on="near"/>)", "bad-placing", "free one is 'far'"},
           {R"(<Posture by="a" name="lie" on="near"/>)", "unknown-place", "bed"},
           {R"(<Wait for="1s" meanwhile="true"/>)", "conflicting-values", "nothing is written before"},
           {R"(<Take by="a" prop="one"/>)", "already-there", "already holds"}}) {
    const Compilation compilation = compile_scene(stage + dialogue(content));
    EXPECT_THAT(codes_of(compilation), ::testing::StartsWith(code)) << content;
    EXPECT_LE(count(compilation.diagnostics, Severity::error), 1U)
        << diagnostics_text(compilation.diagnostics);
    EXPECT_THAT(diagnostics_text(compilation.diagnostics), HasSubstr(hint)) << content;
  }
}

}  // namespace
}  // namespace troupe::testing
