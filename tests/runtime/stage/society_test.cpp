#include "runtime/program/gathering_cues.h"
#include "tests/runtime/stage/gatherings.h"
#include "tests/runtime/stage/stories.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;
using gatherings::PerformedAct;
using roles::Happening;
using social::Category;
using ::testing::Contains;
using ::testing::IsEmpty;

const std::string four = agent("Ana", "", tag("Relationship", fond, "With='Ben'")) +
                         agent("Ben", "", tag("Relationship", fond, "With='Ana'")) + agent("Cy", "", "") +
                         agent("Di", "", "");
const std::string cast = "<Actor id='ana'/><Actor id='ben'/><Actor id='cy'/><Actor id='di'/>";

Acted with_bens_role(std::string_view rules, std::string_view events, std::string_view duration) {
  return Acted(scene_of(four + tag("Events", events),
                        "<Import file='own.roles'/><Actor id='ana'/><Actor id='ben' roles='guest'/>"
                        "<Actor id='cy'/><Actor id='di'/><Simulate speech='true'/>",
                        duration, Stage().with("own.roles", fmt::format("role guest\n{}", rules))));
}

std::ptrdiff_t acts_within(const Acted& acted, Time from, Time to) {
  return std::ranges::count_if(
      acted.log.acts, [&](const PerformedAct& each) { return each.act.start >= from && each.act.end <= to; });
}

social::Bond bond_after(const Acted& acted, std::uint32_t from, std::uint32_t to) {
  const social::Society& society = *acted.story.program.society;
  social::GroupState state(society.groups[0], society.model);
  take_moved_bonds(society, 0, state);
  return state.bonds(from, to);
}

TEST(Society, ARoleAnswersAnInsultOfTheGroups) {
  const Acted acted = with_bens_role(
      "  norm soothe, once\n    when Other does showantagonism\n    act ShowSolidarity to Other\n",
      "<Act At='15s' By='Di' To='Ben' Category='ShowAntagonism' Success='1'/>", "60s");
  const roles::Trace choices = entries_of(acted.story, Happening::chooses, "ben");
  ASSERT_THAT(told(acted.story, Happening::chooses, "ben"), ::testing::ElementsAre("soothe (Other = di)"));
  EXPECT_TRUE(std::ranges::any_of(acted.log.acts, [&](const PerformedAct& each) {
    return each.by.index == 1 && each.to == Id<Actor>{3} && each.act.category == Category::show_solidarity &&
           each.act.start >= choices[0].time;
  }));
}

TEST(Society, ANormSpeaksInAGatheringAndGivesTheBodyBack) {
  const Acted acted =
      with_bens_role("  norm toast, once\n    when it is after 12:01\n    say \"Cheers.\"\n", "", "3min");
  const auto toast = acted.cues_by_rule(1, "guest: toast");
  ASSERT_FALSE(toast.empty());
  EXPECT_THAT(lines_said(acted.story.program, 1), Contains("Cheers."));
  EXPECT_LT(toast.front()->start, 70s);
  EXPECT_TRUE(std::ranges::any_of(
      acted.log.acts, [](const PerformedAct& each) { return each.by.index == 1 && each.act.start > 75s; }));
}

TEST(Society, AnActInCapitalsIsNoVariable) {
  const auto choices = [](std::string_view line) {
    return told(
        story_of("roles", "role p\n  behaviour soothe\n    when Other does ShowAntagonism\n    gesture nod\n",
                 fmt::format("<Actor id='ben'/><Actor id='ana' roles='p'/><Dialogue>{}</Dialogue>", line),
                 "duration='8s'"),
        Happening::chooses);
  };
  EXPECT_THAT(choices("<Line by='ben' to='ana'><gesture name='wave'/>Lovely day.</Line>"), IsEmpty());
  EXPECT_THAT(choices("<Line by='ben' to='ana' act='ShowAntagonism'>Get out.</Line>"),
              Contains("soothe (Other = ben)"));
}

