#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <algorithm>
#include <cmath>
#include <list>
#include <numbers>
#include <numeric>

#include "runtime/base/random.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "voice/acting.h"
#include "voice/engines.h"
#include "voice/natural/model_files.h"
#include "voice/natural/onnx_runtime.h"
#include "voice/natural/phonemes.h"

namespace troupe {
namespace {

struct PiperRules {
  static constexpr std::uint32_t frame_samples = 256;
  static constexpr std::uint32_t onset_samples =
      4 * frame_samples;  ///< A phrase begins within the pause before it.
  static constexpr std::size_t most_phonemes = 200;
  static constexpr double sentence_pause = 0.2;     ///< Seconds.
  static constexpr std::int64_t most_frames = 200;  ///< Of one symbol.
  static constexpr double child_playback = 1.18;
  static constexpr float child_semitones = 2;
  static constexpr std::size_t most_loaded = 4;
};

/// What a voice's `.onnx.json` says.
struct PiperSettings {
  std::uint32_t rate = 0;
  std::string espeak_name;
  float noise = 0;
  float slowness = 1;
  bool has_speakers = false;
  std::map<char32_t, std::int64_t> ids;
  std::map<std::string, std::int64_t> speakers;  ///< In lower case.
};

PiperSettings piper_settings_in(const Path& file) {
  PiperSettings settings;
  read_model_settings(file, [&](const JsonView& root) {
    root["phoneme_type"].require(root["phoneme_type"].text("espeak") == "espeak",
                                 "only a voice of eSpeak NG's phonemes can speak");
    settings = {static_cast<std::uint32_t>(root["audio"]["sample_rate"].whole_within(8000, 48'000)),
                root["espeak"].required("voice").text(),
                std::clamp(root["inference"]["noise_scale"].number(0.667F), 0.0F, 2.0F),
                std::clamp(root["inference"]["length_scale"].number(1), 0.25F, 4.0F),
                root["num_speakers"].whole(1) > 1};
    const JsonView ids = root.required("phoneme_id_map");
    for (const char* needed : {"^", "_", "$"}) ids.required(needed);
    for (const std::string& name : ids.keys()) {
      if (count_code_points(name) == 1)
        settings.ids[code_points_of(name).front()] = static_cast<std::int64_t>(ids[name].at(0).whole());
    }
    for (const std::string& name : root["speaker_id_map"].keys())
      settings.speakers[lower_case(name)] = static_cast<std::int64_t>(root["speaker_id_map"][name].whole());
  });
  return settings;
}

/// Piper takes an accent as a character of its own.
std::u32string piper_spelling(const Phoneme& phoneme) {
  UErrorCode status = U_ZERO_ERROR;
  std::string apart;
  icu::Normalizer2::getNFDInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(phoneme.ipa), status)
      .toUTF8String(apart);
  return code_points_of(apart);
}

/// The model would draw this itself, differently each time.
std::vector<float> normal_noise(std::int64_t count) {
  const RandomStream random(0, "", "piper");
  std::vector<float> noise;
  noise.reserve(static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i)
    noise.push_back(std::sqrt(-2 * std::log(1 - random.uniform(2 * i))) *
                    std::cos(2 * std::numbers::pi_v<float> * random.uniform(2 * i + 1)));
  return noise;
}

class PiperVoice {
  static constexpr onnx::ElementType whole = onnx::ElementType::whole;

 public:
  PiperVoice(const onnx::Runtime& runtime, const Path& file)
      : settings_(piper_settings_in(Path(file) += ".json")),
        graph_(file),
        rounding_(graph_.last_node("Ceil")),
        drawing_(graph_.last_node("RandomNormalLike")),
        sound_(graph_.last_node("Tanh").outputs[0]),
        timer_(runtime, graph_, inputs_with({}), {rounding_.inputs[0], drawing_.inputs[0]}),
        decoder_(runtime, graph_, inputs_with({{rounding_.outputs[0]}, {drawing_.outputs[0]}}), {sound_}) {}

  Result<Synthesis> synthesise(const VoiceQuestion& question) {
    const Voice& voice = question.voice;
    const Result<std::int64_t> speaker = speaker_of(voice);
    if (!speaker) return speaker.error();
    const Result<std::vector<Phoneme>> phonemes = phonemes_of(question, settings_.espeak_name);
    if (!phonemes) return phonemes.error();
    const bool is_child = voice.kind == VoiceKind::child;
    Synthesis synthesis{
        .rate = static_cast<std::uint32_t>(
            std::lround(settings_.rate * voice.playback() * (is_child ? PiperRules::child_playback : 1)))};
    std::uint32_t spoken = 0;
    for (const std::span<const Phoneme> passage :
         passages_of(*phonemes, question.tokens, PiperRules::most_phonemes))
      add_passage(passage, question, *speaker, spoken, synthesis);
    if (question.need == SpeechNeed::timing) return synthesis;
    const std::vector<EnginePhone> phones = synthesis.phones;
    synthesis =
        acted(std::move(synthesis), question.tokens, Paced::yes, is_child ? PiperRules::child_semitones : 0);
    synthesis.phones = phones;  // With no pitches, as when it is only timed.
    return synthesis;
  }

 private:
  std::vector<onnx::Input> inputs_with(std::vector<onnx::Input> inner) const {
    inner.insert(inner.end(), {{"input", whole}, {"input_lengths", whole}, {"scales"}});
    if (settings_.has_speakers) inner.push_back({"sid", whole});
    return inner;
  }

  Result<std::int64_t> speaker_of(const Voice& voice) const {
    const std::size_t mark = voice.speaker.find('#');
    if (mark == std::string::npos) return 0;
    const auto found = settings_.speakers.find(lower_case(voice.speaker.substr(mark + 1)));
    if (found != settings_.speakers.end()) return found->second;
    return Error{
        fmt::format("the voice '{}' has no speaker '{}'; its .onnx.json file lists them under speaker_id_map",
                    voice.speaker.substr(0, mark), excerpt(voice.speaker.substr(mark + 1)))};
  }

  void add_passage(std::span<const Phoneme> passage, const VoiceQuestion& question, std::int64_t speaker,
                   std::uint32_t& spoken, Synthesis& synthesis) {
    std::vector<Symbol> symbols = symbols_of(passage, question.tokens, piper_spelling);
    std::erase_if(symbols, [&](const Symbol& symbol) { return !settings_.ids.contains(symbol.character); });
    symbols.insert(symbols.begin(), {U'^', &passage.front(), true});
    symbols.push_back({U'$', &passage.back(), true});
    // A blank stands between each two symbols.
    std::vector<std::int64_t> ids;
    std::vector<double> stretches;
    const double playback = static_cast<double>(synthesis.rate) / settings_.rate;
    for (const Symbol& symbol : symbols) {
      const PromptToken& token = question.tokens[symbol.phoneme->token];
      ids.insert(ids.end(), {settings_.ids.at(symbol.character), settings_.ids.at(U'_')});
      stretches.insert(stretches.end(), 2,
                       playback * (symbol.is_pause ? pause_stretch_of(token) : stretch_of(token)));
    }
    ids.pop_back();
    // The lengths are drawn with no noise.
    onnx::Tensors tensors = {{"input", {{1, std::ssize(ids)}, ids}},
                             {"input_lengths", {{1}, std::vector<std::int64_t>{std::ssize(ids)}}},
                             {"scales", {{3}, std::vector<float>{settings_.noise, settings_.slowness, 0}}},
                             {"sid", {{1}, std::vector{speaker}}}};
    timer_.run(tensors);
    std::vector<std::int64_t> frames;
    for (const float length : tensors[rounding_.inputs[0]].reals())
      frames.push_back(std::clamp<std::int64_t>(std::llround(std::ceil(length)), 1, PiperRules::most_frames));
    if (frames.size() != ids.size()) graph_.refuse("it is not a model of this kind of voice");
    frames = stretched_frames(frames, stretches);
    add_phones(symbols, frames, spoken, synthesis.phones);
    spoken += static_cast<std::uint32_t>(PiperRules::sentence_pause * synthesis.rate *
                                         pause_stretch_of(question.tokens[passage.back().token]));
    if (question.need == SpeechNeed::timing) return;
    append_samples(sound_for(frames, tensors), synthesis);
    synthesis.samples.resize(spoken);
  }

  /// A symbol is heard from the blank before it. One before a pause also rings on through the blank after it.
  static void add_phones(std::span<const Symbol> symbols, std::span<const std::int64_t> frames,
                         std::uint32_t& spoken, std::vector<EnginePhone>& phones) {
    const Phoneme* last = nullptr;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
      const auto keeps_next = [&](std::size_t at) {
        return at + 1 < symbols.size() && !symbols[at].is_pause && symbols[at + 1].is_pause;
      };
      const std::int64_t own = (i > 0 && !keeps_next(i - 1) ? frames[2 * i - 1] : 0) + frames[2 * i] +
                               (keeps_next(i) ? frames[2 * i + 1] : 0);
      std::uint32_t start =
          std::exchange(spoken, spoken + static_cast<std::uint32_t>(own) * PiperRules::frame_samples);
      const Symbol& symbol = symbols[i];
      if (symbol.is_pause) continue;
      if (i > 1 && symbols[i - 1].is_pause && !phones.empty())
        start = std::max(start - std::min(start, PiperRules::onset_samples), phones.back().end);
      if (symbol.phoneme != std::exchange(last, symbol.phoneme))
        phones.push_back({symbol.phoneme->ipa, symbol.phoneme->token, start});
      phones.back().end = spoken;
    }
  }

  std::vector<float> sound_for(std::span<const std::int64_t> frames, onnx::Tensors& tensors) {
    tensors[rounding_.outputs[0]] = {{1, 1, std::ssize(frames)},
                                     std::vector<float>(frames.begin(), frames.end())};
    // The noise has as many channels as the model's hidden state, which only a run can tell.
    const std::vector<std::int64_t>& shape = tensors[drawing_.inputs[0]].shape;
    if (shape.size() != 3) graph_.refuse("it is not a model of this kind of voice");
    const std::int64_t channels = shape[1];
    const std::int64_t length = std::reduce(frames.begin(), frames.end());
    tensors[drawing_.outputs[0]] = {{1, channels, length}, normal_noise(channels * length)};
    decoder_.run(tensors);
    if (std::ssize(tensors[sound_].reals()) != length * PiperRules::frame_samples)
      graph_.refuse("its frames are not of 256 samples");
    return std::move(tensors[sound_].reals());
  }

  PiperSettings settings_;
  onnx::Graph graph_;
  const onnx::Graph::Node& rounding_;  ///< Of each symbol's length, to whole frames.
  const onnx::Graph::Node& drawing_;   ///< Of the noise that the sound is made from.
  std::string_view sound_;
  onnx::Session timer_;
  onnx::Session decoder_;
};

class PiperEngine final : public SpeechEngine {
 public:
  explicit PiperEngine(const InstalledVoices& installed)
      : installed_(installed), runtime_(installed.runtime_library()) {}

  Result<Synthesis> synthesise(const VoiceQuestion& question) override {
    const PiperModel* model = installed_.piper_model(question.voice.speaker);
    if (model == nullptr) return missing_voice(question.voice);
    if (const auto found = std::ranges::find(loaded_, model, &Loaded::first); found != loaded_.end()) {
      loaded_.splice(loaded_.begin(), loaded_, found);
    } else {
      if (loaded_.size() == PiperRules::most_loaded) loaded_.pop_back();
      loaded_.emplace_front(model, std::make_unique<PiperVoice>(runtime_, model->file));
    }
    return loaded_.front().second->synthesise(question);
  }

 private:
  using Loaded = std::pair<const PiperModel*, std::unique_ptr<PiperVoice>>;

  InstalledVoices installed_;
  onnx::Runtime runtime_;
  std::list<Loaded> loaded_;  ///< The last used comes first.
};

}  // namespace

template <>
std::unique_ptr<SpeechEngine> open_engine<VoiceEngine::piper>(const InstalledVoices& installed) {
  return std::make_unique<PiperEngine>(installed);
}

}  // namespace troupe
