// The properties of section 10 of the equations that concern relationships. The bounds lie around the figures
// that an independent prototype gave, which the comments quote.
#include <fmt/core.h>

#include "tests/player/simulation/presets.h"

namespace troupe::testing {
namespace {

using social::Bond;
using social::Mode;
using std::chrono::hours;
using Row = social::PerCategory<double>;

constexpr Row printed_row = {{.4, .5, .6, .3, .3, .3, .3, .3, .3, .3, .2, .1}};
constexpr Row positive_row = {{.8, .9, 1, .15, .15, .15, .15, .15, .15, .15, .1, .05}};
constexpr Row task_row = {{.1, .1, .2, .6, .6, .6, .5, .5, .4, .15, .1, .05}};
constexpr Row negative_row = {{.1, .1, .2, .2, .2, .2, .2, .2, .2, .8, .8, .7}};

class Development : public PresetTest {
 protected:
  /// The first `count` members have the first row, and the rest the other.
  static std::string club(std::size_t size, std::size_t count, const Row& first, const Row& rest) {
    std::string people;
    for (std::size_t i = 0; i < size; ++i)
      people += agent(fmt::format("p{}", i), "", rates_toward("*", i < count ? first : rest));
    // In the thesis's figures nobody leaves.
    return people + model(tag("Parameters", tag("ComingApart", "false")));
  }
};

double correlation(const std::vector<double>& x, const std::vector<double>& y) {
  const auto covariance = [](const std::vector<double>& a, const std::vector<double>& b) {
    const auto count = static_cast<double>(a.size());
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) -
           std::accumulate(a.begin(), a.end(), 0.0) * std::accumulate(b.begin(), b.end(), 0.0) / count;
  };
  return covariance(x, y) / std::sqrt(covariance(x, x) * covariance(y, y));
}

// Of 400: Experimenting 3%, Intensifying 77%, Integrating 19%, Bonding 1%.
TEST_P(Development, MostRelationshipsStopInIntensifyingAndFewBond) {
  std::array<Frequency, 5> stages;
  for_each_size(Mode::evolution, 24, [&](const Trial& trial) {
    trial.engine.state().for_each_pair([&](std::size_t from, std::size_t to) {
      for (std::uint32_t i = 0; i < stages.size(); ++i) stages[i].add(trial.bond(from, to).stage.index == i);
    });
  });
  EXPECT_LT(shown("Initiating", stages[0].share()), 0.02);
  EXPECT_LT(shown("Experimenting", stages[1].share()), 0.25);
  EXPECT_THAT(shown("Intensifying", stages[2].share()), between(0.55, 0.9));
  // With ranks, the lowest seldom meet, so fewer go far than in the prototype.
  EXPECT_THAT(shown("Integrating", stages[3].share()), between(is_even() ? 0.05 : 0.02, 0.35));
  EXPECT_LT(shown("Bonding", stages[4].share()), 0.04);
}

// Medians from 3 to 8 members: Experimenting 8-25 min, Intensifying 1-3.6 h, Performing 1.4-5.1 h.
TEST_P(Development, StagesComeInMinutesAndHours) {
  for (const std::size_t size : {3, 5, 8}) {
    std::array<double, 3> reached{};
    const auto look = [&](const social::GroupEngine& engine) {
      std::array<Frequency, 2> pairs;
      engine.state().for_each_pair([&](std::size_t from, std::size_t to) {
        for (std::uint32_t i = 0; i < 2; ++i) pairs[i].add(engine.state().bonds(from, to).stage.index > i);
      });
      const std::array holds = {pairs[0].share() >= 0.5, pairs[1].share() >= 0.5,
                                engine.state().stage.index == 3};
      for (std::size_t i = 0; i < 3; ++i)
        reached[i] = reached[i] == 0 && holds[i] ? to_seconds(engine.now()) / 3600 : reached[i];
    };
    const Trial trial(random_people(size, 1) + model(), Mode::evolution, hours(12), 0,
                      {{std::chrono::minutes(1), look}});
    EXPECT_THAT(shown("Experimenting, min", 60 * reached[0]), between(4, is_even() ? 40 : 60));
    EXPECT_THAT(shown("Intensifying, h", reached[1]), between(0.5, 6));
    EXPECT_THAT(shown("Performing, h", reached[2]), between(0.9, 7));
  }
}

// 0.41 at 24 h and 0.43 at 96 h.
TEST_P(Development, LikingLevelsOff) {
  const auto daily_liking = [](const std::string& group_model) {
    std::vector<double> daily;
    const Trial trial(random_people(5, 1) + group_model, Mode::evolution, hours(96), 0,
                      {{hours(24), [&](const social::GroupEngine& engine) {
                          daily.push_back(engine.state().mean_of(&Bond::liking));
                        }}});
    return daily;
  };
  const std::vector<double> daily = daily_liking(model());
  EXPECT_NEAR(shown("96 h", daily[4]), shown("24 h", daily[1]), 0.06);
  // The prototype has no ranks, so its level is compared with that of a group that has none.
  const std::string unranked = model("<Parameters><Hierarchy>1</Hierarchy></Parameters>");
  EXPECT_THAT(shown("24 h, unranked", daily_liking(unranked)[1]), between(0.3, 0.5));
}

// The correlation of liking with likeness is +0.56, and with stability -0.68.
TEST_P(Development, SimilarMembersGrowCloser) {
  std::vector<double> liking;
  std::vector<double> likeness;
  std::vector<double> stability;
  for_each_size(Mode::evolution, 24, [&](const Trial& trial) {
    const social::GroupState& state = trial.engine.state();
    state.for_each_pair([&](std::size_t from, std::size_t to) {
      liking.push_back(trial.bond(from, to).liking);
      likeness.push_back(social::likeness(state.member(from), state.member(to)));
      stability.push_back(state.member(from).person.personality[social::Trait::stability]);
    });
  });
  EXPECT_GT(shown("with likeness", correlation(liking, likeness)), 0.35);
  EXPECT_LT(shown("with stability", correlation(liking, stability)), -0.45);
}

// Mean liking 0.15.
TEST_P(Development, BalancedPairsStallInLiking) {
  Row balanced;
  balanced.fill(0.3);
  // The prototype's relationships cannot end, as those with so many hostile acts otherwise do.
  const Trial trial(club(5, 5, balanced, balanced) +
                        "<Model><Parameters><ComingApart>false</ComingApart></Parameters></Model>",
                    Mode::evolution, hours(24));
  EXPECT_THAT(shown("mean liking", trial.engine.state().mean_of(&Bond::liking)), between(0.05, 0.25));
}

// Positive 0.48-0.61, and Integrating in 8 of 9; like the pair 0.40-0.44, and 0 of 9; task 0.25-0.38;
// negative 0.10-0.23.
TEST_P(Development, TheRestOfTheGroupDecidesHowCloseTwoGrow) {
  std::vector<double> liking;
  std::vector<double> integrating;
  for (const Row& context : {positive_row, printed_row, task_row, negative_row}) {
    double sum = 0;
    Frequency reached;
    for (const std::size_t size : {3, 5, 8}) {
      for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Trial trial(club(size, 2, printed_row, context), Mode::evolution, hours(24), seed);
        sum += trial.bond(0, 1).liking;
        const std::string& stage = trial.society.model.relationship_stages[trial.bond(0, 1).stage.index].name;
        reached.add(stage == "Integrating" || stage == "Bonding");
      }
    }
    liking.push_back(shown("liking", sum / 9));
    integrating.push_back(shown("Integrating, of 9", reached.hits));
  }
  EXPECT_THAT(liking, ::testing::ElementsAre(between(0.48, 0.62), between(0.36, 0.47), between(0.24, 0.39),
                                             between(0.08, 0.24)));
  EXPECT_THAT(integrating, ::testing::ElementsAre(::testing::Ge(6), ::testing::Le(2), 0, 0));
}

