// The properties of section 10 of the equations that concern the order of acts. The bounds lie around the
// figures that an independent prototype gave, which the comments quote.
#include <fmt/core.h>

#include "tests/player/simulation/presets.h"

namespace troupe::testing {
namespace {

using social::Act;
using social::Category;
using social::Mode;

class Conversation : public PresetTest {
 protected:
  /// Of the acts between two that `counts`, those that get the reply that `reply` names.
  static double reply_share(Mode mode, const std::function<std::optional<Category>(const Act&)>& reply,
                            std::string_view changes = "") {
    Frequency replied;
    for_each_size(
        mode, 12,
        [&](const Trial& trial) {
          for (std::size_t i = 0; i < trial.acts.size(); ++i) {
            const std::optional<Category> wanted = reply(trial.acts[i]);
            if (wanted && trial.acts[i].receiver) replied.add(is_answered_with(trial.acts, i, *wanted));
          }
        },
        changes);
    return replied.share();
  }

  static std::optional<Category> matching_answer(const Act& act) {
    return is_question(act.category) ? std::optional(mirror_of(act.category)) : std::nullopt;
  }

  /// Visits each act between two whose sequel is between the same two.
  static void for_each_succession(const std::function<void(Category, Category)>& visit) {
    for_each_size(Mode::simulation, 12, [&](const Trial& trial) {
      for (std::size_t i = 0; i < trial.acts.size(); ++i) {
        const Act& act = trial.acts[i];
        const Act* next = act.receiver ? sequel_to(trial.acts, i) : nullptr;
        if (next != nullptr && next->receiver &&
            std::minmax(act.initiator, *act.receiver) == std::minmax(next->initiator, *next->receiver))
          visit(act.category, next->category);
      }
    });
  }

