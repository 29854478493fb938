#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/formats/program_file.h"
#include "runtime/motion/obstruction.h"
#include "runtime/stage/gatherings/performer.h"
#include "tests/runtime/stage/gatherings.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using gatherings::Activity;
using gatherings::ActivityKind;
using std::chrono::milliseconds;
using std::chrono::seconds;

const Program& bar_program() {
  static const Program program = Stage().compile_file(source_folder() / "samples/bar.scene").program.value();
  return program;
}

/// Of those who have a goal: the least way that anyone makes in five seconds of an approach.
float least_advance(const Acted& acted) {
  float least = HUGE_VALF;
  for (std::size_t person = 0; person < acted.log.activities.size(); ++person) {
    for (const Cue& cue : acted.cues(person)) {
      const auto* walk = std::get_if<WalkAction>(&cue.action);
      if (walk == nullptr || walk->points.empty()) continue;
      // The goal is taken up with the activity in which the walk begins.
      const auto& activities = acted.log.activities[person];
      const Activity& activity =
          *std::prev(std::ranges::upper_bound(activities, cue.start, {}, &Activity::start));
      const Time since = activity.kind == ActivityKind::approaching && cue.reason.rule == "approach"
                             ? activity.start
                             : cue.start;
      for (Time time = since; time + seconds(5) <= cue.end; time += milliseconds(200))
        least = std::min(
            least,
            (acted.place(person, time + seconds(5)).position - acted.place(person, time).position).norm());
    }
  }
  return least;
}

/// The most that a foot moves in a frame, of those that the ground track has planted for half a second around
/// it.
float worst_slide(const Acted& acted, std::size_t actor) {
  const Performance& performance = acted.performance;
  float worst = 0;
  for (Time time = seconds(1); time < acted.program.duration; time += milliseconds(330)) {
    const JointFrames before = frames_of(performance.skeleton(actor), performance.pose_at(actor, time));
    const JointFrames after =
        frames_of(performance.skeleton(actor), performance.pose_at(actor, time + milliseconds(40)));
    for (const Side side : both_sides) {
      const auto is_near = [&](const Step& step) {
        return time > step.lift - milliseconds(300) && time < step.land + milliseconds(200);
      };
      const auto moved = [&](Joint left) {
        const Joint joint = on_side(side, left);
        return on_floor(after[joint].position - before[joint].position).norm();
      };
      // The ankle alone moves as the heel rises.
      if (std::ranges::none_of(performance.ground(actor).steps[side], is_near))
        worst = std::max(worst, std::min(moved(Joint::l_ankle), moved(Joint::l_metatarsal)));
    }
  }
  return worst;
}

/// Degrees by which two stand otherwise than the thesis's Table 15 has it.
float misalignment(const Acted& acted, const gatherings::Settling& settling) {
  constexpr std::array<std::array<float, 2>, 6> table = {
      {{0, 0}, {45, 45}, {22.5F, -22.5F}, {45, -45}, {67.5F, -67.5F}, {90, -90}}};
  const Placement a = acted.place(settling.people[0], settling.time);
  const Placement b = acted.place(settling.people[1], settling.time);
  const float bearing = heading_of(b.position - a.position);
  const Vector2 turns(degrees(wrap_angle(a.heading - bearing)),
                      degrees(wrap_angle(b.heading - bearing - pi)));
  const Vector2 wanted(table[index_of(settling.arrangement)].data());
  return std::min((turns - wanted).cwiseAbs().maxCoeff(), (turns + wanted).cwiseAbs().maxCoeff());
}

void expect_displays_in_context(const Acted& acted) {
  const Gathering& gathering = *gathering_of(acted.program);
  for (const gatherings::Showing& showing : acted.log.showings) {
    const social::Display& display = gathering.displays[showing.display];
    for (const Activity& activity : acted.log.activities[showing.person]) {
      if (activity.end <= showing.start || activity.start >= showing.relax - milliseconds(200)) continue;
      EXPECT_TRUE(allows(
          display.context,
          gatherings::situation_of(gathering, acted.program.society->groups[0], showing.person, activity)))
          << display.name << " at " << to_seconds(activity.start);
    }
  }
}

