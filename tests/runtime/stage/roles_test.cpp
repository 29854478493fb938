#include "tests/runtime/stage/stories.h"

namespace troupe::testing {
namespace {

using roles::Happening;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Ana is at the origin and faces Ben, who is 1.5 m away.
std::string ana_and_ben(std::string_view ana, std::string_view ben = "") {
  return fmt::format(R"(<Actor id="ana" x="0" z="0" heading="0" {}/>
    <Actor id="ben" name="Ben" gender="male" x="0" z="1.5" heading="180" {}/>)",
                     ana, ben);
}

std::string ben_says(std::string_view text, std::string_view start) {
  return fmt::format(R"(<Dialogue start="{}"><Line by="ben" to="ana">{}</Line></Dialogue>)", start, text);
}

Story play(std::string rules, const std::string& content = ana_and_ben("roles='it'"),
           std::string_view attributes = "") {
  return story_of("roles", std::move(rules), content, attributes);
}

std::vector<std::string> chosen(const Story& story) { return told(story, Happening::chooses); }

auto lost(std::string_view behaviour, const char* reason) {
  return Contains(
      AllOf(Field(&roles::Loser::behaviour, behaviour), Field(&roles::Loser::reason, HasSubstr(reason))));
}

TEST(Roles, SightHasARangeAndAnAngle) {
  // Bearings of 0, 0, 37 and 53 degrees, and distances of 2, 5, 2.5 and 2.5 m.
  const Story story = play(R"(role it
      sees 4 m within 90 degrees
      rule note
        when I see Other
        remember I saw Other)",
                           R"(<Actor id="ana" roles="it" x="0" z="0" heading="0"/>
      <Actor id="near" x="0" z="2"/><Actor id="far" x="0" z="5"/>
      <Actor id="aside" x="1.5" z="2"/><Actor id="outside" x="-2" z="1.5"/>)",
                           "duration='1s'");
  EXPECT_THAT(told(story, Happening::infers), ElementsAre("note (Other = near)", "note (Other = aside)"));
}

TEST(Roles, AParentsBehaviourAppliesOnlyWhereNoMoreSpecialOneDoes) {
  const std::string rules = R"(role polite
      values warmth
      behaviour greet, once
        scores warmth 1
        when I see Other
        say "parent"
    role talkative
      behaviour remark, once
        when I have waited 1 s
        say "other parent"
    role it is polite, talkative
      behaviour greet, once
        when Other's age is elder
        say "heir")";
  EXPECT_THAT(lines_said(play(rules).program, 0), ElementsAre("parent", "other parent"));
  const Story story = play(rules, ana_and_ben("roles='it'", "age='elder'"));
  EXPECT_THAT(lines_said(story.program, 0), ElementsAre("heir", "other parent"));
  EXPECT_THAT(entries_of(story, Happening::chooses)[0].losers,
              lost("greet (Other = ben)", "more special role"));
}

TEST(Roles, ValuesRankAndFilter) {
  const std::string rules = R"(role it
      values gain 0.5, honesty 0
      behaviour lie, once
        scores gain 1, honesty -0.8
        gesture big
      behaviour admit, once
        scores gain 0.2, honesty 0.5
        gesture so_so)";
  EXPECT_THAT(chosen(play(rules)), ElementsAre("lie", "admit"));
  // 0.5 - 0.8 * 0.5 = 0.1, against 0.1 + 0.5 * 0.5 = 0.35.
  const Story torn = play(rules, ana_and_ben("roles='it' values='honesty=0.5'"));
  EXPECT_THAT(chosen(torn), ElementsAre("admit", "lie"));
  EXPECT_THAT(entries_of(torn, Happening::chooses)[0].why, HasSubstr("scores 0.35"));
  EXPECT_THAT(entries_of(torn, Happening::chooses)[0].losers, lost("lie", "only 0.10"));
  const Story honest = play(rules, ana_and_ben("roles='it' values='honesty=1'"));
  EXPECT_THAT(chosen(honest), ElementsAre("admit"));
  EXPECT_THAT(entries_of(honest, Happening::chooses)[0].losers, lost("lie", "scores -0.30"));
}

