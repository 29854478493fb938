#include <gmock/gmock.h>
#include <cmath>
#include <numeric>

#include "runtime/sound/levelling.h"
#include "runtime/speech/pitch_tracking.h"
#include "runtime/speech/synthesiser.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

/// The median pitch between two times, in semitones.
double semitones_in(const Sound& sound, Time from = {}, Time to = 1h) {
  const PitchTrack track = track_pitch(sound);
  std::vector<float> voiced;
  for (std::size_t i = 0; i < track.hertz.size(); ++i) {
    const Time time = from_seconds(static_cast<double>(i * track.hop) / sound.rate);
    if (time >= from && time < to && track.hertz[i] > 0) voiced.push_back(track.hertz[i]);
  }
  if (voiced.empty()) return std::nan("");
  std::ranges::sort(voiced);
  return 12 * std::log2(voiced[voiced.size() / 2]);
}

/// As it goes into the soundtrack.
double decibels_in(const Sound& sound, Time from, Time to) {
  const std::vector<float> samples = level_sound(sound)->samples;
  const auto first = samples.begin() + std::lround(to_seconds(from) * 48'000);
  const auto last = samples.begin() + std::lround(to_seconds(to) * 48'000);
  return 10 * std::log10(std::inner_product(first, last, first, 0.0) / static_cast<double>(last - first));
}

double decibels_of(const Utterance& utterance) {
  return decibels_in(utterance.sound, 0s, utterance.timing.words.back().end);
}

/// One voice of each engine.
class ActingVoice : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const Voice voice = *find_voice(GetParam());
    if (!installed.has(voice.engine, voice.speaker)) GTEST_SKIP() << "not installed; scripts/test fetches it";
  }

  Utterance say(SpeechRequest request) const {
    request.voice = GetParam();
    Result<Utterance> utterance = voices.speak(request);
    if (!utterance) throw std::runtime_error(utterance.error().message);
    return std::move(*utterance);
  }

  InstalledVoices installed{default_models_folder()};
  SynthesisedVoices voices{testing::program_folder() / "troupe-voice", std::nullopt, installed};
};

INSTANTIATE_TEST_SUITE_P(Engines, ActingVoice,
                         ::testing::Values("rms", "en-gb+woman", "af_heart", "en_US-ljspeech-medium"));

TEST_P(ActingVoice, AngerJoyAndSadnessDiffer) {
  const auto feeling = [&](const char* name) {
    return say({.text = "You were here all day long.", .emotions = {{0, name}}});
  };
  const Utterance sad = feeling("sadness");
  const Utterance angry = feeling("anger");
  EXPECT_GE(to_seconds(sad.timing.length) / to_seconds(angry.timing.length), 1.15);
  EXPECT_GE(decibels_of(angry) - decibels_of(sad), 4);
  EXPECT_GE(semitones_in(feeling("joy").sound) - semitones_in(sad.sound), 2);
}

TEST_P(ActingVoice, AQuestionEndsHigherThanItsStatement) {
  const auto ending = [&](const char* text) {
    const Utterance utterance = say({.text = text});
    return semitones_in(utterance.sound, utterance.timing.words.back().start - 50ms);
  };
  EXPECT_GT(ending("Did you buy it?"), ending("Did you buy it.") + 1);
}

TEST_P(ActingVoice, RatePitchAndVolumeAreWhatTheySay) {
  const Utterance plain = say({.text = "Many men remain alone."});
  const Utterance changed = say({.text = "Many men remain alone.", .delivery = {1.25F, 1.26F, -6}});
  const auto spoken = [](const Utterance& each) {
    return to_seconds(each.timing.words.back().end - each.timing.words.front().start);
  };
  EXPECT_NEAR(spoken(plain) / spoken(changed), 1.25, 0.08);
  EXPECT_NEAR(semitones_in(changed.sound) - semitones_in(plain.sound), 4, 1);
  EXPECT_NEAR(decibels_of(changed) - decibels_of(plain), -6, 1);
}

TEST_P(ActingVoice, AnEmphasisIsLongerHigherAndLouder) {
  const Utterance plain = say({.text = "I never said so."});
  const Utterance stressed = say({.text = "I never said so.", .emphases = {{2, 5}}});
  const TimedWord& before = plain.timing.words[1];
  const TimedWord& after = stressed.timing.words[1];
  EXPECT_GT(after.end - after.start, scaled(before.end - before.start, 1.1));
  EXPECT_GT(semitones_in(stressed.sound, after.start, after.end),
            semitones_in(plain.sound, before.start, before.end) + 1.5);
  EXPECT_GT(decibels_in(stressed.sound, after.start, after.end),
            decibels_in(plain.sound, before.start, before.end));
}

TEST_P(ActingVoice, ADurationIsExactAndTheTimingAloneIsThatOfTheSound) {
  SpeechRequest request{
      .text = "Wait, then open the door.", .pauses = {{6, 300ms}}, .voice = GetParam(), .duration = 2700ms};
  const Utterance utterance = say(request);
  EXPECT_EQ(utterance.timing.length, 2700ms);
  EXPECT_NEAR(static_cast<double>(utterance.sound.samples.size()) / utterance.sound.rate, 2.7, 0.001);
  EXPECT_NEAR(to_seconds(utterance.timing.words.back().end), 2.6, 0.041);
  EXPECT_EQ(*voices.time(request), utterance.timing);
  request.duration = 600ms;
  EXPECT_THAT(voices.time(request).error().message, ::testing::HasSubstr("its duration may be from"));
}

TEST_P(ActingVoice, TheLipsAreShutInTheSilenceOfAPAndOpenInItsVowel) {
  const Utterance utterance = say({.text = "Stop a pop, papa."});
  const auto in_word = [&](Viseme viseme) {
    const TimedWord& word = utterance.timing.words[2];
    return *std::ranges::find_if(utterance.timing.visemes, [&](const TimedViseme& timed) {
      return timed.start >= word.start &&
             (timed.viseme == viseme || (viseme == Viseme::aa && timed.viseme == Viseme::oh));
    });
  };
  const TimedViseme shut = in_word(Viseme::pp);
  const TimedViseme open = in_word(Viseme::aa);
  const Time middle = (shut.start + shut.end) / 2;
  EXPECT_LT(decibels_in(utterance.sound, middle - 15ms, middle + 5ms),
            decibels_in(utterance.sound, open.start, open.end) - 10);
}

TEST_P(ActingVoice, WhatWasSaidBeforeChangesNothing) {
  const SpeechRequest request{.text = "Read the record."};
  const Utterance first = say(request);
  say({.text = "We have to"});
  EXPECT_TRUE(say(request).sound.samples == first.sound.samples);
}

}  // namespace
}  // namespace troupe
