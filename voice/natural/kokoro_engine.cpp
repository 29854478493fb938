#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/unicode.h"
#include "voice/acting.h"
#include "voice/engines.h"
#include "voice/espeak_language.h"
#include "voice/natural/kokoro_spelling.h"
#include "voice/natural/model_files.h"
#include "voice/natural/onnx_runtime.h"

namespace troupe {
namespace {

struct KokoroModel {
  static constexpr std::uint64_t file_hash =
      0x0adbed78249ba082;  ///< The tensors below have their names only in this export.
  static constexpr double rate = 24'000;
  static constexpr std::size_t step_samples = 300;  ///< Of its pitch and its energy. A frame is two steps.
  static constexpr std::size_t most_symbols = 510;
  static constexpr std::size_t style_size = 256;  ///< The timbre, and then the prosody.
  static constexpr std::size_t most_phonemes = 160;
  static constexpr double lead_seconds = 0.05;  ///< What is kept of the long silences around a passage.
  static constexpr double tail_seconds = 0.15;
  static constexpr double sentence_pause = 0.2;  ///< Seconds, besides those.
  static constexpr float sounding_energy = 2;    ///< Vowels have about 8, and silence -9.
  static constexpr std::size_t least_onset_steps = 4;
  static constexpr std::size_t most_onset_steps = 11;
  static constexpr double child_playback = 1.16;  ///< Which shortens the vocal tract.
  static constexpr float child_hertz = 275;
  static constexpr float headroom = 0.8F;

  static constexpr std::string_view ids = "input_ids";
  static constexpr std::string_view style = "style";
  static constexpr std::string_view lengths = "/encoder/predictor/ReduceSum_output_0";
  static constexpr std::string_view features = "/encoder/Transpose_output_0";
  static constexpr std::string_view frames = "/encoder/Cast_output_0";
  static constexpr std::string_view pitch = "/encoder/Squeeze_output_0";
  static constexpr std::string_view energy = "/encoder/Squeeze_1_output_0";
  static constexpr std::string_view sound = "waveform";
};

/// The one whose prosody a voice takes: its own speaker, unless that is foreign to the language.
const NamedSpeaker& prosody_speaker_of(const Voice& voice) {
  const NamedSpeaker* chosen = find_speaker(voice.speaker);
  const auto fit = [&, own = chosen](const NamedSpeaker& speaker) {
    return std::tuple(speaker.engine == VoiceEngine::kokoro &&
                          without_region(speaker.language) == without_region(voice.language->tag),
                      speaker.language == voice.language->tag, &speaker == own, speaker.kind == own->kind);
  };
  for (const NamedSpeaker& speaker : named_speakers()) {
    if (fit(speaker) > fit(*chosen)) chosen = &speaker;
  }
  return *chosen;
}

/// Kokoro's frames run one symbol ahead of its sound: a phoneme is heard during the symbol before its own. So
/// the frames of a phrase's last symbol, its punctuation and the space after it hold the end of one phoneme,
/// a silence and the start of the next, which only the energy tells apart. `frames` begins with the opening
/// silence.
std::vector<EnginePhone> kokoro_phones(std::span<const Symbol> symbols, std::span<const std::int64_t> frames,
                                       std::span<const float> energy) {
  std::vector<EnginePhone> phones;
  const auto sounds = [&](std::size_t step) {
    return step < energy.size() && energy[step] > KokoroModel::sounding_energy;
  };
  const auto samples = [](std::size_t step) {
    return static_cast<std::uint32_t>(step * KokoroModel::step_samples);
  };
  const Phoneme* last = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    end += 2 * static_cast<std::size_t>(frames[i]);
    const Symbol& symbol = symbols[i];
    if (symbol.is_pause && i + 1 < symbols.size()) continue;
    const bool follows_pause = i == 0 || symbols[i - 1].is_pause;
    std::size_t start = symbol.is_pause ? end : begin;
    if (follows_pause && !symbol.is_pause) {
      start = std::max(end - std::min(end, KokoroModel::least_onset_steps), begin);
      while (start > begin && end - start < KokoroModel::most_onset_steps && sounds(start - 1)) --start;
    }
    if (!phones.empty() && (follows_pause || symbol.is_pause)) {
      while (begin < start && sounds(begin)) ++begin;
      phones.back().end = samples(begin);
    }
    if (symbol.is_pause) break;
    if (symbol.phoneme != std::exchange(last, symbol.phoneme))
      phones.push_back({symbol.phoneme->ipa, symbol.phoneme->token, samples(start)});
    phones.back().end = samples(end);
    begin = end;
  }
  return phones;
}

/// The model lets the last vowel of a sentence creak away, and a question could then not rise on it.
void voice_question_endings(PitchTrack& pitch, std::span<float> energy, std::span<const EnginePhone> phones,
                            std::span<const PromptToken> tokens) {
  constexpr float creak = 0.8F;
  constexpr float pitch_decay = 0.99F;  // For each step.
  constexpr float energy_decay = 0.06F;
  float held_hertz = 0;
  float held_energy = 0;
  for (const EnginePhone& phone : phones) {
    for (std::size_t step = phone.start / pitch.hop; is_sonorant(phone) && step < phone.end / pitch.hop;
         ++step) {
      held_hertz = std::max(pitch.hertz[step], pitch_decay * held_hertz);
      held_energy = std::max(energy[step], held_energy - energy_decay);
      if (tokens[phone.token].boundary != Boundary::question) continue;
      if (pitch.hertz[step] < creak * held_hertz) pitch.hertz[step] = creak * held_hertz;
      if (step + KokoroModel::least_onset_steps < phones.back().end / pitch.hop)
        energy[step] = std::max(energy[step], std::min(held_energy, energy[step] + 2));
    }
  }
}

class KokoroEngine final : public SpeechEngine {
  using Model = KokoroModel;
  static constexpr onnx::ElementType whole = onnx::ElementType::whole;