TEST(Society, TheyTalkUntilALateLineAndAfterIt) {
  const Acted acted(scene_of(
      four,
      cast + "<Dialogue start='55s'><Line id='late' by='ana'>Last orders!</Line></Dialogue><Simulate/>"));
  const Cue& line = cue_named(acted.story.program, "late");
  EXPECT_EQ(line.start, 55s);
  EXPECT_GE(acts_within(acted, 0s, line.start), 4);
  EXPECT_GE(acts_within(acted, line.end, 2min), 4);
  for (std::size_t actor = 0; actor < 4; ++actor) {
    for (const Cue& cue : acted.cues(actor)) {
      if (is_of_gathering(cue) && std::holds_alternative<SpeechAction>(cue.action))
        EXPECT_TRUE(cue.end <= line.start || cue.start >= line.end) << to_seconds(cue.start);
    }
  }
}

TEST(Society, AWrittenInsultAndAComplimentLeadToDifferentEvenings) {
  const auto after = [](std::string_view act) {
    return Acted(scene_of(
        four,
        cast +
            fmt::format(
                "<Dialogue><Line by='ana' to='ben' start='10s' act='{}'>Listen.</Line></Dialogue><Simulate/>",
                act),
        "5min"));
  };
  const auto between_them = [](const Acted& acted) {
    return std::ranges::count_if(acted.log.acts, [](const PerformedAct& each) {
      return each.to && each.by.index + each.to->index == 1 &&
             area_of(each.act.category) != social::Area::negative;
    });
  };
  const Acted insulted = after("ShowAntagonism");
  const Acted praised = after("ShowSolidarity");
  // With a stability of one half, 0.9 loses its share `Impression`, or gains a fifth of that share of the
  // rest.
  EXPECT_NEAR(bond_after(insulted, 1, 0).liking, 0.9 * (1 - 0.7), 1e-6);
  EXPECT_NEAR(bond_after(praised, 1, 0).liking, 0.9 + 0.2 * 0.7 * 0.1, 1e-6);
  EXPECT_LT(2 * between_them(insulted), between_them(praised));
  EXPECT_THAT(entries_of(insulted.story, Happening::feels, "ben"), ::testing::Not(IsEmpty()));
}

TEST(Society, WrittenActionsStandAnywhereAndTheActorReturns) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Acted acted(scene_of(four, "<Set name='bar'/><Prop id='key' kind='book' on='counter'/>" + cast + R"(
      <Dialogue start="25s">
        <Take by="cy" prop="key"/><Give by="cy" to="di" prop="key"/>
        <Line id="there" by="cy" to="di">There you are.</Line><Sit by="di" on="chair1"/>
      </Dialogue><Simulate/>)",
                               "3min"),
                      seed);
    EXPECT_THAT(acted.story.unperformed, IsEmpty());
    const Cue& line = cue_named(acted.story.program, "there");
    EXPECT_LT(acted.apart(2, 3, line.start), 1.5);
    const Program& program = acted.performance.program();
    EXPECT_EQ(change_at(prop_tracks(program)[index_of(*prop_named(program.scenery.get(), "key"), program)],
                        line.start)
                  .state.holder,
              Id<Actor>{3});
    EXPECT_GT(acted.closest(), 0.45);
    EXPECT_TRUE(std::ranges::any_of(
        acted.log.acts,
        [&](const PerformedAct& each) { return each.by.index == 2 && each.act.start > line.end; }))
        << "seed " << seed;
  }
}

TEST(Society, OneWhoLeavesGoesOutOfTheDoorAndComesBackToJoin) {
  const Acted acted(
      scene_of(four + "<Events><Leave At='10s' Member='Cy'/><Join At='60s' Member='Cy'/></Events>",
               "<Set name='bar'/><Simulate/>", "3min"));
  const GroundTrack& cy = acted.performance.ground(2);
  EXPECT_THAT((std::array{cy.is_present_at(9s), cy.is_present_at(50s), cy.is_present_at(70s)}),
              ::testing::ElementsAre(true, false, true));
  EXPECT_TRUE(std::ranges::any_of(
      acted.log.acts, [](const PerformedAct& each) { return each.by.index == 2 && each.act.start > 60s; }));
  EXPECT_GT(acted.closest(), 0.45);
}