TEST(Gathering, OverTenSeedsTheBarKeepsItsPromises) {
  float closest = HUGE_VALF;
  float advance = HUGE_VALF;
  float slide = 0;
  Vector2 error = Vector2::Zero();
  double straying = 0;
  std::array<double, 3> counts{};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Acted acted(bar_program(), seed);
    closest = std::min(closest, acted.closest());
    advance = std::min(advance, least_advance(acted));
    for (std::size_t actor = 0; actor < 6; ++actor) slide = std::max(slide, worst_slide(acted, actor));
    for (const gatherings::Settling& settling : acted.log.settlings) {
      if (settling.time > acted.program.duration) continue;
      const float gap =
          std::abs(acted.apart(settling.people[0], settling.people[1], settling.time) - settling.distance);
      error = error.cwiseMax(Vector2(gap, misalignment(acted, settling)));
    }
    const std::vector<double>& score_errors = acted.log.score_errors;
    straying = std::max(straying, std::accumulate(score_errors.begin(), score_errors.end(), 0.0) /
                                      static_cast<double>(score_errors.size()));
    expect_displays_in_context(acted);
    counts[0] += static_cast<double>(acted.log.settlings.size());
    counts[1] += static_cast<double>(acted.log.abandoned);
    for (const auto& activities : acted.log.activities)
      counts[2] +=
          static_cast<double>(std::ranges::count(activities, ActivityKind::speaking, &Activity::kind));
  }
  EXPECT_GT(figure("closest, m", closest), 0.45);
  EXPECT_GT(figure("least advance in 5 s, m", advance), 0.1);
  EXPECT_LT(figure("slide in a frame, mm", 1000 * slide), 2);
  EXPECT_LT(figure("distance missed by, m", error.x()), 0.1);
  EXPECT_LT(figure("arrangement missed by, degrees", error.y()), 10);
  EXPECT_LT(figure("mean distance from the target, worst seed", straying), 0.15);
  EXPECT_GT(figure("pairs settled", counts[0]), 50);
  EXPECT_LT(figure("acts abandoned", counts[1]), 0.05 * figure("acts", counts[2]));
}

struct Conduct {
  double distance = 0;
  double look = 0;  ///< Seconds that a look at the partner lasts.
  double looking = 0;
  double speed = 0;
  double extent = 0;
  double fluidity = 0;
};

/// Means over two alike people who have only each other.
Conduct conduct_of(std::string_view relationship, std::string_view profile) {
  const std::string tie = tag("Relationship", relationship);
  const Acted acted(scene_of(
      agent("a", "", tie) + agent("b", "", tie),
      fmt::format("<Actor id='a' profile='{0}' x='-2'/><Actor id='b' profile='{0}' x='2'/><Simulate/>",
                  profile),
      "10min"));
  Conduct sums;
  std::array<double, 4> counts{};
  for (const Cue& cue : acted.cues(0)) {
    const auto* gesture = std::get_if<GestureAction>(&cue.action);
    if (std::holds_alternative<SpeechAction>(cue.action)) {
      sums.distance += acted.apart(0, 1, cue.end);
      ++counts[0];
    } else if (cue.reason.rule == "watch") {
      sums.look += to_seconds(time_of(cue, Point::relax) - cue.start);
      ++counts[1];
    } else if (gesture != nullptr) {
      sums.speed += gesture->manner.speed;
      sums.extent += gesture->manner.extent;
      sums.fluidity += gesture->manner.fluidity;
      ++counts[2];
    }
  }
  return {figure("distance", sums.distance / counts[0]),
          figure("length of a look", sums.look / counts[1]),
          sums.look,
          figure("speed", sums.speed / counts[2]),
          figure("extent", sums.extent / counts[2]),
          figure("fluidity", sums.fluidity / counts[2])};
}

TEST(Gathering, FriendsStandNearerAndLookLongerThanStrangers) {
  const Conduct friends = conduct_of("<Liking>0.9</Liking><Familiarity>0.9</Familiarity>", "none");
  const Conduct unknown = conduct_of("", "none");
  EXPECT_LT(friends.distance, unknown.distance - 0.3);
  EXPECT_GT(friends.look, 1.3 * unknown.look);
  EXPECT_GT(friends.looking, 1.2 * unknown.looking);
}

// Damian et al., Table 1. The least distance shows between friends, and the greatest between rivals.
TEST(Gathering, ExtravertsAndIntrovertsDifferAsThePaperSays) {
  for (const char* relationship :
       {"<Liking>0.9</Liking><Familiarity>0.9</Familiarity>", "<Familiarity>0.9</Familiarity>"}) {
    const Conduct extravert = conduct_of(relationship, "extravert");
    const Conduct introvert = conduct_of(relationship, "introvert");
    EXPECT_LT(extravert.distance, introvert.distance - 0.15);
    EXPECT_GT(extravert.speed, 1.2 * introvert.speed);
    EXPECT_GT(extravert.extent, 1.1 * introvert.extent);
    EXPECT_GT(extravert.fluidity, 1.5 * introvert.fluidity);
    EXPECT_GT(extravert.look, 1.3 * introvert.look);
  }
}

