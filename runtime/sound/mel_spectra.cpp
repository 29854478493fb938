#include "runtime/sound/mel_spectra.h"

#include <cmath>
#include <complex>
#include <numbers>
#include <unsupported/Eigen/FFT>

#include "runtime/sound/resampling.h"

namespace troupe {
namespace {

struct SpectrumModel {
  static constexpr int rate = 16'000;
  static constexpr std::ptrdiff_t hop = 160;  ///< Samples.
  static constexpr std::ptrdiff_t window = 400;
  static constexpr std::ptrdiff_t transform = 512;
  static constexpr double lowest_hertz = 100;
  static constexpr double highest_hertz = 7'000;
  static constexpr float emphasis = 0.9F;  ///< Of the sample before, taken away to lift the treble.
};

double mel_of(double hertz) { return std::log(1 + hertz / 700); }

/// A triangle for each band, over the bins of the transform.
Eigen::MatrixXf mel_filters() {
  constexpr Eigen::Index bands = MelSpectrum::RowsAtCompileTime;
  const double lowest = mel_of(SpectrumModel::lowest_hertz);
  const double step = (mel_of(SpectrumModel::highest_hertz) - lowest) / (bands + 1);
  Eigen::MatrixXf filters(bands, SpectrumModel::transform / 2);
  for (Eigen::Index bin = 0; bin < filters.cols(); ++bin) {
    const double hertz = static_cast<double>(bin) * SpectrumModel::rate / SpectrumModel::transform;
    for (Eigen::Index band = 0; band < bands; ++band) {
      const double away = std::abs((mel_of(hertz) - lowest) / step - static_cast<double>(band + 1));
      filters(band, bin) = static_cast<float>(std::max(0.0, 1 - away));
    }
  }
  return filters;
}

}  // namespace

Result<std::vector<MelSpectrum>> mel_spectra(const Sound& sound) {
  const Result<std::vector<float>> samples = resampled(sound, SpectrumModel::rate);
  if (!samples) return samples.error();
  const Eigen::MatrixXf filters = mel_filters();
  std::vector<float> window(SpectrumModel::window);
  for (std::size_t i = 0; i < window.size(); ++i) {
    const double sine = std::sin(std::numbers::pi * (static_cast<double>(i) + 0.5) / SpectrumModel::window);
    window[i] = static_cast<float>(sine * sine);
  }
  Eigen::FFT<float> fourier;
  std::vector<float> block(SpectrumModel::transform);
  std::vector<std::complex<float>> bins(block.size());
  std::vector<MelSpectrum> spectra(samples->size() / SpectrumModel::hop);
  std::ptrdiff_t first = (SpectrumModel::hop - SpectrumModel::window) / 2;
  for (MelSpectrum& spectrum : spectra) {
    for (std::size_t i = 0; i < window.size(); ++i) {
      const auto at = static_cast<std::size_t>(
          std::clamp<std::ptrdiff_t>(first + static_cast<std::ptrdiff_t>(i), 1, std::ssize(*samples) - 1));
      block[i] = window[i] * ((*samples)[at] - SpectrumModel::emphasis * (*samples)[at - 1]);
    }
    fourier.fwd(bins.data(), block.data(), SpectrumModel::transform);
    spectrum.setZero();
    for (Eigen::Index bin = 0; bin < filters.cols(); ++bin) {
      const std::complex<float> value = bins[static_cast<std::size_t>(bin)];
      spectrum += filters.col(bin).array() * (value.real() * value.real() + value.imag() * value.imag());
    }
    first += SpectrumModel::hop;
  }
  return spectra;
}

}  // namespace troupe