TEST(Roles, ANormInterruptsARoutineAndABanOutranksIt) {
  const std::string rules = R"(role it
      values ease
      behaviour idle, once
        wait 20 s
      behaviour answer
        scores ease -1
        when Other says "help"
        gesture nod
      norm duty
        must answer
      norm closed
        when it is after 18:00
        never answer)";
  const std::string cast = ana_and_ben("roles='it'") + ben_says("help", "2s");
  const Story day = play(rules, cast);
  EXPECT_THAT(chosen(day), ElementsAre("idle", "answer (Other = ben)", "idle"));
  // The word ends at 2.5 s, and the next tick is at 2.6 s.
  EXPECT_EQ(entries_of(day, Happening::stops).at(0).time, std::chrono::milliseconds(2600));
  const Story night = play(rules, cast, "time_of_day='19:00'");
  EXPECT_THAT(chosen(night), ElementsAre("idle"));
  EXPECT_THAT(entries_of(night, Happening::refrains).at(0).losers,
              lost("answer (Other = ben)", "'closed' forbids"));
}

TEST(Roles, RulesChainThroughVariables) {
  const Story story = play(R"(role it
      knows a is above b now
      knows b is above c now
      knows c is above d now
      rule chain
        when X is above Y now and Y is above Z now
        remember X is above Z now
      behaviour announce, once
        when a is above d now
        gesture idea)");
  // The three links that are missing, and no more.
  EXPECT_EQ(told(story, Happening::infers).size(), 3U);
  EXPECT_THAT(chosen(story), ElementsAre("announce"));
}

TEST(Roles, ARuleActsOnOneRemarkOnlyOnce) {
  const Story story = play(R"(role it
      knows tea is for sale
      knows milk is for sale
      behaviour offer
        when Thing is for sale
        unless I offer Something
        unless Thing is refused now
        wait 2 s
        remember I offer Thing
      rule take_refusal
        when I offer Thing and ben says "no"
        remember Thing is refused now
        forget I offer Thing)",
                           ana_and_ben("roles='it'") + ben_says("no", "1s"));
  EXPECT_THAT(chosen(story), ElementsAre("offer (Thing = tea)", "offer (Thing = milk)"));
  EXPECT_THAT(told(story, Happening::infers), ElementsAre("take_refusal (Thing = tea)"));
}

TEST(Roles, WhatIsRememberedOfSomeoneTakesOverFromTheType) {
  const auto rules = [](std::string_view memory) {
    return fmt::format(R"(role it
      {} individuals
      type neighbour
        includes ben
        scores trust 0.5
      rule take_offence
        when Other says "fool"
        lower Other's trust by 0.8
      behaviour lend
        when Other says "money" and Other's trust is above 0
        say "yes"
      behaviour decline
        when Other says "money" and Other's trust is below 0
        say "no")",
                       memory);
  };
  const std::string cast =
      ana_and_ben("roles='it'") + ben_says("money", "1s") + ben_says("fool", "4s") + ben_says("money", "7s");
  const Story story = play(rules("remembers"), cast);
  EXPECT_THAT(lines_said(story.program, 0), ElementsAre("yes", "no"));
  EXPECT_THAT(entries_of(story, Happening::chooses).at(1).beliefs, Contains("ben's trust is -0.30"));
  EXPECT_THAT(lines_said(play(rules("forgets"), cast).program, 0), ElementsAre("yes", "yes"));
}

TEST(Roles, AMessageCarriesItsSendersRoleAndASwitchStopsTheAction) {
  const Story story = play(R"(role clerk
      behaviour march, once
        walk to -20 0
    role friend
      goes with friend
      behaviour answer
        when Other tells me hello and Other plays friend
        say "Hello, {Other}." to Other
    role caller is a friend
      behaviour call, once
        wait 2 s
        tell ana hello)",
                           ana_and_ben("roles='clerk=2 friend'", "roles='caller'"), "duration='7s'");
  EXPECT_THAT(told(story, Happening::role), ElementsAre("clerk", "friend"));
  // From 2/3 and 1/3 toward 2/5 and 3/5, the lead is -0.2 + 0.533 exp(-t), which is -0.01 at t = 1.03 s: on
  // the sixth tick. The wait begins just after the first tick, so the message is sent at 2.2 s and heard
  // at 2.4 s.
  EXPECT_EQ(entries_of(story, Happening::stops).at(0).time, std::chrono::milliseconds(3400));
  EXPECT_THAT(lines_said(story.program, 0), ElementsAre("Hello, Ben."));
  const Performance performance(story.program);
  EXPECT_EQ(performance.place_at(0, std::chrono::seconds(5)).position,
            performance.place_at(0, std::chrono::seconds(7)).position);
}

