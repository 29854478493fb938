#include "runtime/sound/soundtrack.h"

#include <gtest/gtest.h>
#include <algorithm>
#include <numbers>

#include "runtime/sound/sound_file.h"
#include "runtime/speech/synthesiser.h"
#include "tests/support/ffmpeg_tools.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

/// BS.1770: a full-scale 1 kHz sine reads -3.01 LUFS, so -16 LUFS is an amplitude of 10^(-12.99/20).
constexpr float levelled_amplitude = 0.2241F;

Sound tone(int rate, double seconds, double amplitude) {
  Sound sound{.rate = rate};
  for (int i = 0; i < seconds * rate; ++i) {
    sound.samples.push_back(static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * 1000 * i / rate)));
  }
  return sound;
}

PlacedSound placed(const Sound& sound, Time start, Time end) {
  return {start, end, [sound] { return Result<Sound>(sound); }};
}

std::vector<float> samples_of(Soundtrack& track, std::int64_t first, std::size_t count) {
  std::vector<float> samples(count, 9);
  EXPECT_TRUE(track.read(first, samples));
  return samples;
}

float peak_of(std::span<const float> samples) {
  return std::abs(std::ranges::max(samples, {}, [](float s) { return std::abs(s); }));
}

TEST(SampleAt, RoundsUp) {
  EXPECT_EQ(sample_at(0s), 0);
  EXPECT_EQ(sample_at(Time(1)), 1);
  EXPECT_EQ(sample_at(40ms), 1920);
  EXPECT_EQ(sample_at(-Time(1)), 0);
  EXPECT_EQ(sample_at(24h), 4'147'200'000);
}

TEST(Soundtrack, BringsLoudQuietAndBriefSoundsToOneLevel) {
  for (const Sound& sound : {tone(48'000, 2, 1), tone(16'000, 2, 0.01), tone(22'050, 0.05, 0.1)}) {
    Soundtrack track({placed(sound, 0s, 2s)});
    EXPECT_NEAR(peak_of(samples_of(track, 960, 480)), levelled_amplitude, 0.004) << sound.rate;
  }
}

TEST(Soundtrack, LeavesSilenceSilent) {
  Soundtrack track({placed(tone(8000, 1, 0), 0s, 1s), placed({}, 0s, 1s)});
  EXPECT_EQ(peak_of(samples_of(track, -100, 60'000)), 0);
}

TEST(Soundtrack, TheFortiethSoundIsOnItsSample) {
  std::vector<PlacedSound> sounds;
  for (int i = 0; i < 40; ++i) {
    Sound click{16'000, std::vector<float>(12'345)};
    click.samples[1000] = 0.5F;
    sounds.push_back(placed(click, i * 777ms, (i + 1) * 777ms));
  }
  Soundtrack track(sounds);
  const std::vector<float> last = samples_of(track, std::int64_t{39} * 777 * 48, 10'000);
  EXPECT_EQ(std::ranges::max_element(last) - last.begin(), 3000);
}

TEST(Soundtrack, FadesASoundThatIsCut) {
  Soundtrack track({placed(tone(48'000, 2, 0.5), 0s, 1s)});
  EXPECT_NEAR(peak_of(samples_of(track, 47'000, 100)), levelled_amplitude, 0.004);
  EXPECT_LT(peak_of(samples_of(track, 47'952, 48)), 0.025F);
  EXPECT_EQ(peak_of(samples_of(track, 48'000, 1000)), 0);
}

TEST(Soundtrack, ACrowdDoesNotClipHoweverItIsRead) {
  std::vector<PlacedSound> crowd;
  crowd.reserve(12);
  for (int i = 0; i < 12; ++i) crowd.push_back(placed(tone(48'000, 1.2, 0.5), i * 99ms, 3s));
  Soundtrack forward(crowd);
  const std::vector<float> whole = samples_of(forward, 0, 120'000);
  EXPECT_NEAR(peak_of(whole), 0.84, 0.001);
  // A sine of this height moves 0.11 in a sample at most, so more would be a step in the gain.
  for (std::size_t i = 1; i < whole.size(); ++i) ASSERT_LT(std::abs(whole[i] - whole[i - 1]), 0.112F) << i;
  Soundtrack backward(crowd);
  for (std::int64_t first = 110'000; first >= 0; first -= 7001) {
    const std::vector<float> part = samples_of(backward, first, 7001);
    EXPECT_TRUE(std::equal(part.begin(), part.end(), whole.begin() + first)) << first;
  }
}

TEST(Soundtrack, LoadsASoundOnceAndOnlyWhenItIsHeard) {
  int loads = 0;
  Soundtrack track({{1h, 1h + 1s, [] { return Result<Sound>(Error{"gone"}); }}, {0s, 2s, [&] {
                                                                                   ++loads;
                                                                                   return Result<Sound>(
                                                                                       tone(8000, 2, 1));
                                                                                 }}});
  for (std::int64_t first = 0; first < 200'000; first += 1920) samples_of(track, first, 1920);
  EXPECT_EQ(loads, 1);
  std::vector<float> samples(10);
  const Result<> failed = track.read(sample_at(1h), samples);
  ASSERT_FALSE(failed);
  EXPECT_EQ(failed.error().message, "gone");
}

TEST(Soundtrack, EveryVoiceIsAsLoudToAnotherMeter) {
  const testing::ScratchFolder scratch;
  const SynthesisedVoices voices(testing::program_folder() / "troupe-voice", std::nullopt);
  for (const char* voice : {"slt", "rms", "awb", "kal16", "slt+child", "en-gb+woman", "en-gb+man"}) {
    const auto speech =
        voices.speak({.text = "Good morning, may I help you with anything today?", .voice = voice});
    ASSERT_TRUE(speech);
    Soundtrack track({placed(speech->sound, 0s, speech->timing.length)});
    auto file = OutputFile::create(scratch / "speech.wav");
    ASSERT_TRUE(write_wav(track, 0s, speech->timing.length, **file) && (*file)->commit());
    const std::string report = testing::ffmpeg(scratch / "speech.wav", "-v info -af ebur128 -f null - 2>&1");
    EXPECT_NEAR(std::stod(report.substr(report.rfind("I:") + 2)), -16, 1) << voice;
  }
}

}  // namespace
}  // namespace troupe
