#include "runtime/speech/voices.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

std::string chosen(std::string_view voice, std::string_view language, VoiceKind kind = VoiceKind::woman) {
  const Result<std::string> name = choose_voice(voice, language, kind);
  return name ? *name : name.error().message;
}

TEST(ChooseVoice, EnglishIsFlites) {
  EXPECT_EQ(chosen("", ""), "slt");
  EXPECT_EQ(chosen("", "en-US", VoiceKind::man), "rms");
  EXPECT_EQ(chosen("", "en-AU", VoiceKind::child), "slt+child");
  EXPECT_EQ(chosen(" AWB ", "en-GB"), "awb");
  EXPECT_EQ(chosen("man", ""), "rms");
}

TEST(ChooseVoice, OtherLanguagesFollowTheKind) {
  EXPECT_EQ(chosen("", "de"), "de+woman");
  EXPECT_EQ(chosen("", "de_AT", VoiceKind::man), "de+man");
  EXPECT_EQ(chosen("", "pt-BR", VoiceKind::child), "pt-br+child");
  EXPECT_EQ(chosen("", "en-GB"), "en-gb+woman");
  EXPECT_EQ(chosen("", "es-MX"), "es-419+woman");
  EXPECT_EQ(chosen("child", "fr"), "fr+child");
  EXPECT_EQ(chosen("FR+Man", "fr-CH"), "fr+man");
}

TEST(ChooseVoice, SuggestsTheNearestName) {
  EXPECT_THAT(chosen("stl", ""), HasSubstr("did you mean 'slt'"));
  EXPECT_THAT(chosen("de+womn", ""), HasSubstr("did you mean 'de+woman'"));
  EXPECT_THAT(chosen("Samantha", ""), HasSubstr("troupe list voices"));
  EXPECT_THAT(chosen("", "german"), HasSubstr("did you mean 'de' (German)"));
  EXPECT_THAT(chosen("", "de/../x"), HasSubstr("no voice speaks"));
  EXPECT_THAT(chosen("slt", "de"), HasSubstr("speaks American English, not German"));
}

TEST(TimeAtOffset, IsTheNextWordsStartOrTheLastOnesEnd) {
  // The text is: "Look at this."
  const SpeechTiming timing{.length = 3s,
                            .words = {{0, 5, 100ms, 400ms}, {6, 2, 1s, 1200ms}, {9, 6, 1500ms, 2s}}};
  EXPECT_EQ(time_at_offset(timing, 0, false), 100ms);
  EXPECT_EQ(time_at_offset(timing, 1, false), 100ms);
  EXPECT_EQ(time_at_offset(timing, 5, false), 1s);
  EXPECT_EQ(time_at_offset(timing, 6, false), 1s);
  EXPECT_EQ(time_at_offset(timing, 13, false), 2s);
  EXPECT_EQ(time_at_offset(timing, 99, false), 2s);
  EXPECT_EQ(time_at_offset(timing, 6, true), 400ms);
  EXPECT_EQ(time_at_offset(timing, 0, true), 0s);
  EXPECT_EQ(time_at_offset({}, 3, false), 0s);
}

TEST(TimeAtOffset, DividesALongRunByItsBytes) {
  EXPECT_EQ(time_at_offset({.words = {{0, 24, 1s, 3s}}}, 6, false), 1500ms);
}

}  // namespace
}  // namespace troupe