 public:
  explicit KokoroEngine(const InstalledVoices& installed)
      : installed_(installed),
        runtime_(installed.runtime_library()),
        graph_(installed.kokoro_model()),
        timer_(runtime_, graph_, {{Model::ids, whole}, {Model::style}}, {Model::lengths, Model::features}),
        intoner_(runtime_, graph_, {{Model::style}, {Model::features}, {Model::frames, whole}},
                 {Model::pitch, Model::energy}),
        decoder_(
            runtime_, graph_,
            {{Model::ids, whole}, {Model::style}, {Model::frames, whole}, {Model::pitch}, {Model::energy}},
            {Model::sound}) {
    if (hash_bytes(graph_.bytes()) != Model::file_hash)
      graph_.refuse("it is not Kokoro 1.0 in full precision");
    read_model_settings(installed.kokoro_symbols(), [&](const JsonView& root) {
      const JsonView vocabulary = root["model"].required("vocab");
      for (const std::string& name : vocabulary.keys())
        ids_[code_points_of(name + ' ').front()] = static_cast<std::int64_t>(vocabulary[name].whole());
    });
  }

  Result<Synthesis> synthesise(const VoiceQuestion& question) override {
    const Voice& voice = question.voice;
    const Result<std::vector<Phoneme>> phonemes = phonemes_of(question, espeak_name_of(*voice.language));
    if (!phonemes) return phonemes.error();
    const double playback = voice.playback() * (voice.kind == VoiceKind::child ? Model::child_playback : 1);
    Synthesis synthesis{.rate = static_cast<std::uint32_t>(std::lround(Model::rate * playback))};
    std::uint32_t spoken = 0;
    for (const std::span<const Phoneme> passage :
         passages_of(*phonemes, question.tokens, Model::most_phonemes))
      spoken += add_passage(passage, question, spoken, synthesis);
    return synthesis;
  }

 private:
  /// A voice has a style for each number of symbols.
  std::vector<float> style_of(std::string_view speaker, std::size_t symbols) const {
    const Path file = installed_.kokoro_style(speaker);
    const Result<std::string> bytes = Disk().read(file, limits::asset_bytes);
    std::vector<float> style(Model::style_size);
    const std::size_t row = std::span(style).size_bytes();
    if (!bytes || bytes->size() != Model::most_symbols * row)
      throw onnx::damaged_file(file, "it is missing, or of the wrong size");
    std::memcpy(style.data(), bytes->data() + (symbols - 1) * row, row);
    if (!std::ranges::all_of(style, [](float value) { return std::abs(value) < 100; }))
      throw onnx::damaged_file(file, "it holds no style");
    return style;
  }

  onnx::Tensors inputs_for(std::span<const Symbol> symbols, const Voice& voice) const {
    std::vector<std::int64_t> ids = {0};
    for (const Symbol& symbol : symbols) ids.push_back(ids_.at(symbol.character));
    ids.push_back(0);
    std::vector<float> style = style_of(prosody_speaker_of(voice).name, symbols.size());
    std::ranges::copy_n(style_of(voice.speaker, symbols.size()).begin(), Model::style_size / 2,
                        style.begin());
    return {{Model::ids, {{1, std::ssize(ids)}, ids}}, {Model::style, {{1, Model::style_size}, style}}};
  }

