#include "runtime/sound/foley.h"

#include <numbers>

#include "runtime/base/enum_array.h"
#include "runtime/base/random.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

/// A burst of noise through a resonance.
struct Knock {
  double delay;  ///< Seconds, as is the next.
  double dying;  ///< In which it falls to a third.
  double hertz;
  double width;  ///< Of the resonance, in hertz.
  float peak;
};

// A heel with its thud and then the sole; a handle and its bolt; a leaf against its frame, and the bolt.
constexpr EnumArray<Noise, std::array<Knock, 3>, 3> knocks = {{{
    {{{0, 0.018, 110, 90, 0.035F}, {0, 0.006, 1300, 1400, 0.016F}, {0.07, 0.016, 700, 1100, 0.008F}}},
    {{{0, 0.004, 2400, 700, 0.04F}, {0.08, 0.005, 1700, 500, 0.05F}, {0.08, 0.015, 260, 160, 0.025F}}},
    {{{0, 0.035, 85, 50, 0.11F}, {0, 0.014, 420, 350, 0.06F}, {0.035, 0.005, 2000, 600, 0.05F}}},
}}};

}  // namespace

Sound make_noise(Noise noise, std::uint64_t take, float strength) {
  const RandomStream random(take, "", "foley");
  Sound sound{soundtrack_rate, std::vector<float>(static_cast<std::size_t>(sample_at(longest_noise)))};
  std::int64_t draws = 0;
  for (const Knock& knock : knocks[noise]) {
    const double hertz = knock.hertz * (0.85 + 0.3 * random.uniform(draws++));
    const double radius = std::exp(-std::numbers::pi * knock.width / soundtrack_rate);
    const double feedback = 2 * radius * std::cos(2 * std::numbers::pi * hertz / soundtrack_rate);
    const double kept = std::exp(-1 / (knock.dying * soundtrack_rate));
    std::vector<double> ringing(sound.samples.size());
    double burst = 1;
    double peak = 0;
    for (auto i = static_cast<std::size_t>(knock.delay * soundtrack_rate) + 2; i < ringing.size(); ++i) {
      burst *= kept;
      ringing[i] = (burst > 1e-4 ? burst * (random.uniform(draws++) - 0.5) : 0) + feedback * ringing[i - 1] -
                   radius * radius * ringing[i - 2];
      peak = std::max(peak, std::abs(ringing[i]));
    }
    const double gain = strength * knock.peak * (0.75 + 0.5 * random.uniform(draws++)) / peak;
    for (std::size_t i = 0; i < ringing.size(); ++i)
      sound.samples[i] += static_cast<float>(gain * ringing[i]);
  }
  return sound;
}

}  // namespace troupe
