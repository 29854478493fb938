#include "runtime/speech/psola.h"

#include <gmock/gmock.h>
#include <cmath>
#include <complex>
#include <numbers>

#include "runtime/speech/refitting.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

/// A second of pulses, each ringing at 700 Hz as a vowel's first formant does.
Sound vowel_at(double hertz) {
  Sound sound{16'000};
  for (int i = 0; i < sound.rate; ++i) {
    const double since_pulse = std::fmod(static_cast<double>(i) / sound.rate, 1 / hertz);
    sound.samples.push_back(static_cast<float>(std::exp(-500 * since_pulse) *
                                               std::sin(2 * std::numbers::pi * 700 * since_pulse)));
  }
  return sound;
}

double strength_at(const Sound& sound, double hertz) {
  std::complex<double> sum;
  for (std::size_t i = 0; i < sound.samples.size(); ++i)
    sum += static_cast<double>(sound.samples[i]) *
           std::polar(1.0, 2 * std::numbers::pi * hertz * static_cast<double>(i) / sound.rate);
  return std::abs(sum) / static_cast<double>(sound.samples.size());
}

TEST(PitchTracking, FindsThePulseRateAndNothingInSilence) {
  for (const double hertz : {70.0, 110.0, 200.0, 340.0}) {
    Sound sound = vowel_at(hertz);
    sound.samples.resize(24'000);
    const PitchTrack track = track_pitch(sound);
    for (const std::size_t sample : {2000U, 8000U, 14'000U}) EXPECT_NEAR(track.at(sample), hertz, hertz / 50);
    EXPECT_EQ(track.at(20'000), 0);
  }
  EXPECT_TRUE(track_pitch({16'000}).hertz.empty());
}

TEST(Psola, ChangesNothingWhenAskedForNothing) {
  const Sound sound = vowel_at(125);
  const PitchTrack pitch = track_pitch(sound);
  const Sound same = resynthesise(sound, pitch, pitch, std::vector<WarpPoint>{{0, 0}, {16'000, 16'000}});
  EXPECT_THAT(same.samples, ::testing::Pointwise(::testing::FloatNear(1e-5F), sound.samples));
}

TEST(Psola, MovesTheHarmonicsAndTheLengthButNotTheFormant) {
  const Sound sound = vowel_at(100);
  const PitchTrack own = track_pitch(sound);
  PitchTrack wanted = own;
  for (float& hertz : wanted.hertz) hertz *= 1.25F;
  const Sound changed = resynthesise(sound, own, wanted, std::vector<WarpPoint>{{0, 0}, {16'000, 24'000}});
  ASSERT_EQ(changed.samples.size(), 24'000U);
  // Of the harmonics of 125 Hz, the sixth is nearest to the formant. Playing it faster would favour the
  // seventh.
  EXPECT_GT(strength_at(changed, 750), 20 * strength_at(changed, 700));
  EXPECT_GT(strength_at(changed, 750), 1.5 * strength_at(changed, 875));
}

TEST(Refitting, PutsAWordWhereAnEarlierTimingHadIt) {
  Sound sound = vowel_at(100);
  std::fill(sound.samples.begin() + 6400, sound.samples.begin() + 9600, 0.0F);
  const Utterance own{{1s, {}, {{0, 2, 0s, 400ms}, {3, 2, 600ms, 1s}}}, sound};
  EXPECT_TRUE(sound_in_step(own, own.timing).samples == sound.samples);
  const PitchTrack moved =
      track_pitch(sound_in_step(own, {1500ms, {}, {{0, 2, 0s, 800ms}, {3, 2, 1200ms, 1500ms}}}));
  EXPECT_NEAR(moved.at(12'000), 100, 2);
  EXPECT_EQ(moved.at(16'000), 0);
  EXPECT_NEAR(moved.at(21'000), 100, 2);
}

}  // namespace
}  // namespace troupe