  static std::vector<std::int64_t> frames_for(std::span<const Symbol> symbols, std::span<const float> lengths,
                                              std::span<const PromptToken> tokens, double playback) {
    std::vector<std::int64_t> frames;
    std::vector<double> stretches;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      frames.push_back(std::max<std::int64_t>(std::lrint(lengths[i]), 1));
      // The model counts on its silences at the edges: with less, it swallows the first sound.
      if (i == 0 || i >= symbols.size()) {
        stretches.push_back(1);
        continue;
      }
      const bool is_pause = symbols[i - 1].is_pause;
      const PromptToken& token = tokens[symbols[is_pause ? i - 1 : i].phoneme->token];
      stretches.push_back(playback * (is_pause ? pause_stretch_of(token) : stretch_of(token)));
    }
    return stretched_frames(frames, stretches);
  }

  static float semitones_for(const Voice& voice) {
    const float own = voice.kind == VoiceKind::child
                          ? Model::child_hertz / static_cast<float>(Model::child_playback)
                          : find_speaker(voice.speaker)->hertz;
    return 12 * std::log2(own / prosody_speaker_of(voice).hertz);
  }

  /// Gives the number of its samples, whether or not they are made.
  std::uint32_t add_passage(std::span<const Phoneme> passage, const VoiceQuestion& question,
                            std::uint32_t first, Synthesis& synthesis) {
    const Voice& voice = question.voice;
    std::vector<Symbol> symbols = symbols_of(passage, question.tokens, [&](const Phoneme& phoneme) {
      return kokoro_spelling(phoneme, *voice.language);
    });
    std::erase_if(symbols, [&](const Symbol& symbol) { return !ids_.contains(symbol.character); });
    if (symbols.empty()) return 0;
    if (symbols.size() > Model::most_symbols) {
      const std::uint32_t half = add_passage(passage.first(passage.size() / 2), question, first, synthesis);
      return half + add_passage(passage.subspan(passage.size() / 2), question, first + half, synthesis);
    }
    onnx::Tensors tensors = inputs_for(symbols, voice);
    timer_.run(tensors);
    const std::vector<std::int64_t> frames =
        frames_for(symbols, tensors[Model::lengths].reals(), question.tokens, synthesis.rate / Model::rate);
    tensors[Model::frames] = {{1, std::ssize(frames)}, frames};
    intoner_.run(tensors);

    std::vector<EnginePhone> phones = kokoro_phones(symbols, frames, tensors[Model::energy].reals());
    PitchTrack pitch{Model::step_samples, tensors[Model::pitch].reals()};
    voice_question_endings(pitch, tensors[Model::energy].reals(), phones, question.tokens);
    pitch = intone(pitch, synthesis.rate, phones, question.tokens, semitones_for(voice));
    note_pitches(pitch, phones);
    if (phones.empty()) return 0;
    std::span<float> sound;
    if (question.need == SpeechNeed::sound) {
      tensors[Model::pitch].values = pitch.hertz;
      decoder_.run(tensors);
      sound = tensors[Model::sound].reals();
    }
    return append_passage(std::move(phones), sound, question.tokens[passage.back().token], first, synthesis);
  }

  /// With a pause after it that suits its last token. `sound` is empty where only the timing is needed.
  static std::uint32_t append_passage(std::vector<EnginePhone> phones, std::span<float> sound,
                                      const PromptToken& last, std::uint32_t first, Synthesis& synthesis) {
    const auto samples_in = [&](double seconds) {
      return static_cast<std::uint32_t>(seconds * synthesis.rate);
    };
    const std::uint32_t begin =
        phones.front().start - std::min(phones.front().start, samples_in(Model::lead_seconds));
    const std::uint32_t end = phones.back().end + samples_in(Model::tail_seconds);
    const std::uint32_t length =
        end - begin +
        samples_in(last.boundary >= Boundary::statement ? Model::sentence_pause * pause_stretch_of(last) : 0);
    for (EnginePhone& phone : phones) {
      phone.start += first - begin;
      phone.end += first - begin;
      synthesis.phones.push_back(std::move(phone));
    }
    if (sound.empty()) return length;
    sound = sound.first(std::min<std::size_t>(end, sound.size())).subspan(begin);
    const auto fade = static_cast<float>(samples_in(Model::lead_seconds / 2));
    for (std::size_t i = 0; i < sound.size(); ++i)
      sound[i] *=
          Model::headroom * std::min(static_cast<float>(std::min(i, sound.size() - 1 - i)) / fade, 1.0F);
    append_samples(sound, synthesis);
    synthesis.samples.resize(first + length);
    return length;
  }

  InstalledVoices installed_;
  onnx::Runtime runtime_;
  onnx::Graph graph_;
  onnx::Session timer_;
  onnx::Session intoner_;
  onnx::Session decoder_;
  std::map<char32_t, std::int64_t> ids_;
};

}  // namespace

template <>
std::unique_ptr<SpeechEngine> open_engine<VoiceEngine::kokoro>(const InstalledVoices& installed) {
  return std::make_unique<KokoroEngine>(installed);
}

}  // namespace troupe
