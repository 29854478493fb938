#include <algorithm>
#include <random>

#include "runtime/base/text.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/markdown.h"
#include "tests/runtime/reading/said.h"

namespace troupe {
namespace {

constexpr std::string_view text_pieces =
    "0 1 2 5 12 30 00 000 007 1984 2025 99999999999999999999 . . , , : - - – / ' \" ( ) $ € £ % + = < > * ^ "
    "# @ & _ ~ ? ! "
    "\\ ° º ² ⁻ ½ … a A I x e s h m M k l st er de pm km API STOP May Mon Dr No etc v VIII Henry com USD "
    "million Uhr "
    "the é ß π 😀 👍🏽 :) \u200D \u0301 \u00AD \u202F \u20E3 ⌘ ™ ｗ ❤ code d 800";
constexpr std::string_view markup_pieces =
    "* ** _ ` ``` # - 1. > | |-| [ ] ( ) ! \\ ~~ < : a word 5 é \xE9 \x01 &amp; --- [x] "
    "&lt; &nbsp; &mdash; <br> • – **a:**";

std::string random_text(std::mt19937& random, std::string_view pieces, std::string_view spaces) {
  const std::vector<std::string_view> choices = split_words(pieces);
  std::string text;
  for (std::size_t left = 1 + random() % 12; left > 0; --left) {
    text += choices[random() % choices.size()];
    if (random() % 3 == 0) text += spaces[random() % spaces.size()];
  }
  return text;
}

bool is_only_letters(std::string_view word) {
  const auto belongs = [](char32_t code) {
    return reading::is_letter(code) || reading::is_mark(code) || code == '\'';
  };
  return !word.empty() && !word.starts_with('\'') && !word.ends_with('\'') &&
         std::ranges::all_of(reading::code_points(word), belongs);
}

void check_reading(const std::string& text, std::string_view tag, bool has_all_words) {
  SCOPED_TRACE(std::string(tag) + ": " + text);
  const Result<Reading> reading = read_aloud(text, *find_language(tag));
  // Two Greek letters in a row are a word in another script.
  if (!reading && reading.error().message.find("'π'") != std::string::npos) return;
  ASSERT_TRUE(reading);
  std::vector<TextRange> runs;
  for (const std::string_view run : split_words(text))
    runs.push_back({static_cast<std::size_t>(run.data() - text.data()), run.size()});
  auto run = runs.begin();
  for (const SpokenWord& word : reading->words) {
    run = std::find(run, runs.end(), word.written);
    ASSERT_NE(run, runs.end());
    ASSERT_TRUE(has_all_words ? is_only_letters(word.text) : !word.text.empty()) << word.text;
  }
  for (const TextFace& face : reading->faces) ASSERT_NE(std::ranges::find(runs, face.written), runs.end());
  for (const TextRange& sign : reading->left_out) ASSERT_LE(sign.end(), text.size());
  ASSERT_TRUE(std::ranges::none_of(text, is_digit) || !reading->words.empty());
}

TEST(Invariants, WordsAreLettersAndFollowTheText) {
  std::mt19937 random(1);
  for (int round = 0; round < 500 && !HasFailure(); ++round) {
    const std::string text = random_text(random, text_pieces, " ");
    for (const char* tag : {"en", "de", "fr", "es", "ja"}) check_reading(text, tag, true);
    for (const char* tag : {"tr", "la"}) check_reading(text, tag, false);
  }
}

TEST(Invariants, TheLongestTextsAreRead) {
  for (const std::string_view piece :
       {"1", "1.", "1,", "a.", "a-", "(", "$", "A ", "\u0301", "1 ", "😀\u200D", "aA", "<a"}) {
    std::string text;
    while (text.size() < 10'000) text += piece;
    check_reading(text, "en", true);
    EXPECT_EQ(read_markdown(text).text, trim(text));
  }
}

TEST(Invariants, PlainTextIsPartOfItsSource) {
  std::mt19937 random(2);
  for (int round = 0; round < 3000 && !HasFailure(); ++round) {
    const std::string source = random_text(random, markup_pieces, "  \n\n\t");
    SCOPED_TRACE(source);
    const PlainText plain = read_markdown(source);
    ASSERT_EQ(plain.places.size(), source.size() + 1);
    ASSERT_TRUE(std::ranges::is_sorted(plain.places));
    EXPECT_EQ(plain.places.back(), plain.text.size());
    EXPECT_EQ(trim(plain.text), plain.text);
    EXPECT_EQ(plain.text.find("  "), std::string::npos);
    for (std::size_t at = 0; at < source.size(); ++at) {
      if (plain.places[at + 1] == plain.places[at]) continue;
      const char kept = plain.text[plain.places[at]];
      EXPECT_TRUE(kept == source[at] || kept == ' ');
    }
    std::size_t end = 0;
    for (const TextRange& emphasis : plain.emphases) {
      EXPECT_TRUE(emphasis.offset >= end && emphasis.length > 0);
      end = emphasis.end();
    }
    EXPECT_LE(end, plain.text.size());
    for (const Pause& pause : plain.pauses) EXPECT_EQ(plain.text.at(pause.offset), ' ');
  }
}

}  // namespace
}  // namespace troupe
