#include "runtime/program/gathering_cues.h"
#include "tests/runtime/stage/gatherings.h"

/// Each thing that tells one person from another is varied in a gathering, and must have its documented
/// effect.
namespace troupe::testing {
namespace {

using namespace std::chrono_literals;
using gatherings::PerformedAct;
using social::Category;

using Measure = std::function<double(const Acted&)>;
using Setting = std::function<Program(std::string_view value)>;

struct Difference {
  std::string name;
  Setting scene;
  std::string lesser;  ///< The value that gives less of the measure.
  std::string greater;
  Measure measure;
  double least_ratio = 1.1;
};

std::ostream& operator<<(std::ostream& out, const Difference& difference) { return out << difference.name; }

/// The mean of what `value` gives for the first actor's cues, where it gives anything.
Measure mean_over_cues(std::function<std::optional<double>(const Acted&, const Cue&)> value) {
  return [value = std::move(value)](const Acted& acted) {
    double sum = 0;
    double count = 0;
    for (const Cue& cue : acted.cues(0)) {
      const std::optional<double> each = value(acted, cue);
      sum += each.value_or(0);
      count += each ? 1 : 0;
    }
    return sum / count;
  };
}

template <class Kind>
Measure mean_of(std::function<double(const Kind&)> value) {
  return mean_over_cues([value = std::move(value)](const Acted&, const Cue& cue) {
    const auto* action = std::get_if<Kind>(&cue.action);
    return action != nullptr && is_of_gathering(cue) ? std::optional(value(*action)) : std::nullopt;
  });
}

/// As the first actor ends each thing that it says to one other.
Measure while_speaking(std::function<double(const Placement& own, const Placement& other)> value) {
  return mean_over_cues(
      [value = std::move(value)](const Acted& acted, const Cue& cue) -> std::optional<double> {
        const auto* speech = std::get_if<SpeechAction>(&cue.action);
        if (speech == nullptr || speech->listeners.size() != 1) return std::nullopt;
        return value(acted.place(0, cue.end), acted.place(speech->listeners[0].index, cue.end));
      });
}

const Measure distance = while_speaking(
    [](const Placement& own, const Placement& other) { return (other.position - own.position).norm(); });
const Measure turned_away = while_speaking([](const Placement& own, const Placement& other) {
  return std::abs(wrap_angle(heading_of(other.position - own.position) - own.heading));
});
const Measure look_length = mean_over_cues([](const Acted&, const Cue& cue) {
  return cue.reason.rule == "watch" ? std::optional(to_seconds(time_of(cue, Point::relax) - cue.start))
                                    : std::nullopt;
});

Measure share_of_acts(std::function<bool(const PerformedAct&)> counts) {
  return [counts = std::move(counts)](const Acted& acted) {
    return static_cast<double>(std::ranges::count_if(acted.log.acts, counts)) /
           static_cast<double>(acted.log.acts.size());
  };
}

Measure share_of(const std::set<Category>& categories) {
  return share_of_acts([=](const PerformedAct& each) { return categories.contains(each.act.category); });
}

const Measure own_share = share_of_acts([](const PerformedAct& each) { return each.by.index == 0; });
/// Within the first two, and within the other two.
const Measure like_pairs_share = share_of_acts(
    [](const PerformedAct& each) { return each.to && each.by.index / 2 == each.to->index / 2; });
const Measure negative_share = share_of({Category::disagree, Category::show_tension});
const Measure question_share =
    share_of({Category::ask_for_orientation, Category::ask_for_opinion, Category::ask_for_suggestion});

Measure seconds_of(std::function<bool(const Acted&, const Cue&)> counts) {
  return [counts = std::move(counts)](const Acted& acted) {
    Time sum{};
    for (const Cue& cue : acted.cues(0)) sum += counts(acted, cue) ? cue.end - cue.start : Time();
    return to_seconds(sum);
  };
}

Measure seconds_showing(std::string name) {
  return seconds_of([name = std::move(name)](const Acted& acted, const Cue& cue) {
    const GestureAction* gesture = as_gesture(cue.action);
    return gesture != nullptr && !is_of_gathering(cue) &&
           acted.performance.program().library.gestures[gesture->gesture].name == name;
  });
}

const std::string plain = "<Simulate pastimes='none'/>";

enum class Holder : std::uint8_t { agent, membership, relationship };

/// Of four, the first `count` have the value.
Setting siml(const std::string& name, Holder holder, int count = 4) {
  return [=](std::string_view value) {
    std::string people;
    for (int i = 0; i < 4; ++i) {
      const std::string own = i < count ? tag(name, value) : "";
      people += agent(fmt::format("p{}", i), holder == Holder::agent ? own : "",
                      holder == Holder::membership
                          ? own
                          : tag("Relationship", holder == Holder::relationship ? own : ""));
    }
    return scene_of(people, plain, "20min");
  };
}

/// The first of two has the value. The second likes to stand near, unless it has the same style.
Setting style(const std::string& name, const std::string& others = "", const std::string& feelings = fond,
              bool is_shared = false) {
  return [=](std::string_view value) {
    const std::string tie = tag("Relationship", feelings);
    return scene_of(agent("a", "", tie) + agent("b", "", tie) +
                        fmt::format("<Profile Name='own' {}='{}' {}/>", name, value, others),
                    fmt::format("<Actor id='a' profile='own' x='-2'/><Actor id='b' profile='{}' x='2'/>"
                                "<Simulate pastimes='{}'/>",
                                is_shared ? "own" : "none", name == "Touch" ? "touch" : "none"),
                    "10min");
  };
}

/// Twelve who all have the value, and who are often in each other's way.
Setting crowd(const std::string& name) {
  return [=](std::string_view value) {
    std::string actors;
    for (int i = 0; i < 12; ++i) actors += fmt::format("<Actor id='p{}' profile='own'/>", i);
    return scene_of(strangers(12) + fmt::format("<Profile Name='own' {}='{}'/>", name, value),
                    actors + "<Simulate tempo='10' pastimes='none'/>", "3min");
  };
}

/// Two set off at once on ways that cross, so that the first, who sets off later, must give way.
Setting crossing(const std::string& name, double start = -3, const std::string& others = "") {
  return [=](std::string_view value) {
    std::string people = fmt::format("<Profile Name='own' {}='{}' {}/>", name, value, others);
    for (const char* each : {"a", "b", "c", "d"})
      people += agent(each, "", "<Relationship><InteractionRates/></Relationship>");
    return scene_of(people +
                        "<Events><Act At='0' By='c' To='d' Category='Agree'/><Act At='0' By='a' To='b' "
                        "Category='Agree'/></Events>",
                    fmt::format("<Actor id='a' profile='own' x='{}' heading='90'/>", start) +
                        "<Actor id='b' x='3' heading='-90'/>"
                        "<Actor id='c' z='-3' heading='0'/><Actor id='d' z='3' heading='180'/>" +
                        plain,
                    "12s");
  };
}

/// The mean over everyone's walks of two metres or more.
Measure of_walks(std::function<double(const Acted&, std::size_t actor, const Cue&)> value) {
  return [value = std::move(value)](const Acted& acted) {
    double sum = 0;
    double count = 0;
    for (std::size_t actor = 0; actor < acted.program.actors.size(); ++actor) {
      for (const Cue& cue : acted.cues(actor)) {
        if (!std::holds_alternative<WalkAction>(cue.action) ||
            (acted.place(actor, cue.end).position - acted.place(actor, cue.start).position).norm() < 2)
          continue;
        sum += value(acted, actor, cue);
        ++count;
      }
    }
    return sum / count;
  };
}

const Measure detour = of_walks([](const Acted& acted, std::size_t actor, const Cue& cue) {
  const Vector2 start = acted.place(actor, cue.start).position;
  Vector2 last = start;
  float length = 0;
  for (const Vector2& point : std::get<WalkAction>(cue.action).points)
    length += (point - std::exchange(last, point)).norm();
  return length - (last - start).norm();
});
const Measure arrival = [](const Acted& acted) {
  return to_seconds(acted.cues_by_rule(0, "approach").at(0)->end);
};
const Measure berth = of_walks([](const Acted& acted, std::size_t actor, const Cue& cue) {
  float least = 1.2F;
  for (Time time = cue.start + 1s; time < cue.end - 1s; time += 200ms) {
    for (std::size_t other = 0; other < acted.program.actors.size(); ++other)
      least = other != actor ? std::min(least, acted.apart(actor, other, time)) : least;
  }
  return least;
});

/// The first of three has the value, and the others a manner that it may answer.
Setting attitude(const std::string& name, const std::string& others = "") {
  return [=](std::string_view value) {
    const bool is_adjective = name.empty();
    return scene_of(
        agent("a", "", "") + agent("b", "", "") + agent("c", "", ""),
        fmt::format("<Import file='own.demeanour'/><Actor id='a' demeanour='{0}'/><Actor id='b' {1}/>"
                    "<Actor id='c' {1}/>{2}",
                    is_adjective ? value : "own", others.empty() ? "" : "demeanour='" + others + "'", plain),
        "10min",
        Stage().with("own.demeanour",
                     fmt::format("import \"attitudes.demeanour\"\nprofile own\n  set {} to {}\n",
                                 is_adjective ? "energy" : name, is_adjective ? "0" : value)));
  };
}

std::vector<Difference> differences() {
  using enum Holder;
  const auto of_gestures = [](auto field) {
    return mean_of<GestureAction>([field](const GestureAction& each) { return each.manner.*field; });
  };
  return {
      {"Extraversion", siml("Extraversion", agent, 1), "0.1", "0.9", own_share},
      {"Agreeableness", siml("Agreeableness", agent), "0.9", "0.1", negative_share},
      {"Conscientiousness", siml("Conscientiousness", agent), "0.1", "0.9",
       share_of({Category::give_suggestion, Category::ask_for_suggestion, Category::ask_for_opinion})},
      {"Stability", siml("Stability", agent), "0.1", "0.9", share_of({Category::give_orientation})},
      {"Intelligence", siml("Intelligence", agent), "0.9", "0.1", negative_share},
      // Rates go with 0.25 + likeness, which is 1 for like pairs, and here 0.8 and 0.87 for the others. That
      // predicts 1.12 and 1.07 times the share, of which gain at least half must be seen.
      {"Gender", siml("Gender", agent, 2), "Female", "Male", like_pairs_share, 1.06},
      {"AgeGroup", siml("AgeGroup", agent, 2), "Adult", "Child", like_pairs_share, 1.035},
      {"Culture", siml("Culture", agent), "SouthAmerica", "EastAsia", distance},
      {"Leadership", siml("Leadership", membership, 1), "0.1", "0.9", own_share},
      {"Power", siml("Power", membership, 1), "0.1", "0.9", own_share},
      {"Prestige", siml("Prestige", membership, 1), "0.1", "0.9", own_share},
      {"Liking", siml("Liking", relationship), "0.9", "0.1", negative_share},
      {"Familiarity", siml("Familiarity", relationship), "0.1", "0.9", distance},
      {"Trust", siml("Trust", relationship), "0.1", "0.9", question_share},

      {"MinDistance", style("MinDistance"), "0.6", "1.5", distance},
      {"MaxDistance", style("MaxDistance", "", "<Familiarity>0.9</Familiarity>"), "0.8", "3", distance},
      {"Distance", style("Distance"), "0.8", "1.5", distance},
      {"Willpower", style("Willpower", "MinDistance='1.5'"), "0.2", "5", distance},
      {"Touch", style("Touch"), "0.3", "2", seconds_of([](const Acted&, const Cue& cue) {
         return std::holds_alternative<TouchAction>(cue.action);
       })},
      {"Deviation", style("Deviation"), "0", "30", turned_away},
      {"Arrangements", style("Arrangements", "", fond, true), "H", "L", turned_away},
      {"GestureSpeed", style("GestureSpeed"), "0.7", "1.4", of_gestures(&Expressivity::speed)},
      {"GestureExtent", style("GestureExtent"), "0.6", "1.2", of_gestures(&Expressivity::extent)},
      {"GestureFluidity", style("GestureFluidity"), "0.5", "1.5", of_gestures(&Expressivity::fluidity)},
      {"GestureRepeats", style("GestureRepeats"), "0.5", "2",
       mean_of<GestureAction>([](const GestureAction& each) { return each.manner.repeats.value_or(0); })},
      {"GazeSpeed", style("GazeSpeed"), "0.5", "2", mean_of<GazeAction>(&GazeAction::speed)},
      {"GazeDuration", style("GazeDuration"), "0.6", "1.6", look_length},
      {"WalkSpeed", style("WalkSpeed"), "0.7", "1.3", mean_of<WalkAction>(&WalkAction::speed)},
      {"Walk", style("Walk"), "normal", "sad",
       mean_of<WalkAction>([](const WalkAction& walk) { return walk.style == WalkStyle::sad; })},
      {"TurnCost", crossing("TurnCost"), "10", "0.1", detour},
      // Only one who is a little ahead has a choice between waiting and going first.
      {"SlowingCost", crossing("SlowingCost", -1.5), "10", "0.1", arrival, 1.01},
      {"HasteCost", crossing("HasteCost", -1.5, "SlowingCost='3' Passivity='3'"), "0.1", "10", arrival},
      {"Passivity", crowd("Passivity"), "4", "-4", berth, 1.03},

      {"friendliness", attitude("friendliness"), "0.9", "-0.9", distance},
      {"liking", attitude("liking"), "0.9", "-0.9", distance},
      {"confidence", attitude("confidence"), "-0.9", "0.9", own_share},
      {"relaxation", attitude("relaxation"), "0", "0.9", seconds_showing("lounging")},
      {"energy", attitude("energy"), "0.1", "0.9", seconds_showing("beat")},
      {"answer_to_closeness", attitude("answer_to_closeness", "friendly"), "1", "-1", distance},
      {"answer_to_distance", attitude("answer_to_distance", "cold"), "-1", "1", distance},
      {"answer_to_dominance", attitude("answer_to_dominance", "confident"), "-1", "1", own_share},
      {"answer_to_submission", attitude("answer_to_submission", "shy"), "1", "-1", own_share},
      {"answer_to_ease", attitude("answer_to_ease", "easygoing"), "1", "-1", distance},
      {"cold", attitude(""), "friendly", "cold", distance},
      {"shy", attitude(""), "shy", "friendly", own_share},
  };
}

class People : public ::testing::TestWithParam<Difference> {};

TEST_P(People, DifferInTheDocumentedDirection) {
  const Difference& difference = GetParam();
  const auto measured = [&](const std::string& value) {
    const Program program = difference.scene(value);
    return figure(value, (difference.measure(Acted(program, 0)) + difference.measure(Acted(program, 1))) / 2);
  };
  EXPECT_GT(measured(difference.greater), difference.least_ratio * measured(difference.lesser));
}

INSTANTIATE_TEST_SUITE_P(, People, ::testing::ValuesIn(differences()), ::testing::PrintToStringParamName());

TEST(Differences, NoTraitStyleOrParameterIsLeftOutOfTheTable) {
  std::vector<std::string> names(social::trait_names.begin(), social::trait_names.end());
  names.insert(names.end(), social::status_names.begin(), social::status_names.end());
  for (const social::StyleNumber& number : social::style_numbers) names.emplace_back(number.name);
  const Program program = attitude("")("shy");
  for (const demeanour::Term& term : program.direction->characters->network.terms) {
    if (term.kind == demeanour::TermKind::parameter) names.push_back(term.name);
  }
  for (const std::string& name : names)
    EXPECT_THAT(differences(), ::testing::Contains(::testing::Field(&Difference::name, name)));
}

}  // namespace
}  // namespace troupe::testing
