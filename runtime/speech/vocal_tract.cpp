#include "runtime/speech/vocal_tract.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe {
namespace {

struct TractModel {
  double vowel_seconds = 0.05;
  double blur_hertz = 70;  ///< Keeps the resonances from clinging to the harmonics of a high voice.
  float voice_bass = 0.95F;
  float whisper_bass = 0.55F;
  float drift_following = 0.03F;  ///< For each sample. It takes out what is below about 100 Hz.
};

constexpr TractModel tract_model;

float root_mean_square(std::span<const float> samples) {
  const double energy = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
  return samples.empty() ? 0 : static_cast<float>(std::sqrt(energy / static_cast<double>(samples.size())));
}

std::span<const float> loudest_part(std::span<const float> speech, std::size_t length) {
  std::span<const float> loudest = speech.first(std::min(length, speech.size()));
  for (std::size_t start = 0; start + length <= speech.size(); start += length / 8 + 1) {
    if (root_mean_square(speech.subspan(start, length)) > root_mean_square(loudest))
      loudest = speech.subspan(start, length);
  }
  return loudest;
}

/// Of the vowel without its bass, under a Hann window.
std::vector<double> autocorrelation_of(std::span<const float> vowel, std::size_t lags, int rate) {
  std::vector<double> shaped(vowel.size());
  for (std::size_t i = 1; i < vowel.size(); ++i) {
    const double window =
        std::sin(std::numbers::pi * static_cast<double>(i) / static_cast<double>(vowel.size()));
    shaped[i] = window * window * (vowel[i] - tract_model.voice_bass * vowel[i - 1]);
  }
  std::vector<double> correlation(lags + 1);
  for (std::size_t lag = 0; lag <= lags; ++lag) {
    for (std::size_t i = lag; i < shaped.size(); ++i) correlation[lag] += shaped[i] * shaped[i - lag];
    const double blur = 2 * std::numbers::pi * tract_model.blur_hertz * static_cast<double>(lag) / rate;
    correlation[lag] *= std::exp(-blur * blur / 2);
  }
  // A trace of noise keeps the filter stable.
  correlation[0] *= 1.0001;
  return correlation;
}

}  // namespace

VocalTract::VocalTract(std::span<const float> speech, int rate) {
  const std::span<const float> vowel =
      loudest_part(speech, static_cast<std::size_t>(tract_model.vowel_seconds * rate));
  level_ = root_mean_square(vowel);
  // A throat has about one resonance to each kilohertz, and each takes two terms.
  const std::size_t order = static_cast<std::size_t>(rate) / 1000 + 2;
  const std::vector<double> correlation = autocorrelation_of(vowel, order, rate);
  // Levinson and Durbin's recursion.
  for (double error = correlation[0]; predictor_.size() < order && error > 0;) {
    const std::vector<double> shorter = predictor_;
    const std::size_t terms = shorter.size();
    double reflection = correlation[terms + 1];
    for (std::size_t i = 0; i < terms; ++i) reflection -= shorter[i] * correlation[terms - i];
    reflection /= error;
    for (std::size_t i = 0; i < terms; ++i) predictor_[i] -= reflection * shorter[terms - 1 - i];
    predictor_.push_back(reflection);
    error *= 1 - reflection * reflection;
  }
}

std::vector<float> VocalTract::voiced(std::vector<float> pulses) const {
  // Pulses all push one way, which a loudspeaker would play as a thump.
  float drift = 0;
  for (float& sample : pulses) {
    sample -= drift;
    drift += tract_model.drift_following * sample;
  }
  return resonated(std::move(pulses), tract_model.voice_bass);
}

std::vector<float> VocalTract::whispered(std::vector<float> noise) const {
  return resonated(std::move(noise), tract_model.whisper_bass);
}

std::vector<float> VocalTract::resonated(std::vector<float> source, float bass) const {
  for (std::size_t i = 0; i < source.size(); ++i) {
    double sample = source[i];
    for (std::size_t back = 0; back < std::min(predictor_.size(), i); ++back)
      sample += predictor_[back] * source[i - 1 - back];
    source[i] = static_cast<float>(sample);
  }
  for (std::size_t i = 1; i < source.size(); ++i) source[i] += bass * source[i - 1];
  const float own = root_mean_square(source);
  for (float& sample : source) sample *= own > 0 ? level_ / own : 0;
  return source;
}

}  // namespace troupe