  /// How many times as often `second` follows `first` as it follows anything.
  static double lift(Category first, Category second) {
    Frequency after;
    Frequency base;
    for_each_succession([&](Category before, Category next) {
      base.add(next == second);
      if (before == first) after.add(next == second);
    });
    return after.share() / base.share();
  }
};

struct RateGaps {
  double planned = 0;
  double produced = 0;
  double worst_cell = 0;
  social::PerCategory<double> planned_by_category{};
  social::PerCategory<double> produced_by_category{};
};

RateGaps gaps_of(const Tally& tally) {
  RateGaps gaps;
  for (std::size_t from = 0; from < tally.planned.everyone(); ++from) {
    for (std::size_t to = 0; to <= tally.planned.everyone(); ++to) {
      for (const Category category : social::all_categories) {
        const double planned = tally.planned(from, to)[category];
        const double produced = tally.produced(from, to)[category];
        gaps.planned += planned;
        gaps.produced += produced;
        gaps.planned_by_category[category] += planned;
        gaps.produced_by_category[category] += produced;
        // Noise moves a cell by a share of its own count.
        gaps.worst_cell = std::max(gaps.worst_cell, std::abs(produced - planned) - 0.03 * planned);
      }
    }
  }
  return gaps;
}

// Total 1.00; every cell within 2 acts.
TEST_P(Conversation, ControlKeepsTheRates) {
  for_each_size(Mode::control, 12, [](const Trial& trial) {
    const RateGaps gaps = gaps_of(trial.tally);
    EXPECT_NEAR(shown("total", gaps.produced / gaps.planned), 1, 0.01);
    EXPECT_LE(shown("worst cell", gaps.worst_cell), 2);
  });
}

// 0.99.
TEST_P(Conversation, ControlKeepsTheRatesOfGroupActs) {
  std::string people;
  for (const char* name : {"a", "b", "c", "d", "e"})
    people +=
        agent(name, "", rates_toward("*", {{0.05}}) + rates_toward("0", {{0, 0, 0, 0.004, 0.004, 0.004}}));
  const Trial trial(people + model(), Mode::control, std::chrono::hours(12));
  const auto to_group = std::ranges::count_if(trial.acts, [](const Act& act) { return !act.receiver; });
  // Five members at 0.012 each make 0.06 * 360 * 12 acts.
  EXPECT_NEAR(shown("group acts", static_cast<double>(to_group) / 259.2), 1, 0.03);
}

// Total 1.01-1.03; 7-9% of acts change category; one category 0.79-1.87 times its rate.
TEST_P(Conversation, SimulationStaysNearTheRates) {
  for_each_size(Mode::simulation, 12, [](const Trial& trial) {
    const RateGaps gaps = gaps_of(trial.tally);
    double moved = 0;
    for (const Category category : social::all_categories) {
      moved += std::abs(gaps.produced_by_category[category] / gaps.produced -
                        gaps.planned_by_category[category] / gaps.planned) /
               2;
      EXPECT_THAT(gaps.produced_by_category[category] / gaps.planned_by_category[category], between(0.6, 2.5))
          << social::category_names[category];
    }
    EXPECT_THAT(shown("total", gaps.produced / gaps.planned), between(0.97, 1.06));
    EXPECT_THAT(shown("changed category", moved), between(is_even() ? 0.02 : 0.01, 0.13));
  });
}

// 57-65%; Control 1-3%.
TEST_P(Conversation, AQuestionGetsItsMatchingAnswer) {
  EXPECT_THAT(shown("answered", reply_share(Mode::simulation, matching_answer)), between(0.52, 0.72));
  EXPECT_LT(shown("in control", reply_share(Mode::control, matching_answer)), 0.06);
}

// 27-32% and 28-32%; Control 0-2%.
TEST_P(Conversation, StatementsGetAgreementOrOnFailureDisagreement) {
  for (const bool succeeded : {true, false}) {
    const auto reply = [succeeded](const Act& act) {
      return is_statement(act.category) && (act.success >= 0.5) == succeeded
                 ? std::optional(succeeded ? Category::agree : Category::disagree)
                 : std::nullopt;
    };
    EXPECT_THAT(shown(succeeded ? "agreed" : "disagreed", reply_share(Mode::simulation, reply)),
                between(0.2, 0.4));
    EXPECT_LT(shown("in control", reply_share(Mode::control, reply)), 0.04);
  }
}

// 79-81%; chance 38%.
TEST_P(Conversation, APairStaysInATaskOrAnEmotionalPhase) {
  Frequency stayed;
  for_each_succession([&](Category before, Category next) { stayed.add(area_of(before) == area_of(next)); });
  EXPECT_THAT(shown("stayed in the area", stayed.share()), between(0.7, 0.86));
}

// 22% of a pair's next acts; base 11%.
TEST_P(Conversation, TensionLeadsToRelease) {
  EXPECT_GT(shown("times the base", lift(Category::show_tension, Category::show_tension_release)), 1.5);
}

// 7.8 and 1.5 times the base.
TEST_P(Conversation, TensionReleaseAndSuggestionsRepeat) {
  EXPECT_GT(shown("tension release", lift(Category::show_tension_release, Category::show_tension_release)),
            5);
  EXPECT_GT(shown("suggestions", lift(Category::give_suggestion, Category::give_suggestion)), 1.2);
  shown("opinions", lift(Category::give_opinion, Category::give_opinion));
  shown("orientation", lift(Category::give_orientation, Category::give_orientation));
}

// Bales saw an opinion or orientation follow most emotional acts. Here the same category follows 70-86% of
// them.
TEST_P(Conversation, UnlikeInBalesGroupsFeelingsAreEchoed) {
  Frequency echoed;
  Frequency stated;
  for_each_succession([&](Category before, Category next) {
    if (area_of(before) == social::Area::task || before == Category::show_tension_release) return;
    echoed.add(next == before);
    stated.add(next == Category::give_opinion || next == Category::give_orientation);
  });
  EXPECT_GT(shown("echoed", echoed.share()), 2 * shown("opinion or orientation", stated.share()));
}

// 61-63% for steps of 0.1, 1 and 2 s.
TEST_P(Conversation, TheStepDoesNotMatter) {
  std::vector<double> shares;
  for (const double step : {0.1, 1.0, 2.0}) {
    const Trial trial(
        random_people(5, 1) + model(fmt::format("<Parameters><Step>{}</Step></Parameters>", step)),
        Mode::simulation, std::chrono::hours(36));
    shares.push_back(shown("answered", trial.tally.answered()));
  }
  EXPECT_LT(std::ranges::max(shares) - std::ranges::min(shares), 0.05);
}

TEST_P(Conversation, TheFirstHourIsLikeTheLaterOnes) {
  const Trial trial(random_people(12, 1) + model(), Mode::simulation, std::chrono::hours(1));
  const RateGaps gaps = gaps_of(trial.tally);
  const auto hostile = std::ranges::count(trial.acts, social::Area::negative,
                                          [](const Act& act) { return area_of(act.category); });
  EXPECT_NEAR(shown("total", gaps.produced / gaps.planned), 1, 0.1);
  // The mix has 9% of them.
  EXPECT_LT(shown("negative", static_cast<double>(hostile) / gaps.produced), 0.15);
}

INSTANTIATE_TEST_SUITE_P(, Conversation, both_presets(), preset_name);

std::string varied_five() {
  std::string people;
  for (const double level : {0.9, 0.7, 0.5, 0.3, 0.1}) {
    people +=
        agent(fmt::format("p{}", level), fmt::format("<Extraversion>{}</Extraversion>", level),
              fmt::format("<Leadership>{0}</Leadership><Power>{0}</Power><Prestige>{0}</Prestige>", level));
  }
  return people;
}

// In the ICSI meetings the top speaker of five has 45% of the acts, and 55% of statements are carried on.
TEST(Meetings, TheTopSpeakerOfFiveHasAThirdToAHalfAndSpeakersGoOn) {
  for (const std::string& people :
       {varied_five(), random_people(5, 1), random_people(5, 2), random_people(5, 3), random_people(5, 4)}) {
    for (const Mode mode : {Mode::simulation, Mode::evolution}) {
      const Trial trial(people, mode, std::chrono::hours(12));
      std::array<double, 5> acts{};
      Frequency went_on;
      Frequency next_row;
      for (std::size_t i = 0; i + 1 < trial.acts.size(); ++i) {
        const Act& act = trial.acts[i];
        ++acts[act.initiator.index];
        if (!is_statement(act.category)) continue;
        const Act* sequel = sequel_to(trial.acts, i);
        went_on.add(sequel != nullptr && sequel->initiator == act.initiator);
        next_row.add(trial.acts[i + 1].initiator == act.initiator);
      }
      EXPECT_THAT(shown("top speaker", std::ranges::max(acts) / static_cast<double>(trial.acts.size())),
                  between(0.35, 0.5));
      EXPECT_GE(shown("went on", went_on.share()), 0.25);
      EXPECT_GE(shown("made the group's next act", next_row.share()), 0.25);
      EXPECT_NEAR(trial.tally.went_on(), went_on.share(), 0.03);
    }
  }
}

}  // namespace
}  // namespace troupe::testing
