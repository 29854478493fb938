#include "compiler/driver/vocabulary.h"
#include "runtime/base/random.h"
#include "tests/runtime/schedule/stage_measures.h"

namespace troupe::testing {
namespace {

/// Writes a scene of actions that can all be done, by keeping track of who holds what and who sits where.
class EverydayWriter {
 public:
  EverydayWriter(const Word& set, std::uint64_t seed) : set_(set), stream_(seed, set.name, "everyday") {
    for (const Place& place : set.places) {
      if (place.seat_height) seats_.push_back(place.name);
      if (!place.seat_height && !place.outside) spots_.push_back(place.name);
    }
  }

  std::string scene() {
    const std::vector<std::string> bodies = {R"(age="child")", R"(height="1.55")", "",
                                             R"(gender="male" height="1.95")"};
    const std::vector<std::string> kinds = {"cup",   "bottle", "book", "phone",   "paper",
                                            "plate", "apple",  "bag",  "flowers", "clipboard"};
    std::string text = fmt::format("<Set name='{}'/>\n", set_.name);
    for (std::size_t who = 0; who < 2; ++who) {
      text += fmt::format("<Prop id='{}' kind='{}' in_hand='{}'/>\n", things_[who], any_of(kinds), ids_[who]);
      text += fmt::format("<Actor id='{}' {} {}/>\n", ids_[who], any_of(bodies),
                          who == 1 ? "present='false'" : "");
    }
    std::string actions = "<Enter by='b'/>\n";
    for (int i = 0; i < 8; ++i) actions += action(pick(2)) + "\n";
    return text + tag("Dialogue", "\n" + actions + "<Exit by='a'/>\n");
  }

 private:
  std::size_t pick(std::size_t count) {
    return static_cast<std::size_t>(stream_.uniform(draws_++) * static_cast<float>(count));
  }
  std::string any_of(const std::vector<std::string>& choices) { return choices[pick(choices.size())]; }

  std::string action(std::size_t who) {
    const std::string& by = ids_[who];
    const std::string& other = ids_[1 - who];
    const std::size_t thing = pick(2);
    const std::size_t choice = pick(9);
    if (choice < 2 && !seats_.empty()) {
      const std::string seat = any_of(seats_);
      if (seat != seat_of_[0] && seat != seat_of_[1])
        return fmt::format("<Sit by='{}' on='{}'/>", by, seat_of_[who] = seat);
    }
    if (choice == 2) return fmt::format("<Walk by='{}' to='{}'/>", by, any_of(spots_));
    if (choice == 3 && holders_[0] != holders_[1] && (holders_[0] == nobody || holders_[1] == nobody))
      return fmt::format("<Touch by='{}' to='{}'/>", by, other);
    if (choice < 5) return fmt::format("<Line by='{}'>Well, look at that big thing!</Line>", by);
    if (holders_[thing] == nobody) {
      // Whoever put it there can reach it.
      holders_[thing] = putters_[thing];
      return fmt::format("<Take by='{}' prop='{}'/>", ids_[holders_[thing]], things_[thing]);
    }
    const std::size_t holder = holders_[thing];
    if (choice == 5) return fmt::format("<Use by='{}' prop='{}' for='1s'/>", ids_[holder], things_[thing]);
    if (choice == 6) {
      holders_[thing] = 1 - holder;
      return fmt::format("<Give by='{}' prop='{}' to='{}'/>", ids_[holder], things_[thing], ids_[1 - holder]);
    }
    holders_[thing] = nobody;
    putters_[thing] = holder;
    return fmt::format("<Put by='{}' prop='{}'/>", ids_[holder], things_[thing]);
  }

  static constexpr std::size_t nobody = 2;
  const Word& set_;
  RandomStream stream_;
  std::int64_t draws_ = 0;
  std::vector<std::string> seats_;
  std::vector<std::string> spots_;
  std::array<std::string, 2> ids_ = {"a", "b"};
  std::array<std::string, 2> things_ = {"first", "second"};
  std::array<std::string, 2> seat_of_;
  std::array<std::size_t, 2> holders_ = {0, 1};
  std::array<std::size_t, 2> putters_{};
};

void expect_at_most(const char* name, const Extreme& worst, float bound) {
  ::testing::Test::RecordProperty(name, fmt::format("{:.1f} cm, {}", 100 * worst.value, worst.where));
  EXPECT_LE(worst.value, bound) << name << ": " << worst.where;
}

/// `TROUPE_SEEDS` runs more seeds than the usual two, and names each scene's worst.
TEST(Everyday, RandomScenesInEverySetKeepThingsInHandAndBodiesOutOfFurniture) {
  const char* asked = std::getenv("TROUPE_SEEDS");
  const Stage stage;
  const MetronomeVoices voices;
  const Compiler compiler(stage.options, stage.files(), voices);
  StageMeasures all;
  for (const Word& set : words_of_kind("sets", compiler, stage.files()).words) {
    for (int seed = 0; seed < (asked != nullptr ? std::stoi(asked) : 2); ++seed) {
      const std::string scene = EverydayWriter(set, static_cast<std::uint64_t>(seed)).scene();
      const std::string name = fmt::format("{}{}", set.name, seed);
      Compilation compilation = compile_scene(scene);
      EXPECT_TRUE(compilation.program) << name << "\n" << scene << diagnostics_text(compilation.diagnostics);
      if (!compilation.program) continue;
      const Performance performance(std::move(*compilation.program));
      if (asked == nullptr) {
        all.add(performance, name);
        continue;
      }
      StageMeasures one;
      one.add(performance, name);
      fmt::print("<Scene name='{}'>\n{}</Scene>\n", name, scene);
      for (const auto& [label, measure] : {std::pair("off_grip", &StageMeasures::off_grip),
                                           {"leap", &StageMeasures::leap},
                                           {"off_surface", &StageMeasures::off_surface},
                                           {"in_furniture", &StageMeasures::in_furniture},
                                           {"in_another", &StageMeasures::in_another},
                                           {"slide", &StageMeasures::slide}}) {
        fmt::print("{} {:.1f} {}\n", label, 100 * (one.*measure).value, (one.*measure).where);
        (all.*measure).note((one.*measure).value, [&, worst = measure] { return (one.*worst).where; });
      }
    }
  }
  expect_at_most("off_grip", all.off_grip, 0.01F);
  // A thing turns in the hand as it is lifted, and a jump would be a hand's breadth.
  expect_at_most("leap", all.leap, 0.05F);
  expect_at_most("off_surface", all.off_surface, 0.005F);
  expect_at_most("in_furniture", all.in_furniture, 0.02F);
  expect_at_most("in_another", all.in_another, 0.02F);
  expect_at_most("slide", all.slide, 0.01F);
}

}  // namespace
}  // namespace troupe::testing
