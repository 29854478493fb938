#include <gmock/gmock.h>

#include "tests/runtime/schedule/stage_measures.h"

namespace troupe::testing {
namespace {

Performance with_actions(const std::string& stage, std::string_view actions) {
  return perform_scene(stage + tag("Dialogue", actions));
}

PropPose pose_of_thing(const Performance& performance, std::string_view id, Time time) {
  return prop_pose(performance, *prop_named(performance.program().scenery.get(), id), time);
}

PropPose final_pose_of(const Performance& performance, std::string_view id) {
  return pose_of_thing(performance, id, performance.program().duration);
}

const PropState& final_state_of(const Performance& performance, std::string_view id) {
  return performance.track(*prop_named(performance.program().scenery.get(), id)).back().state;
}

TEST(Stowing, AThingGoesAlongInABagAndComesOutAgain) {
  const Performance performance = with_actions(
      actor("a", 0, 0) +
          R"(<Prop id="bag" kind="bag" in_hand="a"/><Prop id="fruit" kind="apple" in_hand="a"/>)",
      R"(<Put by="a" prop="fruit" on="bag"/><Walk id="w" by="a" to="4 0 0"/><Use by="a" prop="fruit"/>)");
  const PropPose carried = pose_of_thing(performance, "fruit", cue_named(performance.program(), "w").end);
  EXPECT_FALSE(carried.is_seen);
  EXPECT_NEAR(carried.frame.position.x(), 4, 0.4);
  EXPECT_TRUE(final_pose_of(performance, "fruit").is_seen);
  EXPECT_TRUE(final_state_of(performance, "fruit").holder && final_state_of(performance, "bag").holder);
  StageMeasures measures;
  measures.add(performance, "bag");
  EXPECT_LT(measures.leap.value, 0.05F) << measures.leap.where;
}

TEST(Stowing, AFridgeIsOpenedAndShutForWhatGoesIn) {
  const Performance performance = with_actions(
      actor("a", 0, 2) + R"(<Prop id="cold" kind="fridge" x="0" z="0"/><Prop id="jam" kind="can" on="cold"/>
    <Prop id="milk" kind="bottle" in_hand="a"/>)",
      R"(<Put id="p" by="a" prop="milk" on="cold"/>)");
  const Vector3 milk = final_pose_of(performance, "milk").frame.position;
  // The second shelf is at 0.34 + 0.155 of 1.8 m, and 12 mm thick.
  EXPECT_NEAR(milk.y(), 0.903, 1e-3);
  EXPECT_LT(on_floor(milk).cwiseAbs().maxCoeff(), 0.26F);
  EXPECT_GT((milk - final_pose_of(performance, "jam").frame.position).norm(), 0.1F);
  const Time let_go = performance.track(*prop_named(performance.program().scenery.get(), "milk")).back().time;
  EXPECT_NEAR(degrees(pose_of_thing(performance, "cold", let_go).swing), 100, 0.1);
  EXPECT_EQ(final_pose_of(performance, "cold").swing, 0);
}

TEST(Stowing, APocketFreesTheHandAndIsItsOwnersAlone) {
  const std::string stage =
      actor("a", 0, 0) + actor("b", 2, 0) +
      R"(<Prop id="keys" kind="keys" in_pocket="a"/><Prop id="tea" kind="cup" in_hand="b"/>)";
  const Performance performance = with_actions(
      stage,
      R"(<Give by="a" prop="keys" to="b"/><Put by="b" prop="keys" on="pocket"/><Touch by="b" to="a"/>)");
  EXPECT_FALSE(pose_of_thing(performance, "keys", {}).is_seen);
  EXPECT_FALSE(final_pose_of(performance, "keys").is_seen);
  EXPECT_LT(
      (on_floor(final_pose_of(performance, "keys").frame.position) - last_place(performance, 1).position)
          .norm(),
      0.25F);
  const auto refusal = [&](std::string_view actions) {
    return diagnostics_text(compile_scene(stage + tag("Dialogue", actions)).diagnostics);
  };
  EXPECT_THAT(refusal(R"(<Take by="b" prop="keys"/>)"),
              ::testing::HasSubstr(R"(<Give by="a" prop="keys" to="b"/>)"));
  EXPECT_THAT(refusal(R"(<Give by="a" prop="keys" to="b"/><Touch by="b" to="a"/>)"),
              ::testing::HasSubstr(R"(<Put by="b" prop="keys" on="pocket"/>)"));
}

TEST(Stowing, AThingGoesOnTheFreeEndOfABenchWhichIsThenTaken) {
  const std::string stage =
      R"(<Prop id="bench" kind="bench" x="0" z="0"/><Prop id="news" kind="book" in_hand="a"/><Actor id="a" sit="bench"/>)" +
      actor("b", 2, 2);
  const std::string put = R"(<Put by="a" prop="news" on="bench"/>)";
  const Vector3 book = final_pose_of(with_actions(stage, put), "news").frame.position;
  EXPECT_NEAR(book.y(), 0.45, 1e-3);
  EXPECT_NEAR(book.x(), 0.4, 0.1);
  EXPECT_EQ(codes_of(compile_scene(stage + R"(<Prop id="hat" kind="apple" on="bench"/>)" +
                                   tag("Dialogue", R"(<Sit by="b" on="bench2"/>)"))),
            "bad-placing");
}

TEST(Stowing, AThingStartsWithinReachOfWhoeverStandsAtItsTop) {
  const Performance performance = with_actions(
      R"(<Set name="reception"/><Prop id="key" kind="card" on="desk"/><Actor id="a" at="behind_counter"/><Actor id="b" at="counter"/>)",
      R"(<Give by="a" prop="key" to="b"/>)");
  EXPECT_LT((last_place(performance, 0).position - performance.ground(0).start.position).norm(), 0.4F);
}

}  // namespace
}  // namespace troupe::testing
