#include "runtime/program/scenery.h"
#include "runtime/stage/perception.h"
#include "tests/runtime/stage/stories.h"
#include "tests/staging/small_room.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Program in_room(std::string_view content, std::uint64_t seed = 0) {
  return directed(in_small_room(content), seed, std::move(with_small_room(Stage())));
}

std::vector<Target> looks_during(const Program& program, std::size_t actor, const Cue& line) {
  std::vector<Target> targets;
  for (const Cue& cue : cues_by(program, actor, "gaze")) {
    if (cue.start >= line.start && time_of(cue, Point::stroke) < line.end)
      targets.push_back(std::get<GazeAction>(cue.action).target);
  }
  return targets;
}

TEST(Presence, NobodyLooksAtOrAnswersTheNarratorOrOneWhoIsAway) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Program program =
        in_room(R"(<Actor id="ana"/><Actor id="bea"/><Actor id="cy" present="false"/><Dialogue>
      <Line by="narrator" emotion="happy">One two three. Four five six. Seven eight.</Line>
      <Line by="ana">One two three. Four five six.</Line><Line by="bea">One two three. Four five six.</Line></Dialogue>)",
                seed);
    EXPECT_THAT(program.actors[2].cues, IsEmpty());
    for (const std::uint32_t actor : {0U, 1U}) {
      ASSERT_FALSE(cues_by(program, actor, "gaze").empty());
      for (const Cue& cue : cues_by(program, actor, "gaze"))
        EXPECT_EQ(std::get<GazeAction>(cue.action).target.actor, Id<Actor>{1 - actor});
      for (const Cue& cue : program.actors[actor].cues) {
        EXPECT_FALSE(cue.reason.rule.starts_with("hear")) << cue.reason.rule;
        EXPECT_FALSE(cue.reason.director == "head" &&
                     time_of(cue, Point::stroke) < program.actors[3].cues[0].end);
      }
    }
  }
}

TEST(Presence, AVoiceOffDrawsTheEyesToTheDoorUnlessItIsOnThePhone) {
  const auto looks = [](std::string_view before) {
    const Program program = in_room(fmt::format(R"(<Prop id="phone" kind="mug" in_hand="ana"/>
      <Actor id="ana" x="0" z="0" heading="90" gaze="1"/><Actor id="ben" present="false"/><Dialogue>{}
      <Line id="off" by="ben">one two three four five six</Line></Dialogue>)",
                                                before));
    return looks_during(program, 0, cue_with_id(program, "off"));
  };
  ASSERT_FALSE(looks(R"(<Line by="ana" to="camera">one</Line>)").empty());
  const Target door = looks(R"(<Line by="ana" to="camera">one</Line>)").front();
  EXPECT_FALSE(door.actor);
  EXPECT_LT((on_floor(*door.point) - Vector2(3.25F, -4.6F)).norm(), 0.3F);
  EXPECT_THAT(looks(R"(<Line by="ana" to="camera">one</Line><Use by="ana" prop="phone" as="call"/>)"),
              IsEmpty());
}

TEST(Presence, ALineToTheCameraIsSaidToTheFront) {
  const Program program = directed(two_talk(
      R"(<Dialogue><Line by="ben">one two</Line><Line id="aside" by="ana" to="camera">one two three four five six</Line></Dialogue>)"));
  const std::vector<Target> looks = looks_during(program, 0, cue_with_id(program, "aside"));
  ASSERT_FALSE(looks.empty());
  for (const Target& look : looks) {
    EXPECT_FALSE(look.actor);
    if (!look.point) continue;
    // The lens stands aside from +Z, to keep Ben out of the picture, but no farther than Ana is turned.
    EXPECT_EQ(look.name, "camera");
    EXPECT_LT(std::abs(heading_of(on_floor(*look.point) - program.actors[0].start.position)),
              program.actors[0].start.heading);
  }
}

