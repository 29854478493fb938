#include "runtime/speech/laughter.h"

#include <algorithm>
#include <cmath>

#include "runtime/base/curves.h"
#include "runtime/base/random.h"
#include "runtime/speech/pitch_tracking.h"
#include "runtime/speech/vocal_tract.h"

namespace troupe {
namespace {

/// No expression can have this name, as it is not that of a file.
constexpr std::string_view laugh_name = "<laugh/>";

/// A laugh is a run of short, breathy notes that start high and loud and fall away, and then a breath in.
struct LaughModel {
  Time rest = std::chrono::milliseconds(60);  ///< Of silence, before the next word.
  float voice_starts = 0.35F;  ///< These three are shares of a note. A longer voice is heard as a word.
  float voice_peaks = 0.45F;
  float voice_ends = 0.64F;
  float first_pitch = 13;  ///< Semitones over the speaker's usual.
  float last_pitch = 5;
  float note_arch = 14;  ///< Semitones lost, for each square of a note's length from where its voice peaks.
  float pitch_play = 1.2F;
  float highest_hertz = 520;
  float usual_hertz = 160;    ///< For a voice in which no pitch is found.
  float jitter = 0.016F;      ///< Of the length of each period.
  float first_level = 0.75F;  ///< Levels are shares of the amplitude of the spoken vowel.
  float last_level = 0.32F;
  float breath_in = 0.05F;
  float hum =
      0.45F;  ///< These three are shares of a note's level. Slack vocal folds have a strong fundamental.
  float breath_out = 0.17F;  ///< It never stops between the notes, or each would begin like a P.
  float puff = 0.075F;       ///< The further breath of each note.
};

constexpr LaughModel laugh_model;

float usual_hertz_of(const Sound& sound) {
  std::vector<float> hertz = track_pitch(sound).hertz;
  std::erase(hertz, 0.0F);
  if (hertz.empty()) return laugh_model.usual_hertz;
  std::ranges::nth_element(hertz, hertz.begin() + std::ssize(hertz) / 2);
  return hertz[hertz.size() / 2];
}

/// Where a sample lies in a laugh.
struct LaughMoment {
  LaughMoment(std::size_t sample, int rate)
      : notes(static_cast<float>(sample) / static_cast<float>(rate) / short_seconds(laugh_rhythm.note)),
        note(static_cast<int>(notes)),
        within(notes - static_cast<float>(note)),
        spent(std::min(notes / static_cast<float>(laugh_rhythm.notes - 1), 1.0F)) {}

