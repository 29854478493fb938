#include "tests/runtime/stage/stories.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string facing_pair(std::string_view ana = "", std::string_view lines = "") {
  return fmt::format(
      R"(<Actor id="ana" x="0" z="0" heading="0" {}/><Actor id="ben" x="0" z="1.2" heading="180"/>{})", ana,
      lines.empty() ? "" : tag("Dialogue", lines));
}

/// Ana's and Ben's controllers, with no bodies.
class NetworkPair {
 public:
  explicit NetworkPair(std::string network, std::string_view ana = "")
      : program_(
            Stage()
                .with("own.demeanour", std::move(network))
                .program(tag("Scene", "<Import file='own.demeanour'/>" + facing_pair(ana), "duration='1s'"))),
        characters_(*characters_of(program_)),
        ana_(characters_.network, *characters_.cast[0].profile, {0, "ana", "test"}),
        ben_(characters_.network, *characters_.cast[1].profile, {0, "ben", "test"}) {}

  void step(const demeanour::Context& context = {.partner = "ben"}) {
    const std::vector<double> hers = ana_.values();
    ana_.update(context, ben_.values());
    ben_.update({.partner = "ana"}, hers);
  }

  double operator[](std::string_view name) const {
    const auto& terms = characters_.network.terms;
    return ana_.values().at(
        static_cast<std::size_t>(std::ranges::find(terms, name, &demeanour::Term::name) - terms.begin()));
  }

  std::vector<double> weights() const { return ana_.weights(); }

 private:
  Program program_;
  const Characters& characters_;
  demeanour::Controller ana_;
  demeanour::Controller ben_;
};

TEST(Demeanour, TermsAreSumsOfProductsAndSwitches) {
  NetworkPair pair(R"(term late = -sum from 0 to 1
    parameter a = 0.5
    parameter b = -2
    parameter mood = cross, one of calm, cross or glad
    term sum = 3 * a * b - a + 1
    term is_quiet = accompanied and not talking
    switch heat on mood: cross gives 2 * a, otherwise 7
    switch hush on is_quiet: yes gives 4, no gives 5)");
  pair.step();
  EXPECT_EQ((std::vector{pair["sum"], pair["late"], pair["heat"], pair["hush"]}),
            (std::vector{-2.5, 1.0, 1.0, 4.0}));
  pair.step({.partner = "ben", .is_talking = true});
  EXPECT_EQ(pair["hush"], 5);
}

TEST(Demeanour, PartnersSettleWhereTheirEquationsMeet) {
  NetworkPair pair(R"(parameter own = 1
    parameter answer = 0.5
    term close = own + answer * their close
    export close
    profile ana
      set answer to -0.5)");
  for (int i = 0; i < 60; ++i) pair.step();
  // a = 1 - b / 2 and b = 1 + a / 2.
  EXPECT_NEAR(pair["close"], 0.4, 1e-9);
  EXPECT_NEAR(pair["their close"], 1.2, 1e-9);
}

TEST(Demeanour, SharesAddUpAndChangeAboutAsOftenAsAsked) {
  NetworkPair pair("parameter whole = 0.6\nshare whole among a, b, c every 5 s");
  std::set<double> seen;
  for (int second = 0; second < 100; ++second) {
    pair.step({.now = std::chrono::seconds(second)});
    EXPECT_NEAR(pair["a"] + pair["b"] + pair["c"], 0.6, 1e-9);
    seen.insert(pair["a"]);
  }
  EXPECT_NEAR(static_cast<double>(seen.size()), 20, 1);
}

TEST(Demeanour, OfPosturesThatClashOnlyTheHeaviestIsHeld) {
  NetworkPair pair(R"(posture arms_crossed = 0.5
    posture hands_on_hips = 0.6
    posture nod = 0.3
    posture head_tilt = 0.2
    posture look_away = 0.1
    never together nod, head_tilt)");
  pair.step();
  EXPECT_THAT(pair.weights(), ElementsAre(0, 0.6, 0.3, 0, 0.1));
}

TEST(Demeanour, ThePersonIsOnTopOfTheRoleAndThatOfTheSituation) {
  NetworkPair pair(R"(parameter p = 0
    situation home
      set p to 2
    situation work
      set p to 6
    profile ana
      set p to 1
      with ben
        set p to 5
      as host
        set p to 4
      in home
        set p to 3)");
  const auto value_in = [&](const demeanour::Context& context) {
    pair.step(context);
    return pair["p"];
  };
  EXPECT_EQ(value_in({}), 1);
  EXPECT_EQ(value_in({.situation = "work"}), 6);
  EXPECT_EQ(value_in({.situation = "home"}), 3);
  EXPECT_EQ(value_in({.situation = "home", .roles = {"heir", "host"}}), 4);
  EXPECT_EQ(value_in({.situation = "home", .roles = {"host"}, .partner = "ben"}), 5);
}