TEST(Presence, ThoseWhoAreAwayNoticeNothingAndAreOnlyHeard) {
  const Performance performance(in_room(R"(<Actor id="ana" x="-3" z="3" heading="135"/>
    <Actor id="ben" present="false"/><Actor id="cy" present="false"/><Dialogue><Line by="ben">one two</Line>
    <Line by="ana" to="cy" meanwhile="true">one two</Line><Line by="narrator" meanwhile="true">one two</Line></Dialogue>)"));
  EXPECT_THAT(percepts_at(performance, from_seconds(1.5)),
              ElementsAre(Percept{{0}, Sense::hears, {1}, "one two", from_seconds(1)}));
}

TEST(Presence, AMemberWhoHasLeftTakesNoPartInAGathering) {
  const Program program = directed(R"(<Scene duration="40s"><Import file="people.siml"/>
    <Actor id="ana"/><Actor id="ben"/><Actor id="cy" present="false"/><Simulate/></Scene>)",
                                   0, std::move(Stage().with("people.siml", R"(<SIML>
    <SocialAgent><Name>Ana</Name></SocialAgent><SocialAgent><Name>Ben</Name></SocialAgent>
    <SocialAgent><Name>Cy</Name></SocialAgent></SIML>)")));
  EXPECT_THAT(program.actors[2].cues, IsEmpty());
  EXPECT_FALSE(speeches_of(program, 0).empty() && speeches_of(program, 1).empty());
}

TEST(Mood, LeavesDirectorsOnlyTheBrows) {
  const auto smiles = [](std::string_view ben) {
    const Program program = directed(two_talk(long_talk, "", ben));
    return std::ranges::count_if(cues_by(program, 1, "face"), [&](const Cue& cue) {
      return program.library.expressions[std::get<ExpressionAction>(cue.action).expression].name !=
             "brows_up";
    });
  };
  EXPECT_GT(smiles("friendliness='1'"), 0);
  EXPECT_EQ(smiles("friendliness='1' mood='sad'"), 0);
}

Story ana_does(std::string_view actions, std::string_view ana = "x='0' z='0'") {
  const Program program =
      with_small_room(Stage())
          .with("own.roles", fmt::format("role it\nbehaviour go, once\nwhen I have waited 1 s\n{}", actions))
          .program(in_small_room(fmt::format(
              R"(<Import file="own.roles"/><Actor id="ana" roles="it" {}/><Actor id="ben" x="1" z="0.5"/>)",
              ana)));
  return play_out(program, MetronomeVoices(), {.keeps_trace = true});
}

std::vector<std::string> deeds_of(const Program& program) {
  std::vector<std::string> deeds;
  for (const Cue& cue : program.actors[0].cues) {
    if (!is_deliberate(cue) || std::holds_alternative<WaitAction>(cue.action)) continue;
    const bool walks = std::holds_alternative<WalkAction>(cue.action);
    deeds.push_back(fmt::format("{} {}", name_of(cue.action), walks ? "" : describe(cue, program.library)));
  }
  return deeds;
}

TEST(RoleActions, AreTheCuesThatADialogueGives) {
  const std::string ben = R"(<Actor id="ben" x="1" z="0.5"/>)";
  for (
      const auto& [steps, beats] : std::vector<std::pair<std::string, std::string>>{
          {"use mug\nput mug on desk", R"(<Use by="ana" prop="mug"/><Put by="ana" prop="mug" on="desk"/>)"},
          {"take mug\nput mug down", R"(<Take by="ana" prop="mug"/><Put by="ana" prop="mug"/>)"},
          {"give mug to ben", R"(<Give by="ana" prop="mug" to="ben"/>)"},
          {"sit on seat", R"(<Sit by="ana" on="seat"/>)"},
          {"open door\nclose door", R"(<Open by="ana" prop="door"/><Close by="ana" prop="door"/>)"},
          {"leave\nenter to ben", R"(<Exit by="ana"/><Enter by="ana" to="ben"/>)"},
          {"hug ben\njump\nmood sad",
           R"(<Touch by="ana" kind="hug" to="ben"/><Gesture by="ana" name="jump"/><Mood by="ana" name="sad"/>)"},
          {"kneel\nlie down on cot",
           R"(<Posture by="ana" name="kneel"/><Posture by="ana" name="lie" on="cot"/>)"}}) {
    const Story story = ana_does(steps);
    ASSERT_TRUE(story.failures.empty()) << steps << ": " << story.failures[0].why.message;
    EXPECT_EQ(deeds_of(story.program),
              deeds_of(with_small_room(Stage()).program(
                  in_small_room(R"(<Actor id="ana" x="0" z="0"/>)" + ben + tag("Dialogue", beats)))))
        << steps;
  }
  EXPECT_THAT(deeds_of(ana_does("sit on seat").program), ElementsAre("handle pull seat", "walk ", "sit "));
  EXPECT_THAT(deeds_of(ana_does("give mug to ben").program), ElementsAre("handle take mug", "touch give"));
}

TEST(RoleActions, SayWhyTheyCannotBeDone) {
  for (const auto& [steps, why] : {std::pair("take seat", "cannot be lifted"),
                                   {"open mug", "nothing that opens"},
                                   {"put mug on seat", "has no top"},
                                   {"lie on seat", "not a bed"},
                                   {"enter", "already present"},
                                   {"leave\njump", "not present"}}) {
    const Story story = ana_does(steps);
    ASSERT_EQ(story.failures.size(), 1U) << steps;
    EXPECT_THAT(story.failures[0].why.message, HasSubstr(why));
  }
}

TEST(RoleActions, TheirWordsStillServeAsNames) {
  const Story story = story_of("roles", R"(role open
      knows the door is open
      behaviour take, once
        when the door is open
        do put
      sequence put
        say "yes" to leave)",
                               R"(<Actor id="ana" roles="open"/><Actor id="leave"/>)");
  EXPECT_THAT(lines_said(story.program, 0), ElementsAre("yes"));
}

TEST(RoleActions, AMoodIsHeardInTheNextLine) {
  const Program program = ana_does("mood sad\nsay \"one\"").program;
  EXPECT_THAT(std::get<SpeechAction>(speeches_of(program, 0).at(0).action).request->emotions,
              ElementsAre(SpokenEmotion{0, "sad", 0.5F}));
}

TEST(RoleActions, OneIsSeenOnlyWhilePresent) {
  const Story story = story_of(
      "roles", R"(role it
      sees 20 m within 360 degrees
      rule note
        when I see Other
        remember I saw Other)",
      R"(<Actor id="ana" roles="it" x="0" z="0"/><Actor id="ben"/><Actor id="cy" roles="it" present="false"/>
      <Actor id="dan" present="false"/><Dialogue><Line by="narrator">one two</Line><Enter by="ben" start="4s"/></Dialogue>)");
  ASSERT_THAT(told(story, roles::Happening::infers), ElementsAre("note (Other = ben)"));
  EXPECT_GE(entries_of(story, roles::Happening::infers)[0].time, from_seconds(4));
  EXPECT_THAT(told(story, roles::Happening::infers, "cy"), IsEmpty());
}

}  // namespace
}  // namespace troupe::testing
