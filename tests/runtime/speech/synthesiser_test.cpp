#include "runtime/speech/synthesiser.h"

#include <gmock/gmock.h>
#include <algorithm>
#include <stdexcept>

#include "runtime/base/text.h"
#include "runtime/speech/voice_choice.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

Utterance spoken(const std::string& voice, const std::string& text, std::vector<Pause> pauses = {}) {
  const SynthesisedVoices voices(testing::program_folder() / "troupe-voice", std::nullopt);
  Result<Utterance> utterance = voices.speak({text, std::move(pauses), voice});
  if (!utterance) throw std::runtime_error(utterance.error().message);
  return std::move(*utterance);
}

float peak_between(const Sound& sound, Time from, Time to) {
  const auto index = [&](Time time) { return static_cast<std::size_t>(to_seconds(time) * sound.rate); };
  float peak = 0;
  for (std::size_t i = index(from); i < std::min(index(to), sound.samples.size()); ++i) {
    peak = std::max(peak, std::abs(sound.samples[i]));
  }
  return peak;
}

std::string visemes_of_word(const Utterance& utterance, std::size_t index) {
  const TimedWord& word = utterance.timing.words.at(index);
  std::string names;
  for (const TimedViseme& timed : utterance.timing.visemes) {
    if (timed.end > word.start && timed.start < word.end)
      names += std::string(viseme_names[timed.viseme]) + ' ';
  }
  return std::string(trim(names));
}

template <class Timed>
void expect_in_order(const std::vector<Timed>& items, Time length) {
  Time previous_end{};
  for (const Timed& item : items) {
    EXPECT_LE(previous_end, item.start);
    EXPECT_LT(item.start, item.end) << "at " << to_seconds(item.start);
    previous_end = item.end;
  }
  EXPECT_LE(previous_end, length);
}

void expect_well_formed(const Utterance& utterance) {
  expect_in_order(utterance.timing.words, utterance.timing.length);
  expect_in_order(utterance.timing.visemes, utterance.timing.length);
  EXPECT_EQ(utterance.timing.length.count() * utterance.sound.rate,
            std::ssize(utterance.sound.samples) * ticks_per_second);
}

class EachVoice : public ::testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Synthesiser, EachVoice,
                         ::testing::Values("slt", "rms", "slt+child", "awb", "kal16", "en-gb+woman",
                                           "en-gb+man", "en-us+child"));

TEST_P(EachVoice, StartsOnTimeAndSaysTheSameTwice) {
  const Utterance utterance = spoken(GetParam(), "All my friends are here.");
  expect_well_formed(utterance);
  EXPECT_EQ(utterance.timing.words.front().start, 20ms);
  EXPECT_GT(peak_between(utterance.sound, 0ms, 100ms), 0.02F);
  EXPECT_LT(peak_between(utterance.sound, 0ms, utterance.timing.length), 0.999F);
  EXPECT_EQ(visemes_of_word(utterance, 1), "pp aa ih");
  const Utterance again = spoken(GetParam(), "All my friends are here.");
  EXPECT_EQ(again.timing, utterance.timing);
  EXPECT_TRUE(again.sound.samples == utterance.sound.samples);
}

TEST_P(EachVoice, TimesTheAuthorsOwnWords) {
  const std::string text = "Dr. Li paid $3.50 - for a café of the USA, such as 21 & me";
  const Utterance utterance = spoken(GetParam(), text);
  expect_well_formed(utterance);
  std::string words;
  for (const TimedWord& word : utterance.timing.words) words += text.substr(word.offset, word.length) + '|';
  ASSERT_EQ(words, "Dr.|Li|paid|$3.50|for|a|café|of|the|USA,|such|as|21|&|me|");
  EXPECT_GT(utterance.timing.words[3].end - utterance.timing.words[3].start, 900ms);
  EXPECT_EQ(visemes_of_word(utterance, 2), "pp e ih dd");
  EXPECT_THAT(visemes_of_word(utterance, 8), ::testing::StartsWith("th "));
  EXPECT_EQ(visemes_of_word(utterance, 14), "pp ih");
}

TEST_P(EachVoice, KeepsPausesAtTheStartAndTheEnd) {
  const Utterance plain = spoken(GetParam(), "Hello");
  const Utterance paused = spoken(GetParam(), "Hello", {{0, 1s}, {5, 2s}});
  expect_well_formed(paused);
  EXPECT_EQ(paused.timing.length, plain.timing.length + 3s);
  EXPECT_EQ(paused.timing.visemes.front().start, 1020ms);
  EXPECT_EQ(peak_between(paused.sound, 0s, 1s), 0);
  EXPECT_TRUE(std::equal(plain.sound.samples.begin(), plain.sound.samples.end(),
                         paused.sound.samples.begin() + paused.sound.rate));
}

TEST_P(EachVoice, APauseBetweenWordsIsExactlyAsLongAsAsked) {
  const Utterance utterance = spoken(GetParam(), "look over there", {{5, 700ms}});
  expect_well_formed(utterance);
  const std::vector<TimedWord>& words = utterance.timing.words;
  EXPECT_EQ(words[1].start - words[0].end, 700ms);
  EXPECT_EQ(peak_between(utterance.sound, words[0].end + 200ms, words[1].start - 200ms), 0);
  EXPECT_GT(peak_between(utterance.sound, words[1].start, words[1].start + 100ms), 0.02F);
}