TEST(Demeanour, AdjectivesMoveAParameterFromItsDefault) {
  NetworkPair pair("parameter p = 0.2\nadjective warm\nset p to 1\nadjective cool\nset p to -0.2",
                   "demeanour='warm=0.5 cool=0.25'");
  pair.step();
  EXPECT_NEAR(pair["p"], 0.2 + 0.5 * 0.8 - 0.25 * 0.4, 1e-9);
}

constexpr std::string_view chatty = R"rules(parameter joy = 0 from 0 to 1
  command ":-)"
    raise joy by 0.4
  command "*bow*"
    gesture bow)rules";
constexpr std::string_view smileys =
    R"(<Line by="ana">Hi Ben :-) and :-) you</Line><Line by="ana">*BOW*</Line>)";

TEST(Demeanour, CommandsActAndAreNotSpokenWhereANetworkIsImported) {
  const Story story = story_of("demeanour", std::string(chatty), facing_pair("", smileys));
  EXPECT_THAT(lines_said(story.program, 0), ElementsAre("Hi Ben and you", ""));
  const roles::Trace obeyed = entries_of(story, roles::Happening::obeys);
  ASSERT_EQ(obeyed.size(), 3U);
  // The line begins at 1 s, and two words take a second.
  EXPECT_EQ(obeyed[0].time, std::chrono::seconds(2));
  EXPECT_EQ(obeyed[1].why, "joy is now 0.8");
  const GestureAction* asked = as_gesture(story.program.actors[0].cues.back().action);
  ASSERT_NE(asked, nullptr);
  EXPECT_EQ(story.program.library.gestures[asked->gesture].name, "bow");

  const Program plain = Stage().program(tag("Scene", facing_pair("", "<Line by='ana'>Hi :-) Ben</Line>")));
  EXPECT_THAT(lines_said(plain, 0), ElementsAre("Hi :-) Ben"));
}

TEST(Demeanour, ASavedProfileGoesOnFromWhereTheSceneEnded) {
  const std::string saved = story_of("demeanour", std::string(chatty), facing_pair("", smileys), "",
                                     demeanour::ProfileLevel::person)
                                .profiles;
  EXPECT_THAT(saved, HasSubstr("with ben"));
  NetworkPair pair(fmt::format("{}\n{}", chatty, saved));
  pair.step();
  EXPECT_NEAR(pair["joy"], 0.8, 1e-9);
  pair.step({.partner = "cy"});
  EXPECT_EQ(pair["joy"], 0);
}

TEST(Demeanour, APartOfTheProfileThatWasOnTopDoesNotUndoASavedChange) {
  const std::string network = fmt::format("{}\nprofile ana\nwith ben\nset joy to 0.1", chatty);
  NetworkPair pair(
      fmt::format("{}\n{}", chatty, story_of("demeanour", network, facing_pair("", smileys)).profiles));
  pair.step();
  EXPECT_NEAR(pair["joy"], 0.9, 1e-9);
}

TEST(Demeanour, FoldedArmsMakeWayForAWave) {
  const std::string wave = tag("GestureAction", "<StartTime>3s</StartTime><Name>wave</Name>");
  const Story story = story_of("demeanour", "posture arms_crossed = 1",
                               facing_pair() + script_of("ana", wave), "duration='10s'");
  EXPECT_THAT(told(story, roles::Happening::shows),
              ElementsAre("arms_crossed 1.00", "no more arms_crossed", "arms_crossed 1.00"));
}

TEST(Demeanour, PosturesThatBendDifferentWaysAddUp) {
  const auto lean_with = [](std::string_view more) {
    const std::string network = fmt::format("import \"attitudes.demeanour\"\nposture lean_in = 1\n{}", more);
    const Performance performance(story_of("demeanour", network, facing_pair(), "duration='4s'").program,
                                  {.idle = false});
    return joint_at(performance, 3, Joint::vc7).z() - joint_at(performance, 0, Joint::vc7).z();
  };
  EXPECT_GT(lean_with(""), 0.06);
  EXPECT_NEAR(lean_with("posture lounging = 1"), lean_with(""), 0.005);
}

TEST(Demeanour, GazeTakesItsShareOfTheTime) {
  for (const double share : {0.2, 0.8}) {
    const Story story = story_of("demeanour", fmt::format("gaze = {}", share),
                                 facing_pair("", "<Line by='ana'>Hi</Line>"), "duration='2min'");
    Time met{};
    for (const Cue& cue : story.program.actors[1].cues) {
      const auto* gaze = std::get_if<GazeAction>(&cue.action);
      if (gaze != nullptr && gaze->offset.isZero()) met += gaze->hold.value_or(Time());
    }
    EXPECT_NEAR(to_seconds(met) / 119, share, 0.05);
  }
}

}  // namespace
}  // namespace troupe::testing
