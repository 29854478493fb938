#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/speech/prompt.h"
#include "runtime/speech/voices.h"

/// What `troupe-voice` and its caller say to each other. A question is one line of JSON. Its answer is an
/// encoded `Synthesis`, which is also what the cache holds.
namespace troupe {

struct VoiceQuestion {
  Voice voice;
  std::vector<PromptToken> tokens;  ///< Only what an engine needs of them is sent.
  SpeechNeed need = SpeechNeed::sound;
};

/// Opens the message that stands in place of an answer.
inline constexpr std::string_view voice_failure_mark = "troupe-voice: ";

std::string encode_question(const VoiceQuestion& question);
Result<VoiceQuestion> decode_question(std::string_view line);

/// A sound of speech; silences are left out.
struct EnginePhone {
  std::string name;
  std::uint32_t token = 0;  ///< Which token of the question it belongs to, from 0.
  std::uint32_t start = 0;  ///< In samples.
  std::uint32_t end = 0;
  float hertz = 0;  ///< Its median pitch; 0 where it has none, or the engine cannot tell.

  bool operator==(const EnginePhone&) const = default;
};

/// An engine's work, at the pace and the pitch that were asked for.
struct Synthesis {
  std::uint32_t rate = 0;             ///< Samples per second.
  std::vector<EnginePhone> phones;    ///< In order of time and of token, without overlaps.
  std::vector<std::int16_t> samples;  ///< There may be none where only the timing is needed.

  bool operator==(const Synthesis&) const = default;
};

/// Ends in a checksum that also covers `question`.
std::string encode_synthesis(const Synthesis& synthesis, std::string_view question);

/// Whether the bytes are as long as an answer that begins with them says that it is.
bool is_whole_synthesis(std::string_view bytes);

/// Nothing where the bytes are damaged, in another version of the format, or answer another question.
std::optional<Synthesis> decode_synthesis(std::string_view bytes, std::string_view question);

}  // namespace troupe
