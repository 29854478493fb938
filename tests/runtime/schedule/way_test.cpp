#include "runtime/base/random.h"
#include "runtime/motion/obstruction.h"
#include "runtime/motion/sitting.h"
#include "tests/runtime/schedule/scenes.h"

namespace troupe::testing {
namespace {

/// The least room, in metres, between the middles of any two actors, and between one and any furniture.
struct Room {
  float actors = 1e9F;
  float furniture = 1e9F;
};

Room room_in(const Performance& performance) {
  Room room;
  const Program& program = performance.program();
  for (const Time time : frames_between({}, program.duration)) {
    for (std::size_t a = 0; a < program.actors.size(); ++a) {
      const Vector2 here = performance.place_at(a, time).position;
      for (std::size_t b = 0; b < a; ++b)
        room.actors = std::min(room.actors, (here - performance.place_at(b, time).position).norm());
      for (const Obstacle& obstacle : program.scenery->obstacles)
        room.furniture = std::min(room.furniture, patch_of(obstacle).distance_to(here));
    }
  }
  return room;
}

void expect_at(const Placement& place, const Vector2& position, float heading) {
  EXPECT_LT((place.position - position).norm(), 0.002F) << place.position.transpose();
  EXPECT_NEAR(degrees(wrap_angle(place.heading - radians(heading))), 0, 1);
}

TEST(Ways, ATurnFacesAnActorWhereThatActorThenStands) {
  const Performance performance =
      perform_scene(actor("a", 0, 0) + actor("b", 0, 2, 90) + does("b", walk({{2, 2}}, "", R"(id="w")")) +
                    does("a", tag("FacingAction", tag("Target", "b") + tag("StartTime", "w.end"))));
  // The eyes are a little ahead of the feet.
  EXPECT_NEAR(degrees(last_place(performance, 0).heading), 46, 1);
}

TEST(Ways, AWalkToAnActorStopsAtTalkingDistance) {
  expect_at(last_place(perform_scene(actor("a", -2, 0) + actor("b", 2, 0) + does("a", walk_to("b"))), 0),
            {0.9F, 0}, 90);
}

TEST(Ways, AWalkToSomeoneWhoWalksEndsWhereTheyStop) {
  const Performance performance = perform_scene(actor("a", -3, 2) + actor("b", 2, -1) +
                                                does("b", walk({{2, 2}})) + does("a", walk_to("b")));
  expect_at(last_place(performance, 0), {0.9F, 2}, 90);
}

TEST(Ways, ALoneActorWalksToCoordinatesAndTurnsToAHeading) {
  const Performance performance = Stage().perform(aml(body(track(walk_to("1 0 2", tag("Heading", "-90"))))));
  expect_at(last_place(performance, 0), {1, 2}, -90);
}

TEST(Ways, AWalkGoesRoundFurnitureAndThoseWhoStand) {
  const Performance performance = perform_scene(actor("a", -3, 0, 90) + actor("b", 1.5F, 0) +
                                                block("desk", -1, 0, 0.6F, 2) + does("a", walk_to("3 0 0")));
  EXPECT_LT((last_place(performance, 0).position - Vector2(3, 0)).norm(), 0.002F);
  EXPECT_GT(room_in(performance).furniture, 0.25F);
  EXPECT_GT(room_in(performance).actors, 0.45F);
}

TEST(Ways, WalkersPassEachOther) {
  const std::string first = actor("a", -2, 0, 90) + does("a", walk_to("2 0 0"));
  for (const std::string& second :
       {actor("b", 2, 0, -90) + does("b", walk_to("-2 0 0")), actor("b", 0, -2) + does("b", walk_to("0 0 2")),
        actor("b", 0, -2) + does("b", walk({{0, 2}}))}) {
    const Performance performance = perform_scene(first + second);
    EXPECT_GT(room_in(performance).actors, 0.42F) << second;
    EXPECT_LT((last_place(performance, 0).position - Vector2(2, 0)).norm(), 0.002F) << second;
  }
}

TEST(Ways, ASpotThatIsTakenGivesWayToOneBesideIt) {
  const Performance performance =
      perform_scene(actor("a", -2, 0, 90) + actor("b", 2, 0) + does("a", walk_to("2 0 0")));
  EXPECT_LT((last_place(performance, 0).position - Vector2(1.3F, 0)).norm(), 0.002F);
}

TEST(Ways, FourCrossARoomOfRandomFurniture) {
  Room least;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const RandomStream random(seed, "room", "furniture");
    std::int64_t drawn = 0;
    const auto within = [&](float low, float high) { return std::lerp(low, high, random.uniform(drawn++)); };
    std::string scene;
    for (int i = 0; i < 6; ++i) {
      const std::array values = {within(-2.5F, 2.5F), within(-2.5F, 2.5F), within(0.3F, 1.5F),
                                 within(0.3F, 1.5F)};
      scene += block(fmt::format("p{}", i), values[0], values[1], values[2], values[3]);
    }
    for (int i = 0; i < 4; ++i) {
      const float side = static_cast<float>(i) * pi / 2;
      const Vector2 from = turned({within(-2, -0.4F), -4}, side);
      const Vector2 to = turned({within(-2, -0.4F), 4}, side);
      const std::string id = fmt::format("a{}", i);
      scene += actor(id, from.x(), from.y()) + does(id, walk_to(fmt::format("{} 0 {}", to.x(), to.y())));
    }
    Compilation compilation = compile_scene(scene);
    EXPECT_EQ(diagnostics_text(compilation.diagnostics), "") << seed;
    if (!compilation.program) continue;
    const Room room = room_in(Performance(std::move(*compilation.program)));
    least = {std::min(least.actors, room.actors), std::min(least.furniture, room.furniture)};
  }
  RecordProperty("room",
                 fmt::format("{:.3f} m to actors, {:.3f} m to furniture", least.actors, least.furniture));
  EXPECT_GT(least.actors, 0.38F);
  EXPECT_GT(least.furniture, 0.16F);
}

TEST(Ways, OneWaitsWhileAnotherComesThroughAGap) {
  const std::string corridor = block("north", 0, 5.4F, 2, 10) + block("south", 0, -5.4F, 2, 10);
  // In the last two, 'b' stands where 'a' is going, and must step aside to wait.
  for (const auto& [z, body] : {std::pair(1.0F, ""), {0.0F, ""}, {0.0F, "gender='male'"}}) {
    const Performance performance =
        perform_scene(corridor + actor("a", -2, 0, 90) + does("a", walk_to("2 0 0")) +
                      actor("b", 2, z, -90, body) + does("b", walk_to("-3 0 1")));
    EXPECT_GT(room_in(performance).actors, 0.38F) << z;
    EXPECT_LT((last_place(performance, 0).position - Vector2(2, 0)).norm(), 0.002F) << z;
    EXPECT_LT((last_place(performance, 1).position - Vector2(-3, 1)).norm(), 0.002F) << z;
    const auto& walk = std::get<WalkAction>(performance.program().actors[1].cues[0].action);
    ASSERT_TRUE(walk.halt) << z;
    EXPECT_EQ(walk.halt->after, z == 0 ? 1 : 0);
  }
}

TEST(Ways, ACrowdCrossesACircleWithNobodyTouched) {
  for (const auto& [count, radius] : {std::pair(8, 2.0F), std::pair(40, 6.0F)}) {
    std::string scene;
    for (int i = 0; i < count; ++i) {
      const Vector2 from = turned({0, radius}, 2 * pi * static_cast<float>(i) / static_cast<float>(count));
      const std::string id = fmt::format("a{}", i);
      scene +=
          actor(id, from.x(), from.y()) + does(id, walk_to(fmt::format("{} 0 {}", -from.x(), -from.y())));
    }
    EXPECT_GT(room_in(perform_scene(scene)).actors, 0.36F) << count;
  }
}

TEST(Ways, TwoCannotSitOnOneSeat) {
  const auto both_sit = [](std::string_view second) {
    return codes_of(
        compile_scene(R"(<Set name="square"/><Actor id="a" at="middle"/><Actor id="b" at="fountain"/>)" +
                      does("a", tag("SittingAction", tag("Target", "bench1"))) +
                      does("b", tag("SittingAction", tag("Target", second)))));
  };
  EXPECT_EQ(both_sit("bench1"), "bad-placing");
  EXPECT_EQ(both_sit("chair1"), "");
}

// Ways are found through a window that moves along the script.
TEST(Ways, ALateWalkOfALongScriptStillGoesRoundAnother) {
  std::string walks;
  for (int i = 0; i < 60; ++i) walks += walk_to(i % 2 == 0 ? "3 0 0" : "-3 0 0");
  const Performance performance = perform_scene(actor("a", -3, 0, 90) + actor("b", 0, 3) + does("a", walks) +
                                                does("b", walk_to("0 0 0", tag("StartTime", "200s"))));
  EXPECT_GT(performance.program().duration, std::chrono::seconds(300));
  EXPECT_GT(room_in(performance).actors, 0.36F);
  EXPECT_LT((last_place(performance, 0).position - Vector2(-3, 0)).norm(), 0.01F);
}

TEST(Ways, WhereThereIsNoWayThatIsAnError) {
  const std::string pen = block("n", 0, 1, 2.4F, 0.4F) + block("s", 0, -1, 2.4F, 0.4F) +
                          block("e", 1, 0, 0.4F, 2.4F) + block("w", -1, 0, 0.4F, 2.4F);
  for (const char* target : {"0 0 0", "1 0 0", "camera"})
    EXPECT_EQ(codes_of(compile_scene(actor("a", 3, 0) + pen + does("a", walk_to(target)))), "no-way")
        << target;
}

TEST(Ways, AnAuthoredPathThroughSomethingGetsOneWarning) {
  const std::string first = actor("a", -2, 0, 90) + does("a", walk({{2, 0}}));
  for (const std::string& other :
       {block("desk", 0, 0, 1, 1), actor("b", 0, 0.1F), actor("b", 0, -2) + does("b", walk({{0, 2}}))})
    EXPECT_EQ(codes_of(compile_scene(first + other)), "blocked-path") << other;
  EXPECT_EQ(codes_of(compile_scene(first + block("desk", 0, 0.8F, 1, 1) + actor("b", 0, -0.5F))), "");
}

TEST(Ways, AWalkHasPointsOrATarget) {
  EXPECT_EQ(codes_of(Stage().compile(aml(body(track("<WalkingAction/>"))))), "missing-element");
  EXPECT_EQ(codes_of(Stage().compile(aml(body(track(walk({{0, 1}}, tag("Target", "1 0 1"))))))),
            "conflicting-values");
}

const std::string chair = R"(<Prop id="chair" kind="chair" x="1" z="0" heading="90"/>)";

TEST(Seats, AnActorGoesRoundAChairAndSitsOnIt) {
  const Performance performance =
      perform_scene(actor("a", -2, 0) + chair + does("a", tag("SittingAction", tag("Target", "chair"))));
  expect_at(last_place(performance, 0), {1 + seat_distance(performance.skeleton(0)), 0}, 90);
  EXPECT_EQ(performance.ground(0).seating_at(performance.program().duration).depth, 1);
  EXPECT_GT(room_in(performance).furniture, 0.05F);
}

TEST(Seats, BeingSeatedCanBeTimed) {
  const std::string sit = tag("Target", "chair") + tag("StartTime", "10s", R"(at="end")");
  const Performance performance =
      perform_scene(actor("a", -2, 0) + chair + does("a", tag("SittingAction", sit, R"(id="s")")));
  const std::vector<Cue>& cues = performance.program().actors[0].cues;
  EXPECT_EQ(cues[1].id, "s");
  EXPECT_EQ(cues[1].end, from_seconds(10));
  EXPECT_EQ(cues[0].end, cues[1].start);
}

TEST(Seats, OneWhoStartsSeatedStandsAndLeaves) {
  const Performance performance =
      perform_scene(R"(<Actor id="a" sit="chair"/>)" + chair + does("a", walk_to("-2 0 0")));
  EXPECT_EQ(performance.ground(0).seating_at({}).depth, 1);
  EXPECT_EQ(performance.ground(0).seating_at(from_seconds(2)).depth, 0);
  EXPECT_LT((last_place(performance, 0).position - Vector2(-2, 0)).norm(), 0.002F);
  EXPECT_GT(room_in(performance).furniture, 0.05F);
}

TEST(Seats, ASeatMustExistAndBeFree) {
  const auto sits_on = [](std::string_view seat) {
    return actor("a", -2, 0) + chair + does("a", tag("SittingAction", tag("Target", seat)));
  };
  EXPECT_EQ(codes_of(compile_scene(sits_on("sofa"))), "unknown-place");
  EXPECT_EQ(codes_of(compile_scene(sits_on("chair") + R"(<Actor id="b" sit="chair"/>)")), "bad-placing");
}

}  // namespace
}  // namespace troupe::testing