TEST(Gathering, FourWhoCrossInExactSymmetryAllArrive) {
  const std::string far = "<Relationship><InteractionRates/></Relationship>";
  const Acted acted(scene_of(agent("a", "", far) + agent("b", "", far) + agent("c", "", far) +
                                 agent("d", "", far) +
                                 "<Events><Act At='0' By='a' To='b' Category='Agree'/><Act At='0' By='c' "
                                 "To='d' Category='Agree'/></Events>",
                             "<Actor id='a' x='-3' heading='90'/><Actor id='b' x='3' "
                             "heading='-90'/><Actor id='c' z='-3' heading='0'/>"
                             "<Actor id='d' z='3' heading='180'/><Simulate/>",
                             "12s"));
  EXPECT_GT(acted.closest(), 0.5);
  ASSERT_EQ(acted.log.settlings.size(), 2);
  for (const gatherings::Settling& settling : acted.log.settlings) EXPECT_LT(settling.time, seconds(10));
}

// At parties, the nearest neighbour in a group of four or five is 0.63-0.75 m away. The thesis's springs are
// 1.48 m long here, and five of one length settle with sides of 0.72 times that.
TEST(Gathering, AGroupActGathersARingAtEitherDistance) {
  for (const auto& [distances, low, high] : {std::tuple("measured", 0.65F, 0.9F), {"thesis", 1.02F, 1.12F}}) {
    std::string people;
    for (const char* name : {"a", "b", "c", "d", "e"})
      people += agent(name, "",
                      "<Relationship><Liking>0.5</Liking><Familiarity>0.5</Familiarity><InteractionRates/></"
                      "Relationship>");
    const Acted acted(scene_of(people + "<Events><Act At='1' By='a' Category='GiveOpinion'/></Events>",
                               fmt::format("<Simulate distances='{}'/>", distances), "20s"));
    const auto spoken = std::ranges::find(acted.log.activities[0], ActivityKind::speaking, &Activity::kind);
    ASSERT_NE(spoken, acted.log.activities[0].end());
    EXPECT_EQ(std::prev(spoken)->kind, ActivityKind::greeting);
    EXPECT_EQ(std::ranges::count(acted.log.activities[0], ActivityKind::calling, &Activity::kind), 1);
    for (std::size_t person = 0; person < 5; ++person) {
      float nearest = HUGE_VALF;
      for (std::size_t other = 0; other < 5; ++other)
        nearest = other == person ? nearest : std::min(nearest, acted.apart(person, other, spoken->end));
      EXPECT_THAT(nearest, ::testing::AllOf(::testing::Gt(low), ::testing::Lt(high))) << distances;
    }
  }
}

TEST(Gathering, OneWhoWantsMoreRoomStepsBack) {
  const std::string tie =
      "<Relationship><Liking>1</Liking><Familiarity>1</Familiarity><InteractionRates/></Relationship>";
  const Acted acted(scene_of(agent("a", "", tie) + agent("b", "", tie) +
                                 "<Profile Name='shy' MinDistance='1.3'/><Events><Act At='0' By='a' "
                                 "To='b' Category='Agree'/></Events>",
                             "<Actor id='a' x='-3'/><Actor id='b' x='0' profile='shy'/><Simulate/>", "8s"));
  // Halfway between 0.7 m and 1.3 m.
  EXPECT_NEAR(acted.apart(0, 1, acted.log.settlings.at(0).time), 1, 0.01);
  EXPECT_NEAR(acted.place(1, acted.log.settlings.at(0).time).position.x(), 0.3, 0.03);
}

TEST(Gathering, TwentyPeopleKeepClearOfEachOtherAndTheFurniture) {
  const Acted acted(scene_of(strangers(20), "<Set name='square'/><Simulate pastimes='touch'/>", "1min"));
  EXPECT_GT(figure("closest, m", acted.closest()), 0.45);
  EXPECT_GT(least_advance(acted), 0.1);
  double acts = 0;
  for (std::size_t actor = 0; actor < 20; ++actor) {
    acts += static_cast<double>(
        std::ranges::count(acted.log.activities[actor], ActivityKind::speaking, &Activity::kind));
    for (Time time{}; time < seconds(60); time += milliseconds(200))
      ASSERT_EQ(obstacle_at(acted.program.scenery.get(), acted.performance.skeleton(actor),
                            acted.place(actor, time).position),
                nullptr);
  }
  EXPECT_GT(figure("acts", acts), 30);
}

