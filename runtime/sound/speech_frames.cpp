#include "runtime/sound/speech_frames.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/sound/audibility.h"
#include "runtime/sound/mel_spectra.h"

namespace troupe {
namespace {

constexpr Eigen::Index cepstrum_size = SpeechVector::RowsAtCompileTime / 2;
using Cepstrum = Eigen::Matrix<float, cepstrum_size, 1>;

struct FrameModel {
  static constexpr float least_floor = 3e-3F;  ///< Of a band's mean power; what is fainter is not compared.
  static constexpr float slope_weight = 0.8F;
  /// The finer the detail of a spectrum, the more it tells of the speaker and the less of the phone.
  static constexpr float detail_discount = 0.4F;
};

/// Spectra, with the mean of the speech and that of the background.
struct HeardSpectra {
  explicit HeardSpectra(std::vector<MelSpectrum> all) : spectra(std::move(all)) {
    for (const MelSpectrum& spectrum : spectra) loudness.push_back(spectrum.sum());
    loudness = loudness_of_frames(std::move(loudness));
    float loud = 0;
    float quiet = 0;
    for (std::size_t i = 0; i < spectra.size(); ++i) {
      speech += spectra[i] * loudness[i];
      loud += loudness[i];
      if (loudness[i] > 0) continue;
      noise += spectra[i];
      ++quiet;
    }
    speech /= std::max(loud, 1.0F);
    // A band that a low sample rate has left empty is all background.
    const float empty = speech.maxCoeff() * 1e-5F + 1e-12F;
    speech += empty;
    noise = noise / std::max(quiet, 1.0F) + empty;
  }

  std::vector<MelSpectrum> spectra;
  std::vector<float> loudness;
  MelSpectrum speech = MelSpectrum::Zero();
  MelSpectrum noise = MelSpectrum::Zero();
};

/// `floor` is a share of the speech's mean power in each band.
std::vector<Cepstrum> cepstra_of(const HeardSpectra& heard, const MelSpectrum& floor) {
  constexpr Eigen::Index bands = MelSpectrum::RowsAtCompileTime;
  Eigen::Matrix<float, cepstrum_size, bands> cosines;
  for (Eigen::Index row = 0; row < cepstrum_size; ++row) {
    for (Eigen::Index band = 0; band < bands; ++band) {
      cosines(row, band) = static_cast<float>(
          std::cos(std::numbers::pi * static_cast<double>(row * (2 * band + 1)) / (2 * bands)));
    }
  }
  std::vector<Cepstrum> cepstra;
  cepstra.reserve(heard.spectra.size());
  for (const MelSpectrum& spectrum : heard.spectra)
    cepstra.emplace_back(cosines.lazyProduct((spectrum / heard.speech + floor).log().matrix().eval()));
  return cepstra;
}

SpeechFrames frames_of_spectra(const HeardSpectra& heard, const MelSpectrum& floor) {
  const std::vector<Cepstrum> cepstra = cepstra_of(heard, floor);
  SpeechFrames frames(cepstra.size());
  SpeechVector mean = SpeechVector::Zero();
  SpeechVector variance = SpeechVector::Zero();
  float weight = 1e-6F;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    Cepstrum slope = Cepstrum::Zero();
    for (const std::size_t reach : {1U, 2U})
      slope += cepstra[std::min(i + reach, frames.size() - 1)] - cepstra[i - std::min(i, reach)];
    frames[i].sound << cepstra[i], slope;
    frames[i].loudness = heard.loudness[i];
    mean += frames[i].sound * frames[i].loudness;
    weight += frames[i].loudness;
  }
  mean /= weight;
  for (const SpeechFrame& frame : frames) variance += (frame.sound - mean).cwiseAbs2() * frame.loudness;
  SpeechVector scale = (variance.array() / weight + 1e-3F).sqrt().inverse();
  for (Eigen::Index i = 0; i < scale.size(); ++i) {
    scale[i] *= (i < cepstrum_size ? 1 : FrameModel::slope_weight) /
                (1 + FrameModel::detail_discount * static_cast<float>(i % cepstrum_size));
  }
  for (SpeechFrame& frame : frames) frame.sound = (frame.sound - mean).cwiseProduct(scale).normalized();
  return frames;
}

}  // namespace

Result<ComparableFrames> frames_of_sounds(const Sound& recording, const Sound& model) {
  Result<std::vector<MelSpectrum>> recorded = mel_spectra(recording);
  if (!recorded) return recorded.error();
  Result<std::vector<MelSpectrum>> modelled = mel_spectra(model);
  if (!modelled) return modelled.error();
  const HeardSpectra heard(std::move(*recorded));
  const MelSpectrum floor = (heard.noise / heard.speech).max(FrameModel::least_floor);
  return ComparableFrames{frames_of_spectra(heard, floor),
                          frames_of_spectra(HeardSpectra(std::move(*modelled)), floor)};
}

SpeechFrames frames_of_visemes(const std::vector<TimedViseme>& visemes, Time length) {
  SpeechFrames frames(speech_frame_at(length));
  for (const TimedViseme& timed : visemes) {
    // Two vowels, or two consonants, are half alike.
    SpeechFrame frame{.loudness = 1};
    frame.sound[static_cast<Eigen::Index>(timed.viseme)] = 1;
    frame.sound[Eigen::Index{viseme_count} + (timed.viseme >= Viseme::aa ? 1 : 0)] = 1;
    frame.sound.normalize();
    for (std::size_t i = speech_frame_at(timed.start);
         i < std::min(speech_frame_at(timed.end), frames.size()); ++i)
      frames[i] = frame;
  }
  return frames;
}

}  // namespace troupe
