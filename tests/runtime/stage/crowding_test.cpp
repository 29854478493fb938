#include <random>

#include "runtime/motion/journey.h"
#include "runtime/motion/obstruction.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/travel.h"
#include "runtime/stage/directors.h"
#include "tests/runtime/schedule/scenes.h"

namespace troupe::testing {
namespace {

using Names = std::vector<std::string>;

Performance with_roles(const std::string& roles, const std::string& content,
                       std::string_view attributes = "") {
  Program program = Stage()
                        .with("own.roles", roles)
                        .program(tag("Scene", "<Import file='own.roles'/>" + content, attributes));
  direct(program);
  return Performance(std::move(program));
}

/// Between the roots of the final poses, sway included.
float closest_in(const Performance& performance) {
  float closest = HUGE_VALF;
  const std::size_t cast = performance.program().actors.size();
  for (const Time time : frames_between({}, performance.program().duration)) {
    const auto root_of = [&](std::size_t actor) {
      return Vector2(
          on_floor(frame_of(performance.skeleton(actor), performance.pose_at(actor, time).body, Joint::root)
                       .position));
    };
    for (std::size_t a = 0; a < cast; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        // Posing is slow, and a root is never 0.5 m from its feet.
        if ((performance.place_at(a, time).position - performance.place_at(b, time).position).norm() < 1.35F)
          closest = std::min(closest, (root_of(a) - root_of(b)).norm());
      }
    }
  }
  return closest;
}

/// Three to five people in a built-in set, who share two places and two seats.
class CrowdDice {
 public:
  explicit CrowdDice(unsigned seed) : random_(seed) {
    const std::array<std::tuple<const char*, Names, Names>, 3> sets = {
        {{"shop",
          {"middle", "counter", "behind_counter", "fruit", "window", "shelves", "door"},
          {"chair1", "chair2"}},
         {"bar",
          {"middle", "counter", "table1", "table2", "window", "door"},
          {"chair1", "chair2", "chair3", "chair4", "chair5", "chair6"}},
         {"square",
          {"middle", "fountain", "table", "door"},
          {"bench1", "bench2", "chair1", "chair2", "chair3"}}}};
    auto [set, places, seats] = sets.at(below(3));
    content = fmt::format("<Set name='{}'/>", set);
    Names starts = places;
    starts.push_back(seats.front());
    const std::string first_seat = seats.front();
    for (int i = 0; i < 2; ++i) {
      places_.push_back(take_one(places));
      seats_.push_back(take_one(seats));
    }
    // A script that seats two on one seat is refused; roles may try it.
    std::ranges::remove_copy(seats_, std::back_inserter(free_seats_), first_seat);
    cast_.resize(3 + below(3));
    for (const std::string& id : cast_) {
      const std::string start = take_one(starts);
      const bool has_role = below(10) < 6;
      const std::string build =
          one_of({"", "gender='male'", "age='child'", "height='1.5'", "gender='male' height='1.95'"});
      content += fmt::format("<Actor id='{}' {}='{}' {} {}/>\n", id, start == first_seat ? "sit" : "at",
                             start, build, has_role ? "roles='" + id + "_role'" : "");
      if (has_role) add_role(id);
      if (!has_role || below(10) < 3) add_script(id);
    }
  }

  std::string roles = "role nobody\n";
  std::string content;

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string one_of(const Names& names) { return names[below(names.size())]; }

  std::string take_one(Names& names) {
    std::string name = one_of(names);
    std::erase(names, name);
    return name;
  }

  std::string other_than(const std::string& id) {
    Names others = cast_;
    std::erase(others, id);
    return one_of(others);
  }

  void add_role(const std::string& id) {
    roles += fmt::format("role {}_role\n sees 12 m within 360 degrees\n behaviour b, once\n{}", id,
                         one_of({"", "when I see Other\n"}));
    for (std::size_t steps = 1 + below(4); steps > 0; --steps) {
      const std::string walk = "walk to " + one_of(places_);
      const std::string other = other_than(id);
      roles += one_of({walk, walk, walk, walk, "sit on " + one_of(seats_), "walk to " + other, "wait 1 s",
                       "sit", one_of({"high five ", "shake hands with ", "touch "}) + other}) +
               "\n";
    }
  }