TEST(Society, OneWithAWrittenExitStaysAwayUntilItsEntrance) {
  // The exit falls at each moment between two ticks.
  for (int start = 10'000; start < 10'200; start += 40) {
    const Acted acted(scene_of(four,
                               fmt::format("<Set name='living_room'/><Dialogue><Exit by='di' "
                                           "start='{}ms'/><Enter by='di' start='40s'/></Dialogue><Simulate/>",
                                           start),
                               "50s"));
    EXPECT_THAT(acted.story.unperformed, IsEmpty());
    for (const PerformedAct& each : acted.log.acts) {
      for (const Id<Actor> party : {each.by, each.to.value_or(each.by)})
        EXPECT_TRUE(acted.performance.ground(party.index).is_present_at(each.act.start));
    }
  }
}

TEST(Society, ALineKeepsItsOwnStartThoughEarlierActionsRunLate) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Acted acted(scene_of(four, "<Set name='bar'/>" + cast + R"(<Dialogue>
      <Walk by="cy" to="di" start="20s"/><Walk by="cy" to="window"/><Sit by="cy" on="chair1"/></Dialogue>
      <Dialogue><Line id="prompt" by="ana" to="ben" start="30s">Now.</Line></Dialogue><Simulate/>)",
                               "1min"),
                      seed);
    EXPECT_EQ(cue_named(acted.story.program, "prompt").start, 30s);
  }
}

TEST(Phrases, WithOnlyRepliesOfItsOwnAGroupFallsBackOnSmallTalk) {
  const Acted acted(scene_of(
      four +
          R"(<Phrases><Phrase Category="GiveOpinion" After="ShowAntagonism">Only a reply.</Phrase></Phrases>)",
      "<Simulate speech='true'/>"));
  EXPECT_THAT(acted.log.acts, Contains(::testing::Truly([](const PerformedAct& each) {
                return each.act.category == Category::give_opinion;
              })));
  for (std::size_t actor = 0; actor < 4; ++actor)
    EXPECT_THAT(lines_said(acted.story.program, actor), ::testing::Not(Contains("Only a reply.")));
}

TEST(Society, TheTraceGivesAReasonForEachActOfTheGroup) {
  const Acted acted(scene_of(four));
  std::size_t told_of = 0;
  for (const char* id : {"ana", "ben", "cy", "di"}) {
    for (const roles::TraceEntry& entry : entries_of(acted.story, Happening::acts, id)) {
      EXPECT_NE(entry.why, "");
      ++told_of;
    }
  }
  EXPECT_GT(acted.log.acts.size(), 5);
  EXPECT_GE(told_of, acted.log.acts.size());
}

TEST(Society, TwoGroupsShareASceneAndKeepToTheirOwn) {
  std::string people;
  for (int i = 0; i < 6; ++i)
    people += tag("SocialAgent", fmt::format("<Name>p{}</Name><Group Id='{}'/>", i, 1 + i / 3));
  const Acted acted(scene_of(people, "<Simulate group='1'/><Simulate group='2'/>"));
  ASSERT_EQ(acted.story.logs.size(), 2);
  for (std::uint32_t group = 0; group < 2; ++group) {
    EXPECT_GT(acted.story.logs[group].acts.size(), 3);
    for (const PerformedAct& each : acted.story.logs[group].acts)
      EXPECT_THAT((std::array{each.by.index / 3, each.to.value_or(each.by).index / 3}),
                  ::testing::Each(group));
  }
  EXPECT_GT(acted.closest(), 0.45);
}

