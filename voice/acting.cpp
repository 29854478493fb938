#include "voice/acting.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/base/curves.h"
#include "runtime/base/random.h"
#include "runtime/speech/psola.h"
#include "runtime/speech/timbre.h"
#include "voice/engines.h"

namespace troupe {
namespace {

struct MelodyModel {
  static constexpr float least_hertz =
      55;                               ///< A model's track passes through lower values as the voice starts.
  static constexpr float farthest = 7;  ///< Semitones from the middle. Beyond, a track is creak or an error.
  static constexpr float most_added =
      2.5F;  ///< Semitones, by a wider range. A lively voice would shriek with more.
  static constexpr double glide_seconds = 0.05;  ///< To either side of a change.
  static constexpr double tremor_hertz = 6;
  static constexpr double cracks_each_second = 4.5;  ///< Of an unsteady voice.
  static constexpr float crack = 1.8F;               ///< Semitones, at most.
  static constexpr double ending_seconds = 0.36;     ///< Over which a question turns upward.
  static constexpr float rising_share = 0.8F;
  static constexpr float least_lift = 3;   ///< Semitones, of the end of any question.
  static constexpr float headroom = 0.8F;  ///< Grains that come closer together may add up.
};

float semitones_of(float hertz) { return 12 * std::log2(hertz); }

float median_of_voiced(std::span<const float> hertz) {
  std::vector<float> voiced;
  std::ranges::copy_if(hertz, std::back_inserter(voiced),
                       [](float each) { return each >= MelodyModel::least_hertz; });
  if (voiced.empty()) return 0;
  std::ranges::nth_element(voiced, voiced.begin() + std::ssize(voiced) / 2);
  return voiced[voiced.size() / 2];
}

/// Each frame's token. A silence belongs to the word after it.
std::vector<const PromptToken*> tokens_of_frames(const PitchTrack& pitch, std::span<const EnginePhone> phones,
                                                 std::span<const PromptToken> tokens) {
  std::vector<const PromptToken*> owners;
  for (std::size_t frame = 0; frame < pitch.hertz.size(); ++frame) {
    while (phones.size() > 1 && phones.front().end <= frame * pitch.hop + pitch.hop / 2)
      phones = phones.subspan(1);
    owners.push_back(&tokens[std::min<std::size_t>(phones.front().token, tokens.size() - 1)]);
  }
  return owners;
}

Prosody blended_around(std::span<const PromptToken* const> owners, std::size_t frame, std::size_t reach) {
  const std::size_t first = frame - std::min(frame, reach);
  const std::span near = owners.subspan(first, std::min(frame + reach + 1, owners.size()) - first);
  Prosody blend;
  for (const PromptToken* token : near)
    blend = blend.with(token->prosody, 1 / static_cast<float>(near.size()));
  return blend;
}

/// Turns the last of the voice before frame `end` toward `goal`, which is in semitones. It gets there before
/// the voice fades.
void raise_ending(std::span<float> hertz, std::size_t end, std::size_t frames, float goal) {
  for (std::size_t least = end - std::min(end, 2 * frames);
       end > least && hertz[end - 1] < MelodyModel::least_hertz;)
    --end;
  const std::size_t first = end - std::min(end, frames);
  for (std::size_t frame = first; frame < std::min(end + frames / 4, hertz.size()); ++frame) {
    if (hertz[frame] < MelodyModel::least_hertz) continue;
    const float share = ease(std::min(
        static_cast<float>(frame + 1 - first) / static_cast<float>(end - first) / MelodyModel::rising_share,
        1.0F));
    hertz[frame] *=
        std::exp2(share * std::max(goal - semitones_of(hertz[frame]), MelodyModel::least_lift) / 12);
  }
}

bool is_plain_melody(const PromptToken& token) {
  return token.prosody.pitch == 0 && token.prosody.range == 1 && token.prosody.tremor == 0 &&
         token.boundary != Boundary::question;
}

/// Moves the phones to their new times, and gives the way there.
std::vector<WarpPoint> pace_phones(std::span<EnginePhone> phones, std::span<const PromptToken> tokens,
                                   std::int64_t length, Paced paced) {
  std::vector<WarpPoint> warp(1);
  double place = 0;
  const auto advance = [&](std::uint32_t& sample, double stretch) {
    place += static_cast<double>(sample - warp.back().from) * (paced == Paced::yes ? 1 : stretch);
    warp.push_back({sample, std::llround(place)});
    sample = static_cast<std::uint32_t>(warp.back().to);
  };
  double gap_stretch = 1;
  for (EnginePhone& phone : phones) {
    const PromptToken& token = tokens[std::min<std::size_t>(phone.token, tokens.size() - 1)];
    advance(phone.start, gap_stretch);
    advance(phone.end, stretch_of(token));
    gap_stretch = token.boundary != Boundary::none ? pause_stretch_of(token) : stretch_of(token);
  }
  const std::int64_t rest = std::max<std::int64_t>(length - warp.back().from, 1);
  warp.push_back({warp.back().from + rest, warp.back().to + rest});
  return warp;
}

}  // namespace

PitchTrack intone(const PitchTrack& own, std::uint32_t rate, std::span<const EnginePhone> phones,
                  std::span<const PromptToken> tokens, float semitones) {
  const float median = median_of_voiced(own.hertz);
  if (median == 0 || phones.empty()) return own;
  const float middle = semitones_of(median);
  const double frame_seconds = static_cast<double>(own.hop) / rate;
  const std::vector<const PromptToken*> owners = tokens_of_frames(own, phones, tokens);
  PitchTrack wanted = own;
  const RandomStream cracks(0, "", "cracks");
  for (std::size_t frame = 0; frame < own.hertz.size(); ++frame) {
    const Prosody prosody =
        blended_around(owners, frame, static_cast<std::size_t>(MelodyModel::glide_seconds / frame_seconds));
    const float departure = std::clamp(semitones_of(std::max(own.hertz[frame], 1.0F)) - middle,
                                       -MelodyModel::farthest, MelodyModel::farthest);
    const float widening = std::copysign(1.0F, departure) *
                           std::min((prosody.range - 1) * std::abs(departure), MelodyModel::most_added);
    const auto shiver = static_cast<float>(std::sin(2 * std::numbers::pi * MelodyModel::tremor_hertz *
                                                    frame_seconds * static_cast<double>(frame)));
    const float crack =
        MelodyModel::crack * unsteadiness_of(prosody) *
        cracks.wander(MelodyModel::cracks_each_second * frame_seconds * static_cast<double>(frame));
    wanted.hertz[frame] *=
        std::exp2((semitones + prosody.pitch + widening + prosody.tremor * shiver + crack) / 12);
  }
  for (std::size_t i = 0; i < phones.size(); ++i) {
    // An engine may report several words as the first of them.
    const std::size_t next = i + 1 < phones.size() ? phones[i + 1].token : phones[i].token + 1;
    if (next == phones[i].token) continue;
    const PromptToken& token = tokens[std::min(next, tokens.size()) - 1];
    if (token.boundary != Boundary::question) continue;
    std::size_t last = i;
    while (last > 0 && phones[last - 1].token == phones[i].token && !is_sonorant(phones[last])) --last;
    raise_ending(
        wanted.hertz, std::min(phones[last].end / own.hop + 1, own.hertz.size()),
        std::max<std::size_t>(static_cast<std::size_t>(MelodyModel::ending_seconds / frame_seconds), 1),
        middle + semitones + token.prosody.pitch + token.final_pitch);
  }
  return wanted;
}

bool is_sonorant(const EnginePhone& phone) {
  const std::vector<Viseme> shapes = visemes_of_phone(phone.name, PhoneSet::ipa);
  return phone.name == "m" || phone.name == "ŋ" || (!shapes.empty() && shapes.front() >= Viseme::nn);
}

void note_pitches(const PitchTrack& pitch, std::span<EnginePhone> phones) {
  for (EnginePhone& phone : phones) {
    const std::size_t first = std::min(phone.start / pitch.hop, pitch.hertz.size());
    const std::size_t end = std::min(phone.end / pitch.hop, pitch.hertz.size());
    // The track is least sure at the edges of consonants.
    if (is_sonorant(phone))
      phone.hertz = median_of_voiced(std::span(pitch.hertz).subspan(first, end - first));
  }
}

Synthesis acted(Synthesis plain, std::span<const PromptToken> tokens, Paced paced, float semitones) {
  Sound sound{static_cast<int>(plain.rate)};
  for (const std::int16_t sample : plain.samples)
    sound.samples.push_back(MelodyModel::headroom * static_cast<float>(sample) / 32768);
  const PitchTrack own = track_pitch(sound);
  const PitchTrack wanted = intone(own, plain.rate, plain.phones, tokens, semitones);
  note_pitches(wanted, plain.phones);
  const auto is_plain_pace = [](const PromptToken& token) {
    return token.prosody.pace == 1 && token.prosody.pauses == 1;
  };
  if (semitones == 0 && std::ranges::all_of(tokens, is_plain_melody) &&
      (paced == Paced::yes || std::ranges::all_of(tokens, is_plain_pace)))
    return plain;
  const std::vector<WarpPoint> warp = pace_phones(plain.phones, tokens, std::ssize(sound.samples), paced);
  plain.samples.clear();
  append_samples(resynthesise(sound, own, wanted, warp).samples, plain);
  return plain;
}

}  // namespace troupe
