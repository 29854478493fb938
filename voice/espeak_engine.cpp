#include <espeak-ng/speak_lib.h>
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "runtime/base/unicode.h"
#include "voice/acting.h"
#include "voice/engines.h"
#include "voice/espeak_language.h"

namespace troupe {
namespace {

struct EspeakSettings {
  static constexpr int words_per_minute = 165;
  static constexpr int volume = 70;       ///< At the usual 100, some variants clip.
  static constexpr int child_pitch = 80;  ///< 50 is the variant's own.
  static constexpr EnumArray<VoiceKind, std::string_view, 3> variants = {{"+f2", "", "+f4"}};
  /// A voiceless stop is reported at its release; the mouth shut about this long before.
  static constexpr std::uint32_t closure_milliseconds = 45;
};

struct EspeakOutput {
  std::vector<std::int16_t> samples;
  std::vector<espeak_EVENT> events;
};

int collect_espeak_output(short* samples, int count, espeak_EVENT* events) {
  auto& output = *static_cast<EspeakOutput*>(events->user_data);
  if (samples != nullptr) output.samples.insert(output.samples.end(), samples, samples + count);
  for (; events->type != espeakEVENT_LIST_TERMINATED; ++events) output.events.push_back(*events);
  return 0;
}

/// eSpeak NG counts characters, from 1. After an abbreviation it places a word at the space before it.
std::vector<std::uint32_t> token_of_each_character(std::string_view text) {
  std::vector<std::uint32_t> tokens = {0};
  for (std::uint32_t token = 0; !text.empty();) {
    if (take_code_point(text) == U' ') ++token;
    tokens.push_back(token);
  }
  return tokens;
}

/// Gives a phone the silence in which it was prepared.
void start_at_closure(EnginePhone& phone, EnginePhone* previous, std::uint32_t rate) {
  if (previous == nullptr || previous->end != phone.start || phone.name.find_first_of("ptk") != 0) return;
  phone.start -=
      std::min(EspeakSettings::closure_milliseconds * rate / 1000, (previous->end - previous->start) / 2);
  previous->end = phone.start;
}

/// Each phone lasts until the next event. Events with no name are silences, and those in brackets are
/// changes of language.
std::vector<EnginePhone> espeak_phones(const EspeakOutput& output, std::string_view text,
                                       std::uint32_t rate) {
  const std::vector<std::uint32_t> tokens = token_of_each_character(text);
  std::vector<EnginePhone> phones;
  std::uint32_t token = 0;
  std::uint32_t now = 0;
  bool sounding = false;
  bool word_begins = false;
  for (const espeak_EVENT& event : output.events) {
    if (event.type != espeakEVENT_PHONEME && event.type != espeakEVENT_WORD) continue;
    const std::uint32_t before = now;
    now = std::max(now, static_cast<std::uint32_t>(std::int64_t{event.audio_position} * rate / 1000));
    if (sounding) phones.back().end = now;
    sounding = false;
    if (event.type == espeakEVENT_WORD) {
      const auto position = static_cast<std::size_t>(std::max(event.text_position, 0));
      token = std::max(token, tokens[std::min(position, tokens.size() - 1)]);
      word_begins = true;
      continue;
    }
    const std::string name(event.id.string, strnlen(event.id.string, sizeof event.id.string));
    if (!name.empty() && name.front() != '(') {
      EnginePhone phone{name, token, word_begins ? before : now, now};
      if (!word_begins) start_at_closure(phone, phones.empty() ? nullptr : &phones.back(), rate);
      phones.push_back(std::move(phone));
      sounding = true;
    }
    word_begins = false;
  }
  if (sounding) phones.back().end = std::max(now, static_cast<std::uint32_t>(output.samples.size()));
  return phones;
}

Result<Synthesis> speak_with_espeak(const Voice& voice, const std::string& text) {
  const Result<int> loaded =
      load_espeak_language(espeak_name_of(*voice.language), EspeakSettings::variants[voice.kind]);
  if (!loaded) return loaded.error();
  const int rate = *loaded;
  espeak_SetParameter(espeakRATE, static_cast<int>(EspeakSettings::words_per_minute / voice.playback()), 0);
  espeak_SetParameter(espeakVOLUME, EspeakSettings::volume, 0);
  if (voice.kind == VoiceKind::child) espeak_SetParameter(espeakPITCH, EspeakSettings::child_pitch, 0);
  espeak_SetSynthCallback(collect_espeak_output);
  std::srand(1);  // Breath noise is drawn from rand().
  EspeakOutput output;
  // Without espeakSSML and espeakPHONEMES, tags and double brackets are plain text.
  if (espeak_Synth(text.c_str(), text.size() + 1, 0, POS_CHARACTER, 0, espeakCHARS_UTF8, nullptr, &output) !=
      EE_OK) {
    return machine_error("eSpeak NG made no sound");
  }
  Synthesis synthesis{.rate = static_cast<std::uint32_t>(rate)};
  synthesis.phones = espeak_phones(output, text, synthesis.rate);
  synthesis.rate = static_cast<std::uint32_t>(rate * voice.playback());
  synthesis.samples = std::move(output.samples);
  return synthesis;
}

class EspeakEngine final : public SpeechEngine {
 public:
  Result<Synthesis> synthesise(const VoiceQuestion& question) override {
    Result<Synthesis> plain =
        speak_with_espeak(question.voice, engine_text(question.tokens, *question.voice.language));
    return plain ? acted(std::move(*plain), question.tokens, Paced::no) : plain;
  }
};

}  // namespace

template <>
std::unique_ptr<SpeechEngine> open_engine<VoiceEngine::espeak>(const InstalledVoices& /*installed*/) {
  return std::make_unique<EspeakEngine>();
}

}  // namespace troupe
