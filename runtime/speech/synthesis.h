#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What `troupe-voice` and its caller say to each other. The question is a voice's name, a line end, and
/// tokens with one space after each. The answer is an encoded `Synthesis`, which is also what the cache
/// holds.
namespace troupe {

/// A sound of speech; silences are left out.
struct EnginePhone {
  std::string name;
  std::uint32_t token = 0;  ///< Which token of the question it belongs to, from 0.
  std::uint32_t start = 0;  ///< In samples.
  std::uint32_t end = 0;

  bool operator==(const EnginePhone&) const = default;
};

/// An engine's work, untouched.
struct Synthesis {
  std::uint32_t rate = 0;           ///< Samples per second.
  std::vector<EnginePhone> phones;  ///< In order of time and of token, without overlaps.
  std::vector<std::int16_t> samples;

  bool operator==(const Synthesis&) const = default;
};

/// Ends in a checksum that also covers `question`.
std::string encode_synthesis(const Synthesis& synthesis, std::string_view question);

/// Nothing where the bytes are damaged, in another version of the format, or answer another question.
std::optional<Synthesis> decode_synthesis(std::string_view bytes, std::string_view question);

}  // namespace troupe