  void add_script(const std::string& id) {
    std::string actions;
    std::string start =
        tag("StartTime", !cues_.empty() && below(10) < 4 ? one_of(cues_) + ".end + 0.2s"
                                                         : one_of({"0", "0", "0.5", "2", "6"}));
    for (std::size_t steps = 1 + below(3); steps > 0; --steps) {
      const std::string named = fmt::format("id='{}'", cues_.emplace_back(id + std::to_string(steps)));
      const std::size_t kind = below(20);
      if (kind < 5 && !free_seats_.empty()) {
        actions += tag("SittingAction", start + tag("Target", take_one(free_seats_)), named);
      } else if (kind < 8) {
        actions +=
            walk({{0.3F * static_cast<float>(below(3)), 0.5F * static_cast<float>(below(2))}}, start, named);
      } else {
        actions += tag("WalkingAction",
                       start + tag("Target", below(7) == 0 ? other_than(id) : one_of(places_)), named);
      }
      start.clear();
    }
    content += does(id, actions) + "\n";
  }

  std::mt19937 random_;
  Names cast_ = {"ana", "ben", "cy", "di", "ed"};
  Names places_, seats_, free_seats_, cues_;
};

/// What a walk takes, as a multiple of what it would take straight across an empty floor. A halt does not
/// count if someone else is on the walk's last spot meanwhile.
double slowness_of(const Performance& performance, std::size_t actor, const Cue& cue) {
  const auto& walk = std::get<WalkAction>(cue.action);
  const Skeleton& skeleton = performance.skeleton(actor);
  const Gait gait = gait_for(skeleton, walk.style, walk.speed);
  const Time start = sets_off(cue);
  Journey straight(gait, start, performance.place_at(actor, start));
  if (const Seating seating = performance.ground(actor).seating_at(start); seating.depth > 0)
    straight.wait(seat_change(skeleton, gait, start, seating, nullptr).end - start);
  straight.go({.points = {walk.points.back()}, .heading = walk.heading});
  straight.finish();
  bool is_taken = false;
  for (const Time time : frames_between(start, cue.end)) {
    for (std::size_t other = 0; other < performance.program().actors.size(); ++other)
      is_taken |=
          other != actor && (performance.place_at(other, time).position - walk.points.back()).norm() < 0.7F;
  }
  const Time taken = cue.end - start - (walk.halt && is_taken ? walk.halt->length : Time());
  return to_seconds(taken) / to_seconds(straight.now() - start);
}

class RandomCrowds : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomCrowds, NobodyStandsInAnotherAndNoWalkTakesLong) {
  float closest = HUGE_VALF;
  double slowest = 0;
  for (unsigned seed = 25 * GetParam(); seed < 25 * (GetParam() + 1); ++seed) {
    const CrowdDice dice(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}{}", seed, dice.roles, dice.content));
    const Performance performance = with_roles(dice.roles, dice.content, "duration='45s'");
    const float own = closest_in(performance);
    EXPECT_GE(own, 0.35F);
    closest = std::min(closest, own);
    for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
      for (const Cue& cue : performance.program().actors[actor].cues) {
        const auto* walk = std::get_if<WalkAction>(&cue.action);
        if (walk == nullptr || walk->points.empty() || cue.end == cue.start) continue;
        const double slowness = slowness_of(performance, actor, cue);
        EXPECT_LE(slowness, 3) << "actor " << actor << " at " << to_seconds(cue.start) << " "
                               << describe(cue, {}) << " until " << to_seconds(cue.end) << ", with a halt of "
                               << to_seconds(walk->halt.value_or(Halt()).length);
        slowest = std::max(slowest, slowness);
      }
    }
  }
  RecordProperty("worst", fmt::format("{:.3f} m apart, {:.2f} times the straight way", closest, slowest));
}

INSTANTIATE_TEST_SUITE_P(TwoHundred, RandomCrowds, ::testing::Range(0U, 8U));

TEST(Crowding, TwoWhomRolesSendToOnePlaceStandSideBySide) {
  const Performance performance =
      with_roles("role visitor\n behaviour go, once\n walk to fountain", R"(<Set name="square"/>
    <Actor id="ana" roles="visitor" x="-1" z="0"/><Actor id="ben" roles="visitor" x="1" z="0" gender="male"/>)");
  EXPECT_GE(closest_in(performance), 0.35F);
  EXPECT_NEAR((last_place(performance, 0).position - last_place(performance, 1).position).norm(), 0.7F,
              0.01F);
}

