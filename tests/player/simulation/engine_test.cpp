#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/player/simulation/presets.h"

namespace troupe::testing {
namespace {

using social::Act;
using social::Category;
using social::Mode;
using std::chrono::hours;
using std::chrono::minutes;
using std::chrono::seconds;

bool involves(const Act& act, std::uint32_t member) {
  return act.initiator.index == member || act.receiver == Id<social::Member>{member};
}

std::string log_of(const Trial& trial) {
  std::string log;
  for (const Act& act : trial.acts)
    log += fmt::format("{} {} {} {}\n", act.start.count(), act.initiator.index, index_of(act.category),
                       act.success);
  return log;
}

RC_GTEST_PROP(Engine, NoOneIsInTwoActsAtOnceAndAllValuesStayInRange, ()) {
  const auto size = *rc::gen::inRange<std::size_t>(1, 9);
  const auto seed = *rc::gen::arbitrary<std::uint64_t>();
  const std::string theory(*rc::gen::elementOf(social::theory_names));
  const std::string preset = *rc::gen::element<std::string>("default", "even", "thesis");
  const Trial trial(
      random_people(size, seed) + tag("Model", tag("Theories", theory), "preset='" + preset + "'"),
      Mode::evolution, minutes(20), seed);
  RC_ASSERT(std::ranges::is_sorted(trial.acts, {}, &Act::start));
  std::vector<Time> free_from(size);
  for (const Act& act : trial.acts) {
    RC_ASSERT(act.success >= 0 && act.success <= 1 && act.receiver != act.initiator);
    for (std::uint32_t member = 0; member < size; ++member) {
      if (!involves(act, member)) continue;
      RC_ASSERT(free_from[member] <= act.start);
      free_from[member] = act.end;
    }
  }
  trial.engine.state().for_each_pair([&](std::size_t from, std::size_t to) {
    const social::Bond& bond = trial.bond(from, to);
    for (const double value : {bond.liking, bond.familiarity, bond.trust, bond.commitment})
      RC_ASSERT(value >= 0 && value <= 1);
  });
}

TEST(Engine, TheSeedAloneDecidesTheRun) {
  const auto log = [](std::uint64_t seed, Time duration) {
    return log_of(Trial(random_people(4, 1), Mode::evolution, duration, seed));
  };
  EXPECT_EQ(log(7, hours(1)), log(7, hours(1)));
  EXPECT_NE(log(7, hours(1)), log(8, hours(1)));
  EXPECT_THAT(log(7, hours(2)), ::testing::StartsWith(log(7, hours(1)).substr(0, 2000)));
}

TEST(Engine, OnlyEvolutionChangesRelationships) {
  for (const Mode mode : {Mode::control, Mode::simulation})
    EXPECT_EQ(Trial(random_people(3, 1), mode, hours(1)).bond(0, 1), social::Bond());
  EXPECT_GT(Trial(random_people(3, 1), Mode::evolution, hours(1)).bond(0, 1).familiarity, 0.02);
}

TEST(Engine, MembersActOnlyWhileTheyAreThere) {
  const Trial trial(random_people(4, 1) +
                        "<Events><Join At='1h' Member='p3'/><Leave At='2h' Member='p3'/><Join At='30h' "
                        "Member='4'/></Events>",
                    Mode::evolution, hours(31));
  std::array<int, 2> visits{};
  for (const Act& act : trial.acts) {
    if (!involves(act, 3)) continue;
    EXPECT_TRUE((act.start >= hours(1) && act.end <= hours(2)) || act.start >= hours(30));
    ++visits[act.start < hours(2) ? 0 : 1];
  }
  EXPECT_THAT(visits, ::testing::Each(::testing::Gt(20)));
}

TEST(Engine, AnOutsideParticipantDoesOnlyWhatIsSuppliedAndIsAnswered) {
  std::string events;
  for (int i = 1; i <= 50; ++i)
    events +=
        fmt::format("<Act At='{}min' By='user' To='p0' Category='AskForOpinion' Success='0.9'/>", 15 * i);
  const Trial trial(agent("p0", "", "") + agent("p1", "", "") + agent("user", "", "<Outside>true</Outside>") +
                        tag("Events", events),
                    Mode::simulation, hours(13));
  Frequency answered;
  for (std::size_t i = 0; i < trial.acts.size(); ++i) {
    if (trial.acts[i].initiator.index != 2) continue;
    EXPECT_EQ(trial.acts[i].start, 15 * minutes(static_cast<int>(answered.cases) + 1));
    EXPECT_EQ(trial.acts[i].success, 0.9);
    answered.add(is_answered_with(trial.acts, i, Category::give_opinion));
  }
  EXPECT_EQ(answered.cases, 50);
  EXPECT_GT(answered.share(), 0.5);
}

TEST(Engine, OnlyHigherStatusInterrupts) {
  const auto interruptions = [](double status) {
    const std::string habit = rates_toward("*", {{0.14}});
    const std::string low = "<Leadership>0</Leadership><Power>0</Power>" + habit;
    const Trial trial(
        agent("a", "", fmt::format("<Leadership>{0}</Leadership><Power>{0}</Power>", status) + habit) +
            agent("b", "", low) + agent("c", "", low),
        Mode::control, hours(6));
    for (const Act& act : trial.acts) {
      if (!act.interrupted) continue;
      EXPECT_FALSE(involves(act, 0));
      EXPECT_LT(act.end - act.start, seconds(10));
      EXPECT_LE(act.success, 0.85 / 4);
    }
    return trial.tally.interrupted;
  };
  EXPECT_EQ(interruptions(0), 0);
  EXPECT_GT(interruptions(1), 20);
}

TEST(Engine, ThoseWhoAreOutnumberedReplyMoreWithReactiveSelfAttention) {
  const auto answered = [](std::string_view theory) {
    constexpr std::uint64_t runs = 8;
    double sum = 0;
    for (std::uint64_t seed = 0; seed < runs; ++seed) {
      sum += Trial(random_people(6, 1) + tag("Model", tag("Theories", theory)), Mode::simulation, hours(12),
                   seed)
                 .tally.answered();
    }
    return sum / runs;
  };
  EXPECT_GT(answered("self-attention-reactive"), answered("") + 0.05);
}

TEST(Engine, AReplacedRuleChangesTheReplies) {
  const Trial trial(random_people(4, 1) + R"(<Model><Reactions>
      <Rule Name="13" After="AskForOpinion"><Receiver Acts="ShowAntagonism" Amount="10"/></Rule></Reactions></Model>)",
                    Mode::simulation, hours(12));
  Frequency snapped;
  for (std::size_t i = 0; i < trial.acts.size(); ++i) {
    if (trial.acts[i].category == Category::ask_for_opinion)
      snapped.add(is_answered_with(trial.acts, i, Category::show_antagonism));
  }
  EXPECT_GT(snapped.share(), 0.25);
}

// Section 9 of the equations: with a load of 31 and no limit, 2.6% of the acts happen.
TEST(Engine, ThePrintedModelLosesActsThatDoNotFit) {
  std::string people;
  for (const char* name : {"a", "b", "c", "d", "e"})
    people += agent(name, "", rates_toward("*", {{.4, .5, .6, .3, .3, .3, .3, .3, .3, .3, .2, .1}}));
  const Trial trial(people + "<Model preset='thesis'/>", Mode::simulation, hours(4));
  EXPECT_NEAR(trial.tally.acts_by({}) / (20 * 3.9 * 360 * 4), 0.026, 0.002);
  EXPECT_GT(trial.tally.acts_by({}, Category::agree) / trial.tally.acts_by({}), 0.8);
}

}  // namespace
}  // namespace troupe::testing
