#include <flite/flite.h>
#include <unicode/translit.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "runtime/base/text.h"
#include "voice/acting.h"
#include "voice/engines.h"

// Flite has no header for its voices.
extern "C" {
cst_voice* register_cmu_us_awb(const char* folder);
cst_voice* register_cmu_us_kal16(const char* folder);
cst_voice* register_cmu_us_rms(const char* folder);
cst_voice* register_cmu_us_slt(const char* folder);
}

namespace troupe {
namespace {

/// A child is a woman who speaks slowly and is played fast, which shortens the vocal tract.
struct FliteChild {
  static constexpr double playback = 1.2;
  static constexpr float slowness = 1.22F;
  static constexpr float pitch_hertz = 215;  ///< Before playback raises it.
};

/// Flite's memory grows with the length of an utterance, so a long text is spoken in passages.
struct PassageBytes {
  static constexpr std::size_t least = 300;
  static constexpr std::size_t most = 800;
};

cst_voice* load_flite_voice(std::string_view name) {
  if (name == "awb") return register_cmu_us_awb(nullptr);
  if (name == "kal16") return register_cmu_us_kal16(nullptr);
  if (name == "rms") return register_cmu_us_rms(nullptr);
  return register_cmu_us_slt(nullptr);
}

/// Ends at a sentence where it can, else at a comma, else at a space.
std::size_t passage_length(std::string_view text) {
  if (text.size() <= PassageBytes::most) return text.size();
  text = text.substr(0, PassageBytes::most);
  for (const std::string_view ending : {"? ", "! ", ". ", "; ", ", ", " "}) {
    const std::size_t at = text.rfind(ending);
    if (at != std::string_view::npos && at >= PassageBytes::least) return at + ending.size();
  }
  return text.size();
}

std::uint32_t spaces_in(std::string_view text) {
  return static_cast<std::uint32_t>(std::ranges::count(text, ' '));
}

void add_flite_phones(cst_utterance* utterance, std::string_view passage, std::uint32_t tokens_before,
                      Synthesis& synthesis) {
  const auto base = static_cast<std::uint32_t>(synthesis.samples.size());
  const cst_wave* wave = utt_wave(utterance);
  std::uint32_t start = base;
  for (cst_item* segment = relation_head(utt_relation(utterance, "Segment")); segment != nullptr;
       segment = item_next(segment)) {
    const long sample = std::lround(static_cast<double>(item_feat_float(segment, "end")) * wave->sample_rate);
    const std::uint32_t end =
        std::max(start, base + static_cast<std::uint32_t>(std::min<long>(sample, wave->num_samples)));
    if (const std::string_view name = item_feat_string(segment, "name"); name != "pau") {
      // A token's position is the byte after the space that ends it.
      const int position = ffeature_int(segment, "R:SylStructure.parent.parent.R:Token.parent.file_pos");
      const std::uint32_t token =
          tokens_before + spaces_in(passage.substr(0, static_cast<std::size_t>(std::max(position - 1, 0))));
      const std::uint32_t least = synthesis.phones.empty() ? 0 : synthesis.phones.back().token;
      synthesis.phones.push_back({std::string(name), std::max(token, least), start, end});
    }
    start = end;
  }
}

/// Flite reads only ASCII, and takes capitals for the names of states and the like.
std::string flite_text(const VoiceQuestion& question) {
  // These would be other words without their accents.
  constexpr auto loanwords =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"résumé", "rezza-may"},
                                                                    {"resumé", "rezza-may"},
                                                                    {"exposé", "expo-zay"},
                                                                    {"rosé", "row-zay"},
                                                                    {"pâté", "pah-tay"}});
  std::string text = lower_case(engine_text(question.tokens, *question.voice.language));
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return text;
  for (const auto& [written, sounded] : loanwords) {
    for (std::size_t at = 0; (at = text.find(written, at)) != std::string::npos;)
      text.replace(at, written.size(), sounded);
  }
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::Transliterator> plain(
      icu::Transliterator::createInstance("Latin-ASCII; Lower", UTRANS_FORWARD, status));
  icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
  if (plain) plain->transliterate(letters);
  text.clear();
  letters.toUTF8String(text);
  std::erase_if(text, [](char c) { return (c & 0x80) != 0; });
  return text;
}

Result<Synthesis> speak_with_flite(const Voice& voice, std::string_view text) {
  flite_init();
  cst_voice* speaker = load_flite_voice(voice.speaker);
  if (speaker == nullptr) return machine_error("Flite cannot load its voice");
  const bool child = voice.kind == VoiceKind::child;
  const float slowness =
      child ? FliteChild::slowness : get_param_float(speaker->features, "duration_stretch", 1);
  feat_set_float(speaker->features, "duration_stretch", slowness * static_cast<float>(voice.playback()));
  if (child) feat_set_float(speaker->features, "int_f0_target_mean", FliteChild::pitch_hertz);
  Synthesis synthesis;
  for (std::uint32_t tokens_before = 0; !text.empty();) {
    const std::string passage(text.substr(0, passage_length(text)));
    std::srand(1);  // Flite draws its breath noise from rand().
    cst_utterance* utterance = flite_synth_text(passage.c_str(), speaker);
    if (utterance == nullptr) return machine_error("Flite made no sound");
    const cst_wave* wave = utt_wave(utterance);
    add_flite_phones(utterance, passage, tokens_before, synthesis);
    synthesis.samples.insert(synthesis.samples.end(), wave->samples, wave->samples + wave->num_samples);
    synthesis.rate = static_cast<std::uint32_t>(
        std::lround(wave->sample_rate * voice.playback() * (child ? FliteChild::playback : 1)));
    delete_utterance(utterance);
    tokens_before += spaces_in(passage);
    text.remove_prefix(passage.size());
  }
  return synthesis;
}

class FliteEngine final : public SpeechEngine {
 public:
  Result<Synthesis> synthesise(const VoiceQuestion& question) override {
    Result<Synthesis> plain = speak_with_flite(question.voice, flite_text(question));
    return plain ? acted(std::move(*plain), question.tokens, Paced::no) : plain;
  }
};

}  // namespace

template <>
std::unique_ptr<SpeechEngine> open_engine<VoiceEngine::flite>(const InstalledVoices& /*installed*/) {
  return std::make_unique<FliteEngine>();
}

}  // namespace troupe