TEST(Roles, PlaceTimeAndChanceSwitchRoles) {
  const auto roles_taken = [](std::string_view line, std::string_view attributes) {
    return told(play(fmt::format("role usual\nrole other\n{}", line), ana_and_ben("roles='usual=1.5 other'"),
                     attributes),
                Happening::role);
  };
  EXPECT_THAT(roles_taken("stronger at ben within 1 m", "duration='2s'"), ElementsAre("usual"));
  EXPECT_THAT(roles_taken("stronger at ben within 2 m", "duration='2s'"), ElementsAre("other"));
  EXPECT_THAT(roles_taken("stronger from 0:00 to 0:01", "duration='130s' time_of_day='23:59'"),
              ElementsAre("usual", "other", "usual"));
  // Each of 37 draws favours either with even odds.
  EXPECT_GT(roles_taken("stronger at random by 1", "duration='5min'").size(), 6U);
}

TEST(Roles, ActionsAreSequencesScriptsAndActs) {
  Stage stage;
  stage.with("show.aml", aml(body(track(tag("PointingAction", tag("Target", "partner"))))));
  stage.with("own.roles", R"(sequence salute
      gesture wave with the left hand
      meanwhile show happy
    role it
      behaviour all, once
        when I see Other
        do salute
        play "show.aml" for Other
        act Agree to Other
    role watcher
      rule note
        when Other does Deed
        remember Other did Deed)");
  const Story story = play_out(stage.program(tag("Scene", "<Import file='own.roles'/>" +
                                                              ana_and_ben("roles='it'", "roles='watcher'"))),
                               MetronomeVoices(), {.keeps_trace = true});
  const std::vector<Cue>& cues = story.program.actors[0].cues;
  ASSERT_EQ(cues.size(), 4U);
  EXPECT_EQ(std::get<GestureAction>(cues[0].action).hands, Hands::left);
  EXPECT_EQ(cues[1].start, cues[0].start);
  EXPECT_EQ(cues[2].start, cues[0].end);
  EXPECT_EQ(std::get<PointAction>(cues[2].action).target.actor, Id<Actor>{1});
  EXPECT_EQ(std::get<SpeechAction>(cues[3].action).act, "Agree");
  EXPECT_THAT(told(story, Happening::infers, "ben"),
              ElementsAre("note (Deed = wave, Other = ana)", "note (Deed = agree, Other = ana)"));
}

TEST(Roles, WrittenCuesComeFirstAndSpeakersTakeTurns) {
  const std::string rules = "role it\nbehaviour talk, once\nsay \"one two three\"";
  const Story story =
      play(rules, ana_and_ben("roles='it'", "roles='it'") + script_of("ana", wait("0s") + walk({{1, 0}})));
  const Cue& walked = story.program.actors[0].cues.at(1);
  const Cue& hers = story.program.actors[0].cues.at(2);
  const Cue& his = story.program.actors[1].cues.at(0);
  EXPECT_GE(hers.start, walked.end);
  EXPECT_GE(hers.start, his.end);
  EXPECT_LT(his.start, std::chrono::milliseconds(200));
}

TEST(Roles, TheTraceTellsWhyNothingHappens) {
  const Story story = play("role it\nbehaviour greet\nwhen Other is within 1 m\ngesture nod");
  const roles::Trace waits = entries_of(story, Happening::waits);
  ASSERT_EQ(waits.size(), 1U);
  EXPECT_THAT(waits[0].beliefs, ElementsAre("in sight: ben"));
  EXPECT_THAT(waits[0].losers, lost("greet", "'Other is within 1 m' holds of nobody in sight"));
}

TEST(Roles, ASceneWithNoDurationWaitsForTheClock) {
  const Story story = play("role it\nbehaviour close\nwhen it is after 12:01\nwait 1 s");
  EXPECT_EQ(entries_of(story, Happening::chooses).at(0).time, std::chrono::minutes(1));
}

TEST(Roles, AFailedActionHasNoEffects) {
  const Story story = play(R"(role it
      behaviour rest, once
        sit on ben
        remember I have rested
      rule note
        when I have rested
        remember all is well now)");
  EXPECT_THAT(told(story, Happening::fails), ElementsAre("rest"));
  EXPECT_THAT(told(story, Happening::infers), IsEmpty());
}

}  // namespace
}  // namespace troupe::testing
