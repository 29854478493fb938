#include <gmock/gmock.h>
#include <random>

#include "player/serve/clause_cutter.h"
#include "player/serve/sound_cutter.h"
#include "runtime/base/map_to_vector.h"
#include "tests/player/serve/chat_texts.h"

namespace troupe::testing {
namespace {

using live::Clause;
using live::ClauseCutter;
using std::chrono::milliseconds;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> clause_texts(const std::vector<Clause>& clauses) {
  return map_to_vector(clauses, [](const Clause& clause) { return clause.text; });
}

std::vector<std::string> whole_in(std::string_view text) {
  return clause_texts(ClauseCutter(*find_language("en")).add(text));
}

std::vector<Clause> clauses_in(std::span<const std::string> pieces) {
  ClauseCutter cutter(*find_language("en"));
  std::vector<Clause> clauses;
  for (const std::string& piece : pieces) std::ranges::move(cutter.add(piece), std::back_inserter(clauses));
  std::ranges::move(cutter.finish(), std::back_inserter(clauses));
  return clauses;
}

std::vector<std::string> all_in(const std::string& text) { return clause_texts(clauses_in({&text, 1})); }

TEST(ClauseCutting, GivesTheFirstClauseAtOnceAndLaterOnesWhole) {
  EXPECT_THAT(whole_in("Of course"), IsEmpty());
  EXPECT_THAT(whole_in("Of course, "), ElementsAre("Of course,"));
  EXPECT_THAT(whole_in("Of course, I can help you with that. First, sit down. Th"),
              ElementsAre("Of course,", "I can help you with that.", "First, sit down."));
  EXPECT_THAT(whole_in("你好。再"), ElementsAre("你好。"));
}

TEST(ClauseCutting, KeepsTogetherWhatIsReadTogether) {
  EXPECT_THAT(all_in("Ask Dr. Lee about the 3.5 mg dose. Thanks."),
              ElementsAre("Ask Dr. Lee about the 3.5 mg dose.", "Thanks."));
  EXPECT_THAT(all_in("It ends on March 3, 2025 at noon."), ElementsAre("It ends on March 3, 2025 at noon."));
  EXPECT_THAT(all_in("Tue, Oct 7 is free."), ElementsAre("Tue, Oct 7 is free."));
  EXPECT_THAT(all_in("Bring pens etc. and paper etc. Then wait."),
              ElementsAre("Bring pens etc. and paper etc.", "Then wait."));
}

TEST(ClauseCutting, NeverCutsThroughMarkup) {
  EXPECT_THAT(all_in("**Stop. Now.** Good."), ElementsAre("**Stop. Now.**", "Good."));
  EXPECT_THAT(all_in("See [this, here](http://a.org/b). Go."),
              ElementsAre("See [this, here](http://a.org/b).", "Go."));
  EXPECT_THAT(all_in("Use `f(a, b)` ~~or not. No.~~ now."),
              ElementsAre("Use `f(a, b)` ~~or not. No.~~ now."));
  EXPECT_THAT(whole_in("It is 5 * 3. "), ElementsAre("It is 5 * 3."));
}

TEST(ClauseCutting, MakesAClauseOfEachBlock) {
  const std::string text = "# Plan\nIt is\nshort\n- eat\n2. Nap\n\n| a | b |\n|---|:-:|\n| 1 | 2 |\n";
  EXPECT_THAT(all_in(text), ElementsAre("# Plan", "It is short", "* eat", "2. Nap", "a, b", "1, 2"));
  EXPECT_EQ(clauses_in({&text, 1})[1].pause, milliseconds(450));
}

TEST(ClauseCutting, PassesOverBlocksOfCode) {
  EXPECT_THAT(all_in("Run\n```sh\nls. Yes.\n```\nDone"), ElementsAre("Run", "Done"));
  EXPECT_THAT(all_in("Try ````md\n```\nx\n```\n````\nthat"), ElementsAre("Try", "that"));
  EXPECT_THAT(all_in("  ~~~\n  x\n  ~~~\nThen\n```\nnever closed"), ElementsAre("Then"));
  EXPECT_THAT(all_in("Type ```ls``` there"), ElementsAre("Type ```ls``` there"));
}

TEST(ClauseCutting, DoesNotDependOnThePieces) {
  std::mt19937 dice(24);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must be repeatable.
  const std::vector<std::string> texts = chat_texts();
  for (const std::string& first : texts) {
    const std::string text = first + (dice() % 2 == 0 ? " " : "\n") + texts[dice() % texts.size()];
    std::vector<std::string> pieces;
    for (std::size_t at = 0; at < text.size(); at += pieces.back().size())
      pieces.push_back(text.substr(at, dice() % 9));
    const std::vector<Clause> whole = clauses_in({&text, 1});
    const std::vector<Clause> pieced = clauses_in(pieces);
    ASSERT_EQ(clause_texts(pieced), clause_texts(whole));
    EXPECT_TRUE(std::ranges::equal(pieced, whole, {}, &Clause::pause, &Clause::pause)) << text;
    for (const Clause& clause : whole) EXPECT_LT(clause.text.size(), 2100U);
  }
}

/// At 8 kHz. Each length in milliseconds is of a tone, or below zero of a silence.
std::vector<float> tones_of(std::initializer_list<int> lengths) {
  std::vector<float> samples;
  for (const int length : lengths) {
    for (int i = 0; i < 8 * std::abs(length); ++i)
      samples.push_back(length > 0 ? 0.5F * std::sin(0.3F * static_cast<float>(i)) : 0);
  }
  return samples;
}

/// The pause before each phrase, and its length, in milliseconds.
std::vector<std::pair<int, int>> phrases_in(std::span<const float> samples, std::size_t step) {
  live::SoundCutter cutter(8000);
  std::vector<std::pair<int, int>> phrases;
  const auto note = [&](const std::vector<Clause>& clauses) {
    for (const Clause& each : clauses)
      phrases.emplace_back(each.pause / milliseconds(1), each.sound.samples.size() / 8);
  };
  for (; !samples.empty(); samples = samples.subspan(std::min(step, samples.size())))
    note(cutter.add({.samples = {samples.begin(), samples.begin() + std::ssize(samples.first(
                                                                        std::min(step, samples.size())))}}));
  note(cutter.finish());
  return phrases;
}

TEST(SoundCutting, CutsInPausesWhateverThePieces) {
  const std::vector<float> samples = tones_of({700, -50, 500, -200, 600});
  for (const std::size_t step : {7UL, 160UL, 3000UL, samples.size()})
    EXPECT_THAT(phrases_in(samples, step), ElementsAre(std::pair(0, 1370), std::pair(0, 680))) << step;
}

TEST(SoundCutting, MakesAPauseOfASilenceAndCutsWhatHasNone) {
  EXPECT_THAT(phrases_in(tones_of({500, -3220, 300}), 800),
              ElementsAre(std::pair(0, 620), std::pair(1500, 1900)));
  EXPECT_THAT(phrases_in(tones_of({2000, -20, 1500}), 800),
              ElementsAre(std::pair(0, 2000), std::pair(0, 1520)));
  EXPECT_THAT(phrases_in(tones_of({-5000}), 800), IsEmpty());
}

}  // namespace
}  // namespace troupe::testing
