#include <fmt/core.h>

#include "tests/player/simulation/presets.h"

namespace troupe::testing {
namespace {

using social::Act;
using social::Area;
using social::Category;
using social::Mode;
using std::chrono::hours;

std::string alike(int count, std::string_view traits, std::string_view feelings = "") {
  std::string people;
  for (int i = 0; i < count; ++i)
    people += agent(fmt::format("p{}", i), traits, tag("Relationship", feelings));
  return people;
}

double count_in(const Trial& trial, Area area) {
  return static_cast<double>(
      std::ranges::count(trial.acts, area, [](const Act& act) { return area_of(act.category); }));
}

double share_in(const std::string& people, Area area) {
  const Trial trial(people, Mode::simulation, hours(12));
  return count_in(trial, area) / static_cast<double>(trial.acts.size());
}

std::string stage_of(const Trial& trial, std::size_t from, std::size_t to) {
  return trial.society.model.relationship_stages[trial.bond(from, to).stage.index].name;
}

std::string hostile_toward(std::string_view partner) {
  return fmt::format(
      "<Relationship With='{}'><Liking>0.9</Liking><Familiarity>0.9</Familiarity><Trust>0.9</Trust>"
      "<InteractionRates><ShowAntagonism>0.05</ShowAntagonism></InteractionRates></Relationship>",
      partner);
}

// Rehm and Endrass, Table 1, by initials: the big five, and then liking, familiarity and trust.
TEST(Proactivity, EachCategoryDependsOnWhatTheToolboxsTableNames) {
  const social::PerCategory<std::string_view> table = {
      {{"LF", "AIL", "AIL", "EC", "ECL", "ES", "EST", "ECFT", "ECFT", "AIL", "AIL", "LF"}}};
  const social::GroupModel model = society_of(alike(2, "")).model;
  std::size_t dependencies = 0;
  for (const Category category : social::all_categories) {
    const social::Proactivity& weights = model.categories[category].proactivity;
    std::string named;
    for (const social::Trait trait : social::all_traits) {
      if (weights.personality[trait] != 0) named += social::trait_names[trait].front();
    }
    for (const auto& [weight, initial] :
         {std::pair(weights.liking, 'L'), {weights.familiarity, 'F'}, {weights.trust, 'T'}}) {
      if (weight != 0) named += initial;
    }
    EXPECT_EQ(named, table[category]) << social::category_names[category];
    dependencies += named.size();
  }
  EXPECT_EQ(dependencies, 34);
}

TEST(Proactivity, TraitsAndLikingColourTheActsWithNoTheoryNamed) {
  for (const char* trait : {"Agreeableness", "Intelligence"}) {
    EXPECT_GT(shown(trait, share_in(alike(4, tag(trait, "0.1")), Area::negative) /
                               share_in(alike(4, tag(trait, "0.9")), Area::negative)),
              1.3);
  }
  EXPECT_GT(share_in(alike(4, tag("Conscientiousness", "0.9")), Area::task),
            share_in(alike(4, tag("Conscientiousness", "0.1")), Area::task) + 0.03);
  EXPECT_GT(share_in(alike(4, "", tag("Liking", "0.9")), Area::positive),
            share_in(alike(4, "", tag("Liking", "0.1")), Area::positive) + 0.03);
}

TEST(Politeness, FallsGraduallyAsLikingGrows) {
  std::vector<double> counts;
  for (const double liking : {0.3, 0.4, 0.49, 0.51, 0.6, 0.7}) {
    const Trial trial(alike(5, "", fmt::format("<Liking>{}</Liking><Familiarity>0.6</Familiarity>", liking)) +
                          tag("Model", tag("Theories", "self-attention-polite")),
                      Mode::simulation, hours(12));
    counts.push_back(shown("positive acts", count_in(trial, Area::positive)));
  }
  for (std::size_t i = 1; i < counts.size(); ++i) EXPECT_GT(counts[i], 0.7 * counts[i - 1]);
  EXPECT_NEAR(counts[3] / counts[2], 1, 0.1);
  EXPECT_LT(counts.back(), 0.8 * counts.front());
}

TEST(Rules, HaveTheNumbersOfTheThesissTable6) {
  const auto has_rule = [](std::string_view without, Category after, social::Outcome outcome) {
    const social::GroupModel model =
        society_of(alike(2, "") +
                   fmt::format("<Model preset='thesis'><Reactions><Rule Name='{}'/></Reactions>"
                               "</Model>",
                               without))
            .model;
    return std::ranges::any_of(model.reactions, [&](const social::Reaction& rule) {
      return rule.after[after] && rule.outcome == outcome &&
             std::ranges::any_of(rule.receiver.toward_partner, [](double each) { return each != 0; });
    });
  };
  using enum social::Outcome;
  for (const auto& [name, after, outcome] : {std::tuple("15", Category::give_orientation, success),
                                             {"16", Category::give_orientation, failure},
                                             {"17", Category::give_opinion, success},
                                             {"18", Category::give_opinion, failure},
                                             {"19", Category::give_suggestion, success},
                                             {"20", Category::give_suggestion, failure}}) {
    EXPECT_TRUE(has_rule("5", after, outcome));
    EXPECT_FALSE(has_rule(name, after, outcome)) << name;
  }
}

TEST(ComingApart, TwoWhoOnlyQuarrelPart) {
  const std::string pair = agent("a", "", hostile_toward("*")) + agent("b", "", hostile_toward("*"));
  const Trial trial(pair, Mode::evolution, hours(48));
  EXPECT_THAT((std::array{stage_of(trial, 0, 1), stage_of(trial, 1, 0)}), ::testing::Contains("Terminating"));
  EXPECT_LT(trial.acts.back().start, hours(12));
  const Trial bound(pair + tag("Model", tag("Parameters", tag("ComingApart", "false"))), Mode::evolution,
                    hours(48));
  EXPECT_EQ(stage_of(bound, 0, 1), "Bonding");
}

TEST(ComingApart, OneWithWhomAllHaveBrokenIsShutOutAndTheRestGoOn) {
  std::string people = agent("bully", "", hostile_toward("*"));
  for (const char* name : {"b", "c", "d"}) people += agent(name, "", hostile_toward("bully"));
  const Trial trial(people, Mode::evolution, hours(24));
  EXPECT_THAT(trial.engine.state().present, ::testing::ElementsAre(1, 2, 3));
  EXPECT_GT(trial.acts.back().start, hours(23));
}

TEST(ComingApart, OrdinaryGroupsLoseNobody) {
  for (std::size_t size = 3; size <= 8; ++size)
    EXPECT_EQ(Trial(random_people(size, 11), Mode::evolution, hours(24)).engine.state().present.size(), size);
}

TEST(MeetingPreset, OneSpeaksAtATimeAndNobodyAgreesWithNothing) {
  const Trial trial(random_people(6, 12) + "<Model preset='meeting'/>", Mode::evolution, hours(1));
  Frequency to_all;
  for (std::size_t i = 1; i < trial.acts.size(); ++i) {
    const Act& act = trial.acts[i];
    const Act& before = trial.acts[i - 1];
    EXPECT_GE(act.start, before.end);
    to_all.add(!act.receiver);
    if (act.category != Category::agree && act.category != Category::disagree) continue;
    EXPECT_TRUE(is_statement(before.category));
    EXPECT_EQ(act.receiver, before.initiator);
  }
  EXPECT_GT(shown("to everyone", to_all.share()), 0.5);
}

}  // namespace
}  // namespace troupe::testing
