// Each expected value is worked out by hand from sections 5 to 7 of the equations.
#include <gmock/gmock.h>
#include <numbers>

#include "runtime/social/groups/group_state.h"
#include "runtime/social/nonverbal/avoidance.h"
#include "runtime/social/nonverbal/equilibrium.h"
#include "runtime/social/nonverbal/proxemics.h"
#include "tests/staging/societies.h"

namespace troupe::social {
namespace {

TEST(Scores, FollowTheActTheRelationshipAndTheStatus) {
  const Society society = testing::society_of(
      testing::agent("a", "<Extraversion>0.7</Extraversion>",
                     "<Power>0.9</Power><Relationship><Liking>0.6</Liking><Familiarity>0.2</Familiarity></"
                     "Relationship>") +
      testing::agent("b", "", "<Relationship><Familiarity>0.8</Familiarity></Relationship>"));
  const GroupState state(society.groups[0], society.model);
  const Scores giver = scores_toward(state, 0, 1, ActPart{Role::initiator, Category::give_suggestion, 1});
  EXPECT_NEAR(giver.immediacy, 0.6 + 0.35 * 0.4, 1e-12);
  EXPECT_NEAR(giver.relaxation, 0.7 + 0.25 * 0.4, 1e-12);
  EXPECT_NEAR(giver.responsiveness, 0.6, 1e-12);
  const Scores attacked = scores_toward(state, 1, 0, ActPart{Role::receiver, Category::show_antagonism, 1});
  EXPECT_NEAR(attacked.immediacy, 0.25 - 0.35 * 0.4, 1e-12);
  EXPECT_NEAR(attacked.relaxation, 0.45 - 0.25 * 0.4 / 3 - 0.08, 1e-12);
}

TEST(Proxemics, DistancesAreHallsAndWillpowerSettlesThem) {
  EXPECT_NEAR(pair_distance(1), 0.46, 1e-12);
  EXPECT_NEAR(pair_distance(0), 3.66, 1e-12);
  EXPECT_NEAR(group_distance(0.5, Spacing::thesis), 1.83, 1e-12);
  EXPECT_NEAR(group_distance(0.68, Spacing::measured), 0.735, 1e-3);
  EXPECT_NEAR(agreed_distance(1, {.max_distance = 0.8, .willpower = 3}, {.min_distance = 1.2}), 0.9, 1e-12);
}

TEST(Proxemics, ArrangementsOpenAsImmediacyFalls) {
  using enum Arrangement;
  const auto chosen = [](double level, const Style& receiver = {}) {
    return choose_arrangement({level}, {level}, level, {}, receiver);
  };
  EXPECT_THAT((std::vector{chosen(0.9), chosen(0.75), chosen(0.6), chosen(0.4), chosen(0.25)}),
              ::testing::ElementsAre(h, n, v, l, c));
  EXPECT_EQ(choose_arrangement({0.2}, {0.1}, 0, {}, {}), i);
  EXPECT_EQ(choose_arrangement({0.4, 0.2}, {0.4, 0.3}, 0, {}, {}), h);
  EXPECT_EQ(chosen(0.25, {.arrangements = {{true, true, true}}}), v);
}

TEST(Avoidance, WeighsTheSixCosts) {
  const AvoidanceWeights usual = avoidance_weights({}, {});
  EXPECT_NEAR(cost_of({.turn = std::numbers::pi / 3}, usual), 0.2 + 0.5, 1e-12);
  EXPECT_NEAR(cost_of({.speed = 1.3}, usual), (0.2 + 0.4) * 0.2, 1e-12);
  EXPECT_NEAR(cost_of({.urgency = 1}, usual), 95 * std::pow(10, -1.08), 1e-9);
  // The very passive would rather brush past than swerve.
  const AvoidanceWeights passive = avoidance_weights({.passivity = 3}, {.immediacy = 0.9});
  EXPECT_LT(cost_of({.urgency = 0.5}, passive), cost_of({.turn = 0.3}, passive));
  EXPECT_GT(cost_of({.urgency = 0.5}, usual), cost_of({.turn = 0.3}, usual));
}

TEST(Equilibrium, ADisplayMovesTheScoresAThirdOfTheWayHoweverItIsShared) {
  const Display warm{.immediacy = 0.8, .responsiveness = 0.6};
  Equilibrium balance({0.5, 0.4, 0.1});
  for (int i = 0; i < 4; ++i) balance.show(warm, 0.25);
  balance.pass(2, {.responsiveness = 0.5});
  EXPECT_NEAR(balance.acted().immediacy, 0.6, 1e-12);
  EXPECT_EQ(balance.acted().relaxation, 0.4);
  EXPECT_NEAR(balance.acted().responsiveness, 0.3 - 0.15, 1e-12);
  EXPECT_FALSE(Equilibrium::is_near(warm, {.immediacy = 0.4}));
}

}  // namespace
}  // namespace troupe::social
