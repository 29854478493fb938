#include <random>

#include "runtime/schedule/time_network.h"
#include "tests/compiler/bml/blocks.h"

// Each word takes 0.5 s. The gesture `knock` prepares for 0.4 s, strikes in 0.2 s and returns in 0.6 s.
namespace troupe::testing {
namespace {

Compilation with_knock(std::string script) {
  return Stage()
      .with("knock.gesture",
            "<Gesture><Preparation><Key duration='0.4'><Hand at='chest' forward='20'/></Key></Preparation>"
            "<Stroke><Key duration='0.2'><Hand forward='35'/></Key></Stroke></Gesture>")
      .compile(std::move(script));
}

std::vector<double> knock_times(std::string_view attributes) {
  const Compilation compilation =
      with_knock(block(fmt::format("<gesture id='g' lexeme='knock' {}/>", attributes)));
  EXPECT_EQ(codes_of(compilation), "") << attributes;
  return times_of(compilation.program.value(), "g");
}

TEST(BmlTiming, AGestureKeepsItsOwnPaceWhereItCan) {
  EXPECT_THAT(knock_times(""), are_near({0, 0.4, 0.6, 0.6, 1.2}));
  EXPECT_THAT(knock_times("stroke='2'"), are_near({1.4, 1.8, 2, 2, 2.6}));
  EXPECT_THAT(knock_times("end='bml:start + 5'"), are_near({3.8, 4.2, 4.4, 4.4, 5}));
}

TEST(BmlTiming, AShortageIsSharedAndSpareTimeIsHeld) {
  EXPECT_THAT(knock_times("start='1' end='1.6'"), are_near({1, 1.2, 1.3, 1.3, 1.6}));
  EXPECT_THAT(knock_times("stroke='0.3'"), are_near({0, 0.2, 0.3, 0.3, 0.9}));
  EXPECT_THAT(knock_times("start='1' end='4'"), are_near({1, 1.4, 1.6, 3.4, 4}));
  EXPECT_THAT(knock_times("start='0' stroke='2'"), are_near({0, 1.8, 2, 2, 2.6}));
}

TEST(BmlTiming, EveryPointOfAGestureCanBePinned) {
  EXPECT_THAT(
      knock_times("start='1' ready='2' strokeStart='2' stroke='2.1' strokeEnd='2.5' relax='3' end='3.3'"),
      are_near({1, 2, 2.1, 3, 3.3}));
}

TEST(BmlTiming, EqualitiesBindBothWays) {
  const std::string speech = "<speech id='s'><text>one <sync id='m' {}/>two three</text></speech>";
  EXPECT_NEAR(seconds_at(performed(block(fmt::format(fmt::runtime(speech), "ref='3'"))), "s", Point::start),
              2.5, 1e-6);
  const Program program = *with_knock(block(fmt::format(fmt::runtime(speech), "") +
                                            "<gesture id='g' lexeme='knock' stroke='s:m - 0.2'/>"))
                               .program;
  EXPECT_NEAR(seconds_at(program, "s", Point::start), 0.3, 1e-6) << "the speech waits for the hand";
  EXPECT_THAT(times_of(program, "g"), are_near({0, 0.4, 0.6, 0.6, 1.2}));
}

TEST(BmlTiming, ConstraintsOrderAndJoin) {
  const Program program = performed(block(R"(
    <wait id='a' duration='1'/><wait id='b' duration='2'/><wait id='c-2' duration='1'/><wait id='d' duration='1'/>
    <constraint>
      <before ref='b:start'><sync ref='a:end + 0.5'/></before>
      <after ref='b:end - 1'><sync ref='c-2:start'/></after>
      <synchronize><sync ref='d:end'/><sync ref='c-2:end-0.25'/></synchronize>
    </constraint>)"));
  std::vector<double> starts;
  for (const char* id : {"a", "b", "c-2", "d"}) starts.push_back(seconds_at(program, id, Point::start));
  EXPECT_THAT(starts, are_near({0, 1.5, 2.5, 2.25}));
}

TEST(BmlTiming, FacesAndWaitsFitThemselvesToAGesture) {
  const Program program = *with_knock(block(R"(<wait id='w' start='g:start' end='g:end'/>
    <faceLexeme id='f' lexeme='RAISE_BROWS' start='g:start' attackPeak='g:stroke' relax='g:stroke+0.1' end='g:end'/>
    <gesture id='g' lexeme='knock'/>)"))
                               .program;
  EXPECT_THAT(times_of(program, "g"), are_near({0, 0.4, 0.6, 0.6, 1.2}));
  EXPECT_THAT(times_of(program, "f"), are_near({0, 0.6, 0.6, 0.7, 1.2}));
  EXPECT_NEAR(seconds_at(program, "w", Point::end), 1.2, 1e-6);
}

TEST(BmlTiming, LooksAndPointsAreOnTargetFromReadyToRelax) {
  const Program program = performed(block(R"(<gaze id='look' target='2 1.5 2' ready='1' relax='4'/>
    <pointing id='point' target='camera' start='5' end='9'/>)"));
  EXPECT_NEAR(seconds_at(program, "look", Point::stroke), 1, 1e-6);
  EXPECT_NEAR(seconds_at(program, "look", Point::relax), 4, 1e-6);
  EXPECT_NEAR(seconds_at(program, "point", Point::start), 5, 1e-6);
  EXPECT_NEAR(seconds_at(program, "point", Point::end), 9, 1e-6);
  performed(block("<gaze id='g' target='camera' start='0' ready='0.2' relax='1' end='3'/>"),
            "unsupported-behaviour");
}

TEST(BmlTiming, WhatFollowsAWalkStartsAsItEnds) {
  const Program program = performed(block(R"(<locomotion id='out' target='0 0 3'/>
    <locomotion id='back' target='0 0 0' start='out:end'/><head id='nod' lexeme='NOD' start='back:end'/>)"));
  EXPECT_GT(seconds_at(program, "out", Point::end), 2);
  EXPECT_EQ(cue_named(program, "back").start, cue_named(program, "out").end);
  EXPECT_NEAR(seconds_at(program, "nod", Point::start), seconds_at(program, "back", Point::end), 0.04);
  EXPECT_NEAR(
      seconds_at(performed(block("<locomotion id='w' target='0 0 3' start='1' end='6'/>")), "w", Point::end),
      6, 0.04);
}

TEST(BmlTiming, AFailureDropsOnlyItsOwnAndWhatItTimes) {
  const Program program = performed(block(R"(<speech id='s' start='0'><text>one two</text></speech>
    <head id='late' lexeme='NOD' start='s:end' end='0.5'/><wait id='after' start='late:end'/>
    <head id='kept' lexeme='NOD' start='3'/>)"),
                                    "dropped-behaviour dropped-behaviour");
  EXPECT_EQ(program.actors[0].cues.size(), 2U);
  EXPECT_NEAR(seconds_at(program, "kept", Point::start), 3, 1e-6);
}

TEST(BmlTiming, AnUnknownLexemeStillKeepsTimeForOthers) {
  const Program program =
      performed(block("<gesture id='g' lexeme='ZZZZZZ' stroke='2'/><wait id='w' start='g:stroke'/>"),
                "dropped-behaviour");
  ASSERT_EQ(program.actors[0].cues.size(), 1U);
  EXPECT_NEAR(seconds_at(program, "w", Point::start), 2, 1e-6);
}

TEST(BmlTiming, WhatIsRequiredWinsWhereverItIsWritten) {
  const Program program = performed(block(R"(<wait id='a' duration='1'/><wait id='b' duration='1' start='4'/>
    <constraint><before ref='2'><sync ref='a:start'/></before></constraint>
    <required><constraint><after ref='b:end'><sync ref='a:start'/></after></constraint></required>)"),
                                    "dropped-behaviour");
  EXPECT_NEAR(seconds_at(program, "a", Point::start), 5, 1e-6);
}

TEST(BmlTiming, ARequiredConflictShowsItsChain) {
  const Compilation compilation = Stage().compile(block(R"(<required>
    <wait id='a' duration='1' start='b:end'/>
    <wait id='b' duration='2' start='a:end'/></required>)"));
  ASSERT_EQ(codes_of(compilation), "timing-conflict");
  EXPECT_THAT(compilation.diagnostics[0].message, ::testing::HasSubstr("by 3s"));
  std::vector<std::string> chain;
  for (const Note& note : compilation.diagnostics[0].notes)
    chain.push_back(fmt::format("{} {}", note.location.begin.line, note.message));
  EXPECT_THAT(chain, ::testing::UnorderedElementsAre(
                         "3 a:start must fall at b:end", "3 'a' takes at least 1s from start to end",
                         "4 b:start must fall at a:end", "4 'b' takes at least 2s from start to end"));
}

TEST(BmlTiming, AnEstimateOfSpeechCausesNoError) {
  const std::string script =
      block("<required><speech id='s' start='0' end='3'><text>one</text></speech></required>");
  EXPECT_EQ(codes_of(Stage().compile(script)), "timing-conflict");
  Stage quick;
  quick.options.estimated_speech = true;
  EXPECT_EQ(codes_of(quick.compile(script)), "dropped-behaviour");
}

TEST(BmlTiming, BlocksMergeAppendAndReplace) {
  const std::string first = block("<speech id='s'><text>one <sync id='m'/>two</text></speech>", "id='one'");
  const Program program = performed(
      first +
      block("<speech id='s' start='0.5'><text>three</text></speech>", "id='two' composition='APPEND'") +
      block("<wait id='w' start='one:s:m' end='two:end'/>", "id='three'"));
  EXPECT_NEAR(seconds_at(program, "two-s", Point::start), 1.5, 1e-6);
  EXPECT_THAT(times_of(program, "w"), are_near({0.5, 0.5, 0.5, 2, 2}));

  const std::string second = "<speech id='t'><text>three</text></speech>";
  EXPECT_EQ(performed(first + block(second), "dropped-behaviour").actors[0].cues.at(0).id, "s");
  EXPECT_EQ(performed(first + block(second, "id='two' composition='REPLACE'"), "dropped-behaviour")
                .actors[0]
                .cues.at(0)
                .id,
            "t");
}

/// Bellman and Ford's way, from scratch. Nothing where the bounds cannot be met.
std::optional<std::vector<Time>> earliest_times(std::size_t nodes,
                                                const std::vector<TimeNetwork::Bound>& bounds) {
  std::vector<Time> times(nodes);
  for (std::size_t round = 0; round <= nodes; ++round) {
    const std::vector<Time> before = times;
    for (const TimeNetwork::Bound& bound : bounds)
      times[bound.to] = std::max(times[bound.to], times[bound.from] + bound.gap);
    if (times == before) return times;
  }
  return std::nullopt;
}

TEST(TimeNetwork, AgreesWithAPlainSolverAndSettlesWithinItsBounds) {
  const std::array<PhaseLength, 2> phases = {
      {{Time(10), Time(40), Time(160), 1}, {Time(), Time(20), Time(300), 3}}};
  constexpr std::size_t nodes = 13;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    TimeNetwork network;
    std::vector<TimeNetwork::Bound> bounds;
    for (std::size_t first = 1; first < nodes; first += 3) {
      ASSERT_EQ(network.add_action(phases, Time(), 0), first);
      bounds.push_back({0, first, Time()});
      for (std::size_t i = 0; i < 2; ++i)
        bounds.insert(bounds.end(), {{first + i, first + i + 1, phases[i].least},
                                     {first + i + 1, first + i, -phases[i].greatest}});
    }
    for (int i = 0; i < 12; ++i) {
      bounds.push_back({random() % nodes, random() % nodes, Time(static_cast<int>(random() % 400) - 200)});
      Time excess{};
      for (const TimeNetwork::Bound& bound : network.add(bounds.back())) excess += bound.gap;
      ASSERT_EQ(excess > Time(), !earliest_times(nodes, bounds)) << seed;
      if (excess > Time()) bounds.pop_back();
    }
    const std::vector<Time> earliest = *earliest_times(nodes, bounds);
    for (std::size_t node = 0; node < nodes; ++node) ASSERT_EQ(network.time_of(node), earliest[node]) << seed;
    for (std::size_t first = 1; first < nodes; first += 3) network.settle(first, phases, 0);
    for (const TimeNetwork::Bound& bound : bounds)
      ASSERT_GE(network.time_of(bound.to) - network.time_of(bound.from), bound.gap) << seed;
    ASSERT_EQ(network.time_of(TimeNetwork::origin), Time());
  }
}

}  // namespace
}  // namespace troupe::testing
