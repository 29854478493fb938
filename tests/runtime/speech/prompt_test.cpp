#include "runtime/speech/prompt.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

std::string prompted(std::string text, std::string voice = "slt", std::vector<Pause> pauses = {}) {
  const Result<Prompt> prompt = make_prompt({std::move(text), std::move(pauses), std::move(voice)});
  if (!prompt) return prompt.error().message;
  std::string shown;
  for (const PromptToken& token : prompt->tokens)
    shown += token.text + std::array{" ", ", ", "; ", ". ", "! ", "? "}[index_of(token.boundary)];
  return shown;
}

TEST(Prompt, PunctuationAloneIsNoWord) {
  EXPECT_EQ(prompted("... Oui – et toi ?", "fr"), "Oui, et toi? ");
  EXPECT_THAT(make_prompt({.text = "... Oui – et toi ?", .voice = "fr"})->words,
              ::testing::ElementsAre(TimedWord{4, 3}, TimedWord{12, 2}, TimedWord{15, 3}));
}

TEST(Prompt, APauseEndsAPhraseUnlessItIsBrief) {
  EXPECT_EQ(prompted("one two. three four", "slt", {{3, 1s}, {9, 1s}, {15, 20ms}}), "one, two. three four ");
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

TEST(Prompt, AnEmotionHoldsUntilTheNextAndGrowsWithItsIntensity) {
  const Result<Prompt> prompt = make_prompt({.text = "one two three four",
                                             .voice = "slt",
                                             .delivery = {2, 2, -6},
                                             .emotions = {{4, "Anger", 0.5F}, {14, "my_own"}}});
  ASSERT_TRUE(prompt);
  const Prosody usual{.pace = 2, .pitch = 12, .level = -6};
  EXPECT_EQ(prompt->tokens[0].prosody, usual);
  EXPECT_EQ(prompt->tokens[1].prosody, prompt->tokens[2].prosody);
  EXPECT_FLOAT_EQ(prompt->tokens[1].prosody.level, -6 + prosody_of_emotion("anger", 1).level / 2);
  EXPECT_EQ(prompt->tokens[3].prosody, usual);
}

TEST(Prompt, OnlyAQuestionThatWantsAYesOrANoEndsHigh) {
  const auto ending = [](const char* text, const char* voice) {
    return make_prompt({.text = text, .voice = voice})->tokens.back().final_pitch;
  };
  EXPECT_GT(ending("Was it you?", "slt"), 0);
  EXPECT_GT(ending("What a day. Is it over?", "slt"), 0);
  EXPECT_LT(ending("Well, what's that?", "slt"), 0);
  EXPECT_LT(ending("Was ist das?", "de"), 0);
  EXPECT_LT(ending("¿Dónde está?", "es"), 0);
}

}  // namespace
}  // namespace troupe