// The positive share of a warm member falls from 69% to 41%, and that of its task group rises from 10% to
// 20%.
TEST_P(Development, AMemberAndItsGroupAdaptToEachOther) {
  const auto positive_shares = [](Mode mode) {
    const Trial trial(club(5, 1, positive_row, task_row), mode, hours(12));
    std::array<Frequency, 2> shares;
    for (const social::Act& act : trial.acts)
      shares[act.initiator.index == 0 ? 0 : 1].add(area_of(act.category) == social::Area::positive);
    return std::pair(shown("the member", shares[0].share()), shown("the group", shares[1].share()));
  };
  EXPECT_THAT(positive_shares(Mode::control), ::testing::Pair(between(0.67, 0.72), between(0.09, 0.12)));
  EXPECT_THAT(positive_shares(Mode::simulation), ::testing::Pair(between(0.3, 0.55), between(0.15, 0.27)));
}

// Rates of 4:1 give acts of 2.5:1, and equal liking.
TEST_P(Development, APairGrowsPartlySymmetric) {
  const auto times = [](Row row, double factor) {
    for (double& rate : row) rate *= factor;
    return row;
  };
  const Trial trial(club(2, 1, times(printed_row, 0.04), times(printed_row, 0.01)), Mode::evolution,
                    hours(24));
  EXPECT_THAT(shown("ratio of acts", trial.tally.acts_by(0) / trial.tally.acts_by(1)), between(1.3, 3.2));
  EXPECT_NEAR(trial.bond(0, 1).liking, trial.bond(1, 0).liking, 0.01);
}

INSTANTIATE_TEST_SUITE_P(, Development, both_presets(), preset_name);

}  // namespace
}  // namespace troupe::testing
