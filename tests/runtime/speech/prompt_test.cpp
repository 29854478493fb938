#include "runtime/speech/prompt.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;

std::string prompted(std::string text, std::string voice = "slt", std::vector<Pause> pauses = {}) {
  const Result<Prompt> prompt = make_prompt({std::move(text), std::move(pauses), std::move(voice)});
  return prompt ? prompt->text() : prompt.error().message;
}

TEST(Prompt, GivesFliteAscii) {
  EXPECT_EQ(prompted("“Café”—it’s\u00A0naïve… Straße, Nguyễn, cafe\u0301"),
            "\"Cafe\", it's naive... Strasse, Nguyen, cafe ");
  EXPECT_EQ(prompted("£1 or €3.50, 5–7 at 20°"), "1 pound or 3.50 euros, 5 to 7 at 20 degrees ");
  EXPECT_EQ(prompted("Résumés earn £1 million."), "rezza mays earn 1 million pounds. ");
}

TEST(Prompt, KeepsALanguagesOwnLetters) {
  EXPECT_EQ(prompted("„Grüße“ für 3 €", "de"), "\"Grüße\" für 3 € ");
  EXPECT_EQ(prompted("Привет, Bob", "ru"), "Привет, Bob ");
}

TEST(Prompt, PunctuationAloneIsNoWord) {
  const Result<Prompt> prompt = make_prompt({.text = "... Oui – et toi ?", .voice = "fr"});
  ASSERT_TRUE(prompt);
  EXPECT_EQ(prompt->text(), "Oui, et toi? ");
  EXPECT_THAT(prompt->words, ::testing::ElementsAre(TimedWord{4, 3}, TimedWord{12, 2}, TimedWord{15, 3}));
}

TEST(Prompt, APauseEndsAPhraseUnlessItIsBrief) {
  EXPECT_EQ(prompted("one two. three four", "slt", {{3, 1s}, {9, 1s}, {15, 20ms}}), "one, two. three four ");
  EXPECT_EQ(prompted("superman", "slt", {{5, 1s}}), "super, man ");
}

TEST(Prompt, NamesWhatAVoiceCannotSpeak) {
  EXPECT_THAT(prompted("Hello Привет"), AllOf(HasSubstr("'П' (U+041F)"), HasSubstr("lang=\"ru\"")));
  EXPECT_THAT(prompted("Hallo 你好", "de"), AllOf(HasSubstr("'你'"), HasSubstr("lang=\"zh\"")));
  EXPECT_THAT(prompted("漢字", "ja"), HasSubstr("kana"));
  for (const char* voice : {"slt", "de"}) {
    EXPECT_THAT(prompted("Hi 😀", voice), AllOf(HasSubstr("'😀' (U+1F600)"), HasSubstr("lang")));
    EXPECT_THAT(prompted("a\x01 b", voice), HasSubstr("control character U+0001"));
    EXPECT_THAT(prompted("caf\xE9", voice), HasSubstr("UTF-8"));
  }
}

TEST(Prompt, RefusesNothingAndTooMuch) {
  for (const char* text : {"", " \n", "... ?"}) EXPECT_THAT(prompted(text), HasSubstr("nothing to say"));
  std::string longest;
  for (int i = 0; i < 10'000; ++i) longest += "é";
  EXPECT_TRUE(make_prompt({.text = longest, .voice = "slt"}));
  EXPECT_THAT(prompted(longest + "e"), HasSubstr("limit of 10,000"));
  EXPECT_THAT(prompted("a b", "slt", {{0, 20min}, {1, 11min}}), HasSubstr("limit of 30 minutes"));
  EXPECT_THAT(prompted("a", "slt", {{0, -1s}}), HasSubstr("negative"));
}

}  // namespace
}  // namespace troupe