TEST(Gathering, StartsWhenItIsToldAndLeavesTheSeatedSeated) {
  const Acted acted(scene_of(strangers(4) + "<Events><Leave At='30s' Member='p2'/></Events>",
                             R"(<Set name="bar"/>
      <Actor id="p0" sit="chair4"/><Actor id="p1"/><Actor id="p2"/><Actor id="extra" at="behind_counter"/>
      <AML body_id="p1"><BA><ABML><BodyAnimationTrack><WalkingAction><StartTime>8s</StartTime><Target>window</Target></WalkingAction></BodyAnimationTrack></ABML></BA></AML>
      <Dialogue><Line id="hi" by="extra" to="p2">one two three four</Line></Dialogue><Simulate start="hi.end + 1s"/>)",
                             "1min"));
  ASSERT_EQ(acted.program.actors.size(), 4);
  const auto first_directed = [&](std::size_t actor) {
    Time first = Time::max();
    for (const Cue& cue : acted.cues(actor))
      first = is_of_gathering(cue) ? std::min(first, cue.start) : first;
    return first;
  };
  EXPECT_EQ(first_directed(0), acted.program.actors[3].cues[0].end + seconds(1));
  const Cue& walk = *std::ranges::find_if(acted.cues(1), std::not_fn(is_automatic));
  EXPECT_NEAR(to_seconds(walk.start), 8, 0.01);
  EXPECT_LT(
      (acted.place(1, walk.end).position - place_named(acted.program.scenery.get(), "window")->stand.position)
          .norm(),
      0.05);
  EXPECT_EQ(first_directed(3), Time::max());
  EXPECT_EQ(acted.performance.ground(0).seating_at(seconds(59)).depth, 1);
  EXPECT_FALSE(acted.performance.ground(2).is_present_at(seconds(59)));
}

TEST(Gathering, NoOneTalksWithTheSeatedFromBehind) {
  for (const std::string seat : {"chair1", "chair2", "chair3", "chair4"}) {
    const Acted acted(scene_of(strangers(4),
                               "<Set name='bar'/><Actor id='p0' sit='" + seat +
                                   "'/><Actor id='p1'/><Actor id='p2'/><Actor id='p3'/><Simulate/>",
                               "3min"));
    int lines = 0;
    for (const Cue& cue : acted.cues(0)) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr) continue;
      const Placement chair = acted.place(0, cue.end);
      for (const Id<Actor> listener : speech->listeners) {
        ++lines;
        EXPECT_LT(
            std::abs(wrap_angle(heading_of(acted.place(listener.index, cue.end).position - chair.position) -
                                chair.heading)),
            radians(100))
            << seat << " " << to_seconds(cue.start);
      }
    }
    EXPECT_GT(lines, 0) << seat;
  }
}

TEST(Gathering, UsesOwnDisplaysOnlyWhereTheyAreAllowed) {
  Stage stage;
  stage.with("people.siml", tag("SIML", agent("a", "<Gender>Male</Gender>", "") + agent("b", "", "")))
      .with("own.sedml", R"(<SEDML><SEDisplay>
      <Type>Emblem</Type><Name>hail</Name><File>hello</File><UseContext><InteractionPhase>Contact</InteractionPhase>
      <DestinationAgent><Gender>Female</Gender></DestinationAgent></UseContext></SEDisplay>
      <SEDisplay GroupId="2"><Type>Emblem</Type><Name>nod</Name></SEDisplay></SEDML>)");
  const Acted acted(
      stage.program("<Scene><Import file='people.siml'/><Import file='own.sedml'/><Simulate displays='own' "
                    "duration='3min'/></Scene>"));
  EXPECT_EQ(acted.program.duration, seconds(180));
  ASSERT_EQ(acted.log.showings.size(), 1);
  EXPECT_EQ(acted.log.showings[0].person, 0);
}

TEST(Gathering, SpeaksPhrasesWithNamesAndCutsNone) {
  Program program = scene_of(strangers(2) +
                                 "<Phrases><Phrase Category='Agree'>Quite so,\n {you}.</Phrase></Phrases>"
                                 "<Events><Act At='0' By='p0' To='p1' Category='Agree'/></Events>",
                             "<Simulate speech='true'/>");
  ASSERT_TRUE(direct(program, MetronomeVoices()));
  std::vector<std::string> said;
  for (const Cue& cue : program.actors[0].cues) {
    const auto* speech = std::get_if<SpeechAction>(&cue.action);
    if (speech != nullptr) said.push_back(speech->request.value().text);
    EXPECT_TRUE(speech == nullptr || (!is_cut(cue) && cue.end <= program.duration));
  }
  ASSERT_GT(said.size(), 3);
  EXPECT_EQ(said[0], "Quite so, p1.");
}

TEST(Gathering, ReplaysExactlyFromAProgramBakedOrNot) {
  const Performance first(Acted::directed(bar_program()));
  for (const Program* stored : {&bar_program(), &first.program()}) {
    const Result<Program> read = read_program(write_program(*stored, "."), ".", Stage().files());
    ASSERT_TRUE(read) << read.error().message;
    const Performance again(Acted::directed(*read));
    for (int second = 0; second < 120; ++second) {
      const Pose pose = again.pose_at(second % 6, seconds(second));
      ASSERT_EQ(pose.body, first.pose_at(second % 6, seconds(second)).body) << second;
      ASSERT_EQ(pose.face, first.pose_at(second % 6, seconds(second)).face) << second;
    }
  }
}

}  // namespace
}  // namespace troupe::testing