/// The rules of all that six people did in the bar besides talking.
std::multiset<std::string> pastimes_of(std::string_view feelings, std::string_view simulate) {
  std::string people;
  for (int i = 0; i < 6; ++i) people += agent(fmt::format("p{}", i), "", tag("Relationship", feelings));
  const Acted acted(scene_of(people, fmt::format("<Set name='bar'/>{}", simulate), "5min"));
  std::multiset<std::string> done;
  for (std::size_t actor = 0; actor < 6; ++actor) {
    for (const Cue& cue : acted.cues(actor)) {
      if (gathering_track_of(cue) != GatheringTrack::errands) continue;
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      done.emplace(touch != nullptr ? touch_kind_names[touch->kind] : cue.reason.rule);
    }
  }
  return done;
}

TEST(Pastimes, PeopleDrinkSitAndTouchAsTheirRelationshipAllows) {
  EXPECT_THAT(pastimes_of(fond, "<Simulate/>"),
              ::testing::IsSupersetOf({"fetch a drink", "sip", "take a seat", "hug"}));
  EXPECT_THAT(pastimes_of("", "<Simulate pastimes='touch'/>"),
              ::testing::AllOf(::testing::Not(IsEmpty()), ::testing::Each("handshake")));
  EXPECT_THAT(pastimes_of("<Familiarity>0.9</Familiarity>", "<Simulate pastimes='touch'/>"), IsEmpty());
  EXPECT_THAT(pastimes_of(fond, "<Simulate pastimes='none'/>"), IsEmpty());
}

TEST(Pastimes, ARoleThatWasCutShortDoesNotGiveTheSameThingTwice) {
  const Story story =
      story_of("roles", "role host\n  behaviour serve, once\n    give cup to ben\n    give cup to ben\n",
               "<Prop id='cup' kind='cup' in_hand='ana'/><Actor id='ana' roles='host'/><Actor id='ben'/>",
               "duration='20s'");
  EXPECT_THAT(story.failures, IsEmpty());
  EXPECT_THAT(told(story, Happening::finishes), Contains("serve"));
}

TEST(SocialDistance, AWrittenWalkGoesRoundTwoWhoTalkAndNotBetweenThem) {
  const Performance performance = Stage().perform(R"(<Scene>
    <Actor id="a" x="0" z="-0.8" heading="0"/><Actor id="b" x="0" z="0.8" heading="180"/>
    <Actor id="c" x="-3" z="0" heading="90"/><Actor id="d" x="4" z="0" heading="-90"/>
    <Dialogue><Walk by="c" to="d"/></Dialogue></Scene>)");
  for (Time time{}; time < performance.program().duration; time += 40ms) {
    const Vector2 at = performance.place_at(2, time).position;
    EXPECT_FALSE(std::abs(at.x()) < 0.2 && std::abs(at.y()) < 0.8);
    EXPECT_GT(std::min((at - Vector2(0, 0.8F)).norm(), (at - Vector2(0, -0.8F)).norm()), 0.7);
  }
}

TEST(Phrases, AReplyIsSaidOnlyAfterWhatItRepliesTo) {
  const Acted acted(scene_of(four + R"(<Phrases><Phrase Category="Agree">Plain.</Phrase>
    <Phrase Category="Agree" After="GiveSuggestion">Let us.</Phrase></Phrases><Model preset="meeting"/>)",
                             "<Simulate speech='true'/>", "10min"));
  std::map<Time, const SpeechAction*> said;
  for (std::size_t actor = 0; actor < 4; ++actor) {
    for (const Cue& cue : acted.cues(actor)) {
      if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) said[cue.start] = speech;
    }
  }
  std::set<std::string> heard;
  for (auto each = std::next(said.begin()); each != said.end(); ++each) {
    if (each->second->act != "Agree") continue;
    heard.insert(each->second->request->text);
    EXPECT_EQ(each->second->request->text,
              std::prev(each)->second->act == "GiveSuggestion" ? "Let us." : "Plain.");
  }
  EXPECT_EQ(heard.size(), 2);
}

}  // namespace
}  // namespace troupe::testing