TEST_P(EachVoice, APauseAddsToTheGapBetweenSentences) {
  EXPECT_EQ(spoken(GetParam(), "Yes. Come in.", {{5, 500ms}}).timing.length,
            spoken(GetParam(), "Yes. Come in.").timing.length + 500ms);
}

TEST_P(EachVoice, AMarkBeforeEveryWordGetsATimeInOrder) {
  const SpeechTiming timing = spoken(GetParam(), "It is a cat. A big one.").timing;
  Time previous{};
  for (const std::size_t offset : {0U, 3U, 6U, 8U, 13U, 15U, 19U, 23U}) {
    EXPECT_GT(time_at_offset(timing, offset, false), previous) << offset;
    previous = time_at_offset(timing, offset, false);
  }
  EXPECT_GE(time_at_offset(timing, 12, false), timing.words[3].end);
  EXPECT_LE(time_at_offset(timing, 12, false), timing.words[4].start);
}

TEST(Synthesiser, EveryListedVoiceSpeaksAndMovesTheLips) {
  for (const VoiceEntry& entry : list_voices()) {
    SCOPED_TRACE(entry.name);
    const Utterance utterance = spoken(*choose_voice(entry.name, "", {}), "mama papa");
    expect_well_formed(utterance);
    EXPECT_GT(peak_between(utterance.sound, 0s, utterance.timing.length), 0.05F);
    EXPECT_THAT(visemes_of_word(utterance, 0), ::testing::HasSubstr("pp"));
  }
}

TEST(Synthesiser, AShadeChangesThePitchAndKeepsThePace) {
  for (const std::string voice : {"slt", "de+man"}) {
    const Utterance plain = spoken(voice, "Many men remain alone in a warm room.");
    const Utterance low = spoken(voice + "+low", "Many men remain alone in a warm room.");
    EXPECT_NEAR(low.sound.rate, 0.9 * plain.sound.rate, 1) << voice;
    EXPECT_NEAR(to_seconds(low.timing.length) / to_seconds(plain.timing.length), 1, 0.05) << voice;
  }
}

TEST(Synthesiser, ShapesOtherLanguages) {
  EXPECT_EQ(visemes_of_word(spoken("fr", "Bonjour"), 0), "pp oh ch ou kk");
  EXPECT_EQ(visemes_of_word(spoken("de", "Zwölf Bäume"), 0), "ss ff oh nn ff");
  EXPECT_EQ(visemes_of_word(spoken("ru", "Это мама"), 1), "pp aa pp aa");
  EXPECT_EQ(visemes_of_word(spoken("zh", "妈妈"), 0), "pp aa pp aa");
}

TEST(Synthesiser, FindsTheWordAfterAnAbbreviation) {
  EXPECT_EQ(visemes_of_word(spoken("de", "z. B. ja gut"), 2), "ih aa");
  EXPECT_EQ(visemes_of_word(spoken("en-gb", "tea etc. and cake"), 2), "aa nn dd");
}

TEST(Synthesiser, TheLipsAreShutInTheSilenceOfAP) {
  const Utterance utterance = spoken("it+man", "papa");
  const TimedViseme second = utterance.timing.visemes.at(2);
  ASSERT_EQ(second.viseme, Viseme::pp);
  const Time middle = (second.start + second.end) / 2;
  EXPECT_LT(peak_between(utterance.sound, middle - 10ms, middle), 0.05F);
}

TEST(Synthesiser, MarkupAndPhonemeCodesAreOnlyText) {
  for (const char* voice : {"slt", "en-gb"}) {
    const Utterance tag = spoken(voice, "a <break time=\"60s\"/> b");
    EXPECT_LT(tag.timing.length, 10s);
    EXPECT_EQ(visemes_of_word(tag, 1), "pp rr e ih kk");
    EXPECT_EQ(visemes_of_word(spoken(voice, "[[m]]"), 0), "e pp");
  }
}

TEST(Synthesiser, KeepsCountOfWordsThroughALongText) {
  std::string text;
  for (int i = 0; i < 40; ++i) text += "Now we shall see all of the boats, he said to me. ";
  for (const char* voice : {"kal16", "en-gb"}) {
    const Utterance utterance = spoken(voice, text);
    expect_well_formed(utterance);
    ASSERT_EQ(utterance.timing.words.size(), 480U);
    for (std::size_t i = 11; i < 480; i += 12)
      EXPECT_EQ(visemes_of_word(utterance, i), "pp ih") << voice << i;
  }
}

TEST(Synthesiser, SpeaksOneEndlessWord) {
  for (const char* voice : {"kal16", "de"}) {
    const Utterance utterance = spoken(voice, std::string(600, '7') + std::string(600, 'a'));
    expect_well_formed(utterance);
    EXPECT_EQ(utterance.timing.words.size(), 1U);
  }
}

TEST(EstimatedVoices, ComeNearTheRealTiming) {
  const SpeechRequest request{
      "Good morning, and welcome to the shop. May I help you with those 2 bags?", {{39, 1s}}, "slt"};
  const Result<Utterance> estimate = EstimatedVoices().speak(request);
  ASSERT_TRUE(estimate);
  const SpeechTiming real = spoken(request.voice, request.text, request.pauses).timing;
  EXPECT_NEAR(to_seconds(estimate->timing.length) / to_seconds(real.length), 1, 0.2);
  EXPECT_EQ(estimate->timing.words.size(), real.words.size());
  EXPECT_TRUE(estimate->sound.samples.empty());
  expect_in_order(estimate->timing.words, estimate->timing.length);
  expect_in_order(estimate->timing.visemes, estimate->timing.length);
}

}  // namespace
}  // namespace troupe
