#include "runtime/sound/heard_lips.h"

#include <algorithm>

#include "runtime/base/map_to_vector.h"
#include "runtime/sound/audibility.h"
#include "runtime/sound/mel_spectra.h"
#include "runtime/sound/speech_frames.h"

namespace troupe {
namespace {

/// Shares are of the power in a step, in which the treble is lifted.
struct LipHearing {
  static constexpr std::size_t step = 4;       ///< Frames that have one shape.
  static constexpr std::size_t syllable = 15;  ///< Frames to either side in which a vowel is sought.
  static constexpr float faintest = 0.3F;      ///< The loudness of what is still speech.
  static constexpr float closed = 0.01F;       ///< Of the nearest vowel's power, below which the lips meet,
  static constexpr float narrow = 0.12F;       ///< and below which it is a consonant.
  static constexpr float hiss = 0.6F;          ///< The share above 3 kHz.
  static constexpr float open = 0.45F;  ///< The share from 650 to 1,500 Hz, which rises as the jaw drops.
  static constexpr float half_open = 0.15F;
  static constexpr float spread = 0.25F;  ///< The share from 1.5 to 3 kHz, as in a front vowel.
};

Viseme shape_heard(const MelSpectrum& spectrum, float vowel_power) {
  const float power = spectrum.sum();
  if (spectrum.tail<7>().sum() > LipHearing::hiss * power) return Viseme::ss;
  if (power < LipHearing::closed * vowel_power) return Viseme::pp;
  if (power < LipHearing::narrow * vowel_power) return Viseme::dd;
  const float jaw = spectrum.segment<6>(5).sum() / power;
  const bool is_spread = spectrum.segment<6>(11).sum() > LipHearing::spread * power;
  if (jaw > LipHearing::open) return Viseme::aa;
  if (jaw > LipHearing::half_open) return is_spread ? Viseme::e : Viseme::oh;
  return is_spread ? Viseme::ih : Viseme::ou;
}

}  // namespace

Result<std::vector<TimedViseme>> lips_of_sound(const Sound& sound) {
  const Result<std::vector<MelSpectrum>> spectra = mel_spectra(sound);
  if (!spectra) return spectra.error();
  const std::vector<float> powers =
      map_to_vector(*spectra, [](const MelSpectrum& each) { return each.sum(); });
  const std::vector<float> loudness = loudness_of_frames(powers);
  std::vector<TimedViseme> visemes;
  for (std::size_t first = 0; first + LipHearing::step <= powers.size(); first += LipHearing::step) {
    MelSpectrum mean = MelSpectrum::Zero();
    for (const MelSpectrum& each : std::span(*spectra).subspan(first, LipHearing::step))
      mean += each / LipHearing::step;
    if (std::ranges::max(std::span(loudness).subspan(first, LipHearing::step)) < LipHearing::faintest)
      continue;
    const std::size_t from = first - std::min(first, LipHearing::syllable);
    const std::size_t to = std::min(first + LipHearing::step + LipHearing::syllable, powers.size());
    const Viseme shape = shape_heard(mean, std::ranges::max(std::span(powers).subspan(from, to - from)));
    const Time start = speech_frame_length * static_cast<std::int64_t>(first);
    if (visemes.empty() || visemes.back().viseme != shape || visemes.back().end != start)
      visemes.push_back({shape, start});
    visemes.back().end = start + speech_frame_length * std::int64_t{LipHearing::step};
  }
  return visemes;
}

}  // namespace troupe