TEST(Crowding, RolesAndWrittenWalksDoNotMeetHeadOn) {
  const std::string sight = " sees 12 m within 360 degrees\n behaviour b, once\n when I see Other\n";
  EXPECT_GE(
      closest_in(with_roles(
          "role r0\n" + sight +
              "say \"Good day.\" to Other\n walk to fruit\n gesture come_here\n point at Other\n"
              "role r1\n" +
              sight + "high five Other\n say \"Good day.\" to Other\n sit on chair1\n",
          R"(<Set name="shop"/><Prop id="desk" kind="counter" x="1.7" z="2.3"/><Prop id="gift" kind="box" in_hand="di"/>
                <Actor id="ana" gender="male" age="child" sit="chair2" roles="r0"/><Actor id="ben" at="middle" roles="r1"/>
                <Actor id="cy" height="1.5" roles="r0"/><Actor id="di" at="shelves" roles="r0"/>)" +
              does("ben",
                   "<SittingAction "
                   "id='c1'><StartTime>0.5s</StartTime><Target>chair1</Target></SittingAction>") +
              does("di", walk_to("window", tag("StartTime", "c1.end + 0.2s"))),
          "duration='30s'")),
      0.35F);
}

TEST(Crowding, NobodyWaitsForOneWhoLeavesOnlyOnceTheyHaveCome) {
  const Performance performance = perform_scene(
      R"(<Set name="shop"/><Actor id="ana" at="middle"/><Actor id="ben" at="fruit" gender="male"/>)" +
      does("ana", tag("WalkingAction", tag("Target", "fruit"), "id='come'")) +
      does("ben", tag("SittingAction", tag("StartTime", "come.end") + tag("Target", "chair1"))));
  EXPECT_NEAR(to_seconds(cue_named(performance.program(), "come").end), 6, 1);
  EXPECT_GE(closest_in(performance), 0.35F);
}

TEST(Crowding, AWalkWaitsForOneWhoBlocksAGapAndLeavesLater) {
  const Performance performance =
      perform_scene(block("north", 0, 5.4F, 1, 10) + block("south", 0, -5.4F, 1, 10) +
                    block("back", 0, 10.4F, 30, 1) + block("front", 0, -10.4F, 30, 1) +
                    block("end", -14, 0, 1, 22) + actor("a", -3, 0, 90) + actor("b", 0, 0, 90) +
                    does("a", walk_to("4 0 0")) + does("b", walk_to("2 0 3", tag("StartTime", "5s"))));
  EXPECT_LT((last_place(performance, 0).position - Vector2(4, 0)).norm(), 0.01F);
  EXPECT_GE(closest_in(performance), 0.35F);
}

TEST(Crowding, ControlPointsAndStartingPlacesGiveWayToo) {
  for (const std::string& other : {actor("b", 0, 0.1F), actor("b", 2, 0),
                                   actor("b", 0, -2) + does("b", walk({{0, 2}})), actor("b", -2, 0.1F)}) {
    Compilation compiled =
        compile_scene(actor("a", -2, 0, 90) + does("a", walk({{-2, 1}, {-1, 0}, {2, 0}})) + other);
    ASSERT_TRUE(compiled.program) << other;
    const Performance performance(std::move(*compiled.program));
    EXPECT_GE(closest_in(performance), 0.35F) << other;
    EXPECT_EQ(std::get<WalkAction>(performance.program().actors[0].cues[0].action).points.front(),
              Vector2(-2, 1))
        << other;
    EXPECT_LT((last_place(performance, 0).position - Vector2(2, 0)).norm(), 0.71F) << other;
  }
}

TEST(HeldProps, AreLookedAtAndWalkedToWhereTheyAre) {
  const std::string cast = R"(<Prop id="form" kind="box" in_hand="tom"/>)" +
                           actor("tom", 0, 2, 0, "gender='male'") + actor("ana", 3, 5, -135);
  const std::string look = tag("GazeAction", tag("Target", "form") + tag("Duration", "2s"));
  const Performance performance =
      perform_scene(cast + does("tom", look) + does("ana", walk_to("form", tag("StartTime", "3s"))));
  EXPECT_EQ(last_place(performance, 0).heading, 0);
  const JointFrames frames = frames_of(performance.skeleton(0), performance.pose_at(0, from_seconds(1.5)));
  const JointFrame& eye = frames[Joint::l_eyeball_joint];
  const Vector3 to_hand = (frames[Joint::l_wrist].position - eye.position).normalized();
  EXPECT_LT(degrees(std::acos((eye.rotation * Vector3::UnitZ()).dot(to_hand))), 15);
  EXPECT_NEAR((last_place(performance, 1).position - Vector2(0, 2)).norm(), 1.1F, 0.01F);
}

}  // namespace
}  // namespace troupe::testing
