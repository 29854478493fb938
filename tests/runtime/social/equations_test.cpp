// Each expected value is worked out by hand from docs/group-model.md.
#include <gmock/gmock.h>

#include "runtime/social/groups/development.h"
#include "runtime/social/groups/indicators.h"
#include "runtime/social/groups/reactions.h"
#include "runtime/social/groups/sociogram.h"
#include "runtime/social/groups/theories.h"
#include "tests/staging/societies.h"

namespace troupe::social {
namespace {

using testing::agent;
using testing::rates_toward;
using testing::society_of;
using enum Category;

/// A group under the equations' working defaults.
struct Even {
  explicit Even(const std::string& people, std::string_view changes = "")
      : society(society_of(people + testing::tag("Model", changes, "preset='even'"))),
        state(society.groups[0], society.model) {}

  Society society;
  GroupState state;
};

std::string plain(int count, std::string_view membership = "") {
  std::string people;
  for (int i = 0; i < count; ++i) people += agent("plain" + std::to_string(i), "", membership);
  return people;
}

std::string feels(std::string_view partner, double liking, std::string_view more = "") {
  return testing::tag("Relationship", testing::tag("Liking", std::to_string(liking)).append(more),
                      std::string("With='").append(partner) + "'");
}

Act act_of(Category category, double success) {
  return {.initiator = {0}, .receiver = Id<Member>{1}, .category = category, .success = success};
}

TEST(Rates, FollowFromTheTraits) {
  const Even group(agent("a", "<Gender>Male</Gender><AgeGroup>Elder</AgeGroup><Extraversion>1</Extraversion>",
                         "<Power>0.8</Power>") +
                   plain(2));
  // Age 2/3, gender 0, culture 1, traits 0.9, status 0.9.
  constexpr double alike = (2.0 / 3 + 0 + 1 + 0.9 + 0.9) / 5;
  EXPECT_NEAR(likeness(group.state.member(0), group.state.member(1)), alike, 1e-12);
  const RateTable rates = asked_rates(group.state).rates;
  constexpr double activity = 0.4 / 4 * (0.25 + alike) * 1.5;
  EXPECT_NEAR(rates(0, 1)[agree], activity * 0.18 * (0.625 + alike / 2), 1e-12);
  EXPECT_NEAR(rates(0, 1)[give_suggestion], activity * 0.08 * 1.3, 1e-12);
  EXPECT_NEAR(rates(0, 1)[ask_for_suggestion], activity * 0.02 * 0.7, 1e-12);
  EXPECT_NEAR(rates(0, 1)[disagree], activity * 0.06, 1e-12);
  EXPECT_NEAR(mean_success(group.state, 0, 1, give_suggestion, Mode::simulation), 0.66, 1e-12);
  EXPECT_NEAR(mean_success(group.state, 0, 1, agree, Mode::simulation), 0.6, 1e-12);
}

TEST(Rates, AreScaledToFitTheTime) {
  const Even group(agent("a", "", rates_toward("*", {{0.5}})) + plain(2, rates_toward("*", {{0.1}})));
  RateTable rates = asked_rates(group.state).rates;
  EXPECT_THAT(loads_of(rates, group.state),
              ::testing::Pointwise(::testing::DoubleNear(1e-12), {1.2, 0.8, 0.8}));
  limit_load(rates, group.state);
  EXPECT_NEAR(rates(0, 1)[show_solidarity], 0.25, 1e-12);
  EXPECT_NEAR(rates(1, 0)[show_solidarity], 0.05, 1e-12);
  EXPECT_NEAR(rates(1, 2)[show_solidarity], 0.075, 1e-12);
}

TEST(Rates, GainTheStepsOfBothKindsOfStage) {
  PerCategory<double> row;
  row.fill(0.01);
  Even group(plain(2, rates_toward("*", row)));
  group.state.bonds(0, 1).stage = {2};
  const RateTable rates = developed_rates(asked_rates(group.state), group.state);
  // Experimenting gives agreement 1 step and Intensifying 2; Forming gives it none, and takes 2 from tension.
  EXPECT_NEAR(rates(0, 1)[agree], 0.013, 1e-12);
  EXPECT_NEAR(rates(1, 0)[show_tension], 0.008, 1e-12);
  EXPECT_NEAR(mean_success(group.state, 0, 1, agree, Mode::evolution), 0.66, 1e-12);
}

TEST(Rates, OfEqualsAreUntouchedByTheHierarchy) {
  const Society society = society_of(plain(5));
  const RateTable standing = asked_rates(GroupState(society.groups[0], society.model)).standing;
  EXPECT_THAT(standing(3, 1), ::testing::Each(::testing::DoubleNear(1, 1e-12)));
}

TEST(Reactions, AreThoseOfTheThesisTable) {
  const Even group(plain(2));
  const GroupModel& model = group.society.model;
  // With a success of 0.8, the general rules weigh 1.5 * 0.25 * 0.8 and the others 1.5 * 0.8.
  const Impulse asked = reaction_to(act_of(ask_for_opinion, 0.8), &Reaction::receiver, model);
  EXPECT_NEAR(asked.toward_partner[give_opinion], 0.3 + 1.2, 1e-12);
  EXPECT_NEAR(asked.toward_partner[disagree], 0.3, 1e-12);
  EXPECT_NEAR(asked.toward_everyone[ask_for_suggestion], 0.3, 1e-12);
  EXPECT_EQ(asked.toward_everyone[agree], 0);
  const Impulse kind = reaction_to(act_of(show_solidarity, 0.8), &Reaction::initiator, model);
  EXPECT_NEAR(kind.toward_partner[show_antagonism], 0.15 - 1.2, 1e-12);
  EXPECT_NEAR(kind.toward_everyone[agree], 0.15, 1e-12);
  // A failure of 0.2 weighs 1.5 * 0.8.
  EXPECT_NEAR(reaction_to(act_of(give_orientation, 0.2), &Reaction::receiver, model).toward_partner[disagree],
              0.075 + 1.2, 1e-12);
  EXPECT_NEAR(reaction_to(act_of(show_tension, 0.2), &Reaction::initiator, model)
                  .toward_partner[show_tension_release],
              0.0375 + 0.6, 1e-12);
}

TEST(Motivation, KeepsItsEnergyThroughAReactionAndLosesOneThresholdByActing) {
  const Even group(plain(3));
  Motivation motivation(group.state, 1, 0);
  motivation.set_rates(asked_rates(group.state).rates, group.state);
  const auto total = [&] {
    double sum = 0;
    for (const std::size_t to : motivation.receivers()) {
      for (const Category category : all_categories)
        sum += motivation.proactive(to, category) + motivation.reactive(to, category);
    }
    return sum;
  };
  const double before = total();
  motivation.react(reaction_to(act_of(ask_for_opinion, 0.8), &Reaction::receiver, group.society.model), 0);
  motivation.take_in_atmosphere(Area::task);
  EXPECT_NEAR(total(), before, 1e-9);
  EXPECT_NEAR(motivation.reactive(0, give_opinion), 1.8, 1e-12);
  motivation.pay_for(0, give_opinion);
  EXPECT_NEAR(motivation.reactive(0, give_opinion), 1.55, 1e-12);
  EXPECT_NEAR(total(), before - 1, 1e-9);
}

TEST(Bonds, GrowWithActsAndFadeWithTime) {
  Even group(plain(2, feels("*", 0.3)));
  develop(group.state, act_of(show_solidarity, 0.8), 1);
  EXPECT_NEAR(group.state.bonds(0, 1).liking, std::sqrt(0.09 + 0.1 * 0.3 * 0.8 * 0.5), 1e-12);
  EXPECT_EQ(group.state.bonds(1, 0).liking, group.state.bonds(0, 1).liking);
  develop(group.state, act_of(give_orientation, 0.5), 1);
  EXPECT_NEAR(group.state.bonds(1, 0).trust, 4 * 0.1 * 0.5 * 0.125, 1e-12);
  EXPECT_EQ(group.state.bonds(0, 1).trust, 0);
  EXPECT_NEAR(group.state.bonds(0, 1).familiarity, 0.008, 1e-12);

  group.state.bonds(0, 1) = {0.5, 0.5, 0.5, 0.6};
  decay(group.state, 1000);
  const Bond& faded = group.state.bonds(0, 1);
  EXPECT_NEAR(faded.liking, 0.5 - 0.045 * 0.8, 1e-12);
  EXPECT_NEAR(faded.familiarity, 0.49, 1e-12);
  EXPECT_NEAR(faded.trust, 0.498, 1e-12);
  EXPECT_EQ(faded.commitment, 0.6);
}

TEST(Stages, OfARelationshipNeedAllThreeAndAreNeverLost) {
  const Even group(plain(2));
  Bond bond{0.9, 0.2, 0.4};
  EXPECT_TRUE(enter_stages(bond, group.society.model));
  EXPECT_EQ(bond.stage.index, 1);
  EXPECT_NEAR(bond.commitment, 0.25, 1e-12);
  bond.liking = 0;
  EXPECT_FALSE(enter_stages(bond, group.society.model));
  EXPECT_EQ(bond.stage.index, 1);
}

TEST(Stages, OfAGroupFallBackOnlyPastAMargin) {
  Even group(plain(2));
  const auto stage_at = [&](double familiarity) {
    group.state.bonds(0, 1).familiarity = group.state.bonds(1, 0).familiarity = familiarity;
    settle_group_stage(group.state);
    return group.society.model.group_stages[group.state.stage.index].name;
  };
  EXPECT_EQ(stage_at(0.3), "Norming");
  EXPECT_EQ(stage_at(0.245), "Norming");
  EXPECT_EQ(stage_at(0.235), "Storming");
}

TEST(Indicators, FollowTheirDefinitions) {
  const std::string habit = rates_toward("*", {{0.01}});
  const Even group(agent("a", "<Gender>Male</Gender>",
                         "<Leadership>0.8</Leadership><Power>0.8</Power>" + feels("2", 0.6) + habit) +
                   plain(2, habit));
  const Indicators now =
      indicators_of(GroupEngine(group.society.groups[0], group.society.model, Mode::control, 0));
  EXPECT_NEAR(now.cohesion, 0.1, 1e-12);
  EXPECT_NEAR(now.status.range, 0.2, 1e-12);
  EXPECT_NEAR(now.power.deviation, std::sqrt(0.02), 1e-12);
  EXPECT_NEAR(now.performance, 0.6 * (2.0 / 3 + 0.8 + 1 + 0.36) / 4, 1e-12);
}

TEST(Sociogram, PutsThreeAtTheLengthsOfTheirSprings) {
  const Even group(agent("a", "", feels("2", 0.9)) + agent("b", "", feels("1", 0.5)) + plain(1));
  Sociogram sociogram(3);
  sociogram.settle(group.state);
  const auto distance = [&](std::size_t a, std::size_t b) {
    return std::hypot(sociogram.places()[a][0] - sociogram.places()[b][0],
                      sociogram.places()[a][1] - sociogram.places()[b][1]);
  };
  EXPECT_NEAR(distance(0, 1), 0.5, 1e-3);
  EXPECT_NEAR(distance(0, 2), 1.2, 1e-3);
}

TEST(Theories, CongruityMovesTheMilderRatingFurther) {
  const RatingChange change = congruity_change(0.6, -0.2, 1);
  EXPECT_NEAR(change.sender, 0.25 * -0.8, 1e-12);
  EXPECT_NEAR(change.topic, 0.75 * 0.8, 1e-12);
  EXPECT_EQ(congruity_change(0, 0, -1).sender, 0);
}

TEST(Theories, AWitnessCoolsTowardOneWhoAttacksAFriendUnlessItIsFarAway) {
  const auto liking_after = [](std::string_view distance) {
    Even group(plain(2) + agent("witness", "", feels("1", 0.6, distance) + feels("2", 0.9)));
    restore_congruity(group.state, act_of(show_antagonism, 1), 1);
    return group.state.bonds(2, 0).liking;
  };
  // Ratings 0.2 and 0.8: the sender's moves by 0.8 * (-0.8 - 0.2), and the surprise is (1 + 0.16) / 2.
  EXPECT_NEAR(liking_after(""), 0.6 - 0.05 * 0.58 * 0.8 / 2, 1e-12);
  EXPECT_EQ(liking_after("<Distance>4</Distance>"), 0.6);
}

TEST(Theories, ImpactAndSelfAttentionCountThoseNearby) {
  const std::string near = "<Distance>1.8</Distance>";
  const Even group(
      agent("a", "", feels("2", 0.9, near) + feels("*", 0, near) + feels("6", 0, "<Distance>5</Distance>")) +
      plain(5));
  // Three others, each at half nearness, against itself and a friend.
  EXPECT_NEAR(social_impact(group.state, 0), (0.5 * 0.5 * 3) / (0.5 * 0.75 * 2), 1e-12);
  EXPECT_NEAR(other_total_ratio(group.state, 0), 0.6, 1e-12);
  EXPECT_NEAR(self_regulation(group.state, 0), std::exp2(2 * 0.1), 1e-12);
}

TEST(Theories, EachChangesOnlyTheRatesThatItSpeaksOf) {
  const auto factors = [](std::string_view theory) {
    const Even group(
        agent("a", "<Agreeableness>1</Agreeableness>", feels("*", 0, "<Distance>0</Distance>")) + plain(3),
        testing::tag("Theories", theory));
    RateTable rates(4, {{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}});
    apply_theories(rates, group.state);
    return std::vector{rates(0, 1)[agree], rates(0, 1)[give_suggestion], rates(0, 1)[disagree]};
  };
  const auto are = [](const std::vector<double>& values) {
    return ::testing::Pointwise(::testing::DoubleNear(1e-12), values);
  };
  EXPECT_THAT(factors(""), are({1, 1, 1}));
  EXPECT_THAT(factors("congruity self-attention-reactive"), are({1, 1, 1}));
  EXPECT_THAT(factors("proactivity"), are({std::exp(0.8), 1, std::exp(-0.8)}));
  // An impact of 3 is a pressure of 1/2, and three of four are others.
  EXPECT_THAT(factors("social-impact"), are({1.1, 1.1 * 1.25, 1.1}));
  EXPECT_THAT(factors("self-attention-polite"), are({std::sqrt(2), 1, 1}));
}

}  // namespace
}  // namespace troupe::social