  float notes;  ///< How many have passed.
  int note;
  float within;  ///< From 0 to 1 through the note.
  float spent;   ///< From 0 at the first note to 1 at the last.
};

float laugh_hertz(const LaughMoment& moment, float usual_hertz, const RandomStream& random) {
  const float first_hertz =
      std::min(usual_hertz * std::exp2(laugh_model.first_pitch / 12), laugh_model.highest_hertz);
  const float off_peak = moment.within - laugh_model.voice_peaks;
  const float semitones = (laugh_model.last_pitch - laugh_model.first_pitch) * moment.spent +
                          laugh_model.pitch_play * (2 * random.uniform(-1 - moment.note) - 1) -
                          laugh_model.note_arch * off_peak * off_peak;
  return first_hertz * std::exp2(semitones / 12);
}

/// The voice of a laugh, as if it never stopped between the notes.
std::vector<float> laugh_voice(const VocalTract& tract, std::size_t length, int rate, float usual_hertz,
                               const RandomStream& random) {
  std::vector<float> pulses(length + 1);
  std::vector<float> hum(length);
  for (double place = 0; place < static_cast<double>(length);) {
    const auto sample = static_cast<std::size_t>(place);
    const auto late = static_cast<float>(place - static_cast<double>(sample));
    pulses[sample] += 1 - late;
    pulses[sample + 1] += late;
    const float jitter = laugh_model.jitter * (2 * random.uniform(static_cast<std::int64_t>(sample)) - 1);
    const float period =
        static_cast<float>(rate) / laugh_hertz({sample, rate}, usual_hertz, random) * (1 + jitter);
    place += period;
    for (std::size_t i = sample; i < std::min(static_cast<std::size_t>(place), length); ++i)
      hum[i] =
          std::numbers::sqrt2_v<float> * std::sin(2 * pi * (static_cast<float>(i - sample) - late) / period);
  }
  std::vector<float> voice = tract.voiced(std::move(pulses));
  for (std::size_t i = 0; i < length; ++i) voice[i] += laugh_model.hum * tract.level() * hum[i];
  return voice;
}

void sound_laugh(const VocalTract& tract, int rate, float usual_hertz, std::uint64_t seed,
                 std::span<float> samples) {
  const RandomStream air(seed, "", "breath");
  std::vector<float> noise(samples.size());
  for (std::size_t i = 0; i < noise.size(); ++i) noise[i] = 2 * air.uniform(static_cast<std::int64_t>(i)) - 1;
  const std::vector<float> breath = tract.whispered(std::move(noise));
  const std::vector<float> voice =
      laugh_voice(tract, samples.size(), rate, usual_hertz, RandomStream(seed, "", "notes"));
  const auto notes = static_cast<float>(laugh_rhythm.notes);
  const float whole = LaughMoment(samples.size(), rate).notes;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const LaughMoment moment(i, rate);
    if (moment.notes > notes) {
      samples[i] = laugh_model.breath_in * bump((moment.notes - notes) / (whole - notes)) * breath[i];
      continue;
    }
    const float voicing = ease_between(laugh_model.voice_starts, laugh_model.voice_peaks, moment.within) *
                          ease_between(laugh_model.voice_ends, laugh_model.voice_peaks, moment.within);
    const float blowing = laugh_model.puff * bump(moment.within) +
                          laugh_model.breath_out * ease_between(0, laugh_model.voice_starts, moment.notes) *
                              ease_between(notes, notes - laugh_model.voice_peaks, moment.notes);
    samples[i] = std::lerp(laugh_model.first_level, laugh_model.last_level, moment.spent) *
                 (voicing * voice[i] + blowing * breath[i]);
  }
}

/// The mouth stays open, and drops further with each note.
void shape_laugh(const TimedWord& laugh, std::vector<TimedViseme>& visemes) {
  std::vector<TimedViseme> shapes;
  for (int note = 0; note < laugh_rhythm.notes; ++note) {
    const Time start = laugh.start + note * laugh_rhythm.note;
    const Time opens = start + laugh_rhythm.note / 4;
    const Time closes = opens + laugh_rhythm.note / 2;
    shapes.push_back({Viseme::ih, shapes.empty() ? start : shapes.back().end, opens});
    shapes.push_back({note < 2 ? Viseme::aa : Viseme::e, opens, closes});
  }
  shapes.push_back({Viseme::ih, shapes.back().end, laugh.end});
  for (TimedViseme timed : visemes) {
    if (timed.start < laugh.start) timed.end = std::min(timed.end, laugh.start);
    if (timed.start < laugh.start || timed.start >= laugh.end) shapes.push_back(timed);
  }
  std::ranges::stable_sort(shapes, {}, &TimedViseme::start);
  visemes = std::move(shapes);
}

}  // namespace

void mark_laugh(std::size_t offset, SpeechRequest& request) {
  request.emotions.insert(std::ranges::upper_bound(request.emotions, offset, {}, &SpokenEmotion::offset),
                          {offset, std::string(laugh_name)});
}

bool is_laugh(const SpokenEmotion& emotion) { return emotion.name == laugh_name; }

bool is_laughed(const SpeechRequest& request, const TextRange& word) {
  const auto from = [&](std::size_t offset) {
    return std::ranges::lower_bound(request.emotions, offset, {}, &SpokenEmotion::offset);
  };
  return std::any_of(from(word.offset), from(word.end()), is_laugh);
}

Utterance with_laughs(Utterance utterance, const SpeechRequest& request) {
  if (std::ranges::none_of(request.emotions, is_laugh)) return utterance;
  Sound& sound = utterance.sound;
  const float usual_hertz = sound.samples.empty() ? 0 : usual_hertz_of(sound);
  const auto samples_of = [&](const TimedWord& word) {
    const auto at = [&](Time time) {
      return std::min(static_cast<std::size_t>(to_seconds(time) * sound.rate), sound.samples.size());
    };
    return std::span(sound.samples).subspan(at(word.start), at(word.end) - at(word.start));
  };
  for (TimedWord& word : utterance.timing.words) {
    if (!is_laughed(request, {word.offset, word.length})) continue;
    const TimedWord syllable = word;
    word.end += laugh_rhythm.pause_after - laugh_model.rest;
    word.accent = 0.0F;
    shape_laugh(word, utterance.timing.visemes);
    if (sound.samples.empty()) continue;
    sound_laugh(VocalTract(samples_of(syllable), sound.rate), sound.rate, usual_hertz,
                request.text.size() + word.offset, samples_of(word));
  }
  return utterance;
}

}  // namespace troupe
