#include "runtime/speech/laughter.h"

#include <gtest/gtest.h>

#include "runtime/speech/pitch_tracking.h"
#include "runtime/speech/synthesiser.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

Utterance uttered(const SpeechRequest& request) {
  Result<Utterance> utterance =
      SynthesisedVoices(testing::program_folder() / "troupe-voice", std::nullopt).speak(request);
  if (!utterance) throw std::runtime_error(utterance.error().message);
  return std::move(*utterance);
}

SpeechRequest laughing(const std::string& text, const std::string& voice) {
  SpeechRequest request{.text = text, .voice = voice};
  mark_laugh(text.find(laugh_syllable), request);
  return request;
}

/// The pitch at each peak of loudness within a word.
std::vector<float> notes_of(const Sound& sound, const TimedWord& word) {
  const PitchTrack pitch = track_pitch(sound);
  const auto step = static_cast<std::size_t>(sound.rate / 100);
  const auto first = static_cast<std::size_t>(to_seconds(word.start) * sound.rate);
  std::vector<float> energies(static_cast<std::size_t>((word.end - word.start - 20ms) / 10ms));
  for (std::size_t i = 0; i < energies.size(); ++i) {
    for (const float sample : std::span(sound.samples).subspan(first + i * step, 3 * step))
      energies[i] += sample * sample;
  }
  std::vector<float> notes;
  for (std::size_t i = 0; i < energies.size(); ++i) {
    const std::size_t from = i - std::min<std::size_t>(i, 10), to = std::min(i + 10, energies.size());
    if (energies[i] == std::ranges::max(std::span(energies).subspan(from, to - from)) &&
        energies[i] > 0.05F * std::ranges::max(energies))
      notes.push_back(pitch.at(first + i * step + 3 * step / 2));
  }
  return notes;
}

TEST(Laughter, IsFiveFallingNotesAboveTheVoiceBetweenTheWords) {
  for (const char* voice : {"slt", "rms", "de+man"}) {
    const Utterance utterance = uttered(laughing("No hah no", voice));
    const std::vector<TimedWord>& words = utterance.timing.words;
    const std::vector<float> notes = notes_of(utterance.sound, words.at(1));
    ASSERT_EQ(notes.size(), 5U) << voice;
    EXPECT_GT(notes.front(), 1.2F * notes.back()) << voice;
    EXPECT_GT(notes.front(), 1.3F * notes_of(utterance.sound, words[0]).at(0)) << voice;
    EXPECT_NEAR(to_seconds(words[1].end - words[1].start), 1.3, 0.2) << voice;
    EXPECT_TRUE(words[0].end < words[1].start && words[1].end < words[2].start) << voice;
    const std::vector<TimedViseme>& visemes = utterance.timing.visemes;
    for (std::size_t i = 1; i < visemes.size(); ++i) EXPECT_LE(visemes[i - 1].end, visemes[i].start) << voice;
  }
}

TEST(Laughter, MayBeAllThatIsSaidAndFitsADuration) {
  const Utterance alone = uttered(laughing("hah", "slt"));
  EXPECT_EQ(notes_of(alone.sound, alone.timing.words.at(0)).size(), 5U);
  EXPECT_LT(alone.timing.words[0].end, alone.timing.length);
  SpeechRequest fitted = laughing("That was good. hah", "slt");
  fitted.duration = 3s;
  EXPECT_EQ(uttered(fitted).timing.length, 3s);
}

TEST(Laughter, LeavesTheEmotionRoundItAndIsEstimatedAtItsLength) {
  SpeechRequest request{.text = "No hah no", .voice = "slt", .emotions = {{0, "sad"}}};
  mark_laugh(3, request);
  const std::vector<PromptToken> tokens = make_prompt(request)->tokens;
  EXPECT_EQ(tokens.at(2).prosody, prosody_of_emotion("sad", 1));
  const TimedWord guessed = EstimatedVoices().time(request)->words.at(1);
  EXPECT_NEAR(to_seconds(guessed.end - guessed.start), 1.3, 0.2);
}

TEST(CryingVoice, IsSlowerAndLessSteadyThanASadOne) {
  const auto wobble_and_length = [](const char* emotion) {
    const Utterance said =
        uttered({.text = "I only wanted you near me.", .voice = "slt", .emotions = {{0, emotion}}});
    const std::vector<float> hertz = track_pitch(said.sound).hertz;
    std::vector<float> steps;
    for (std::size_t i = 1; i < hertz.size(); ++i) {
      if (hertz[i] > 0 && hertz[i - 1] > 0) steps.push_back(std::abs(std::log2(hertz[i] / hertz[i - 1])));
    }
    std::ranges::sort(steps);
    return std::pair(steps.at(steps.size() / 2), said.timing.length);
  };
  const auto crying = wobble_and_length("crying"), sad = wobble_and_length("sad");
  EXPECT_GT(crying.first, 2 * sad.first);
  EXPECT_GT(crying.second, sad.second);
}

}  // namespace
}  // namespace troupe
