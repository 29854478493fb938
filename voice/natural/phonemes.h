#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "runtime/speech/synthesis.h"

namespace troupe {

struct Phoneme {
  std::string ipa;
  std::string stress;  ///< The mark that stands before it, if any.
  std::uint32_t token = 0;
};

/// By eSpeak NG, which reads each word in its clause. They are in order of token.
Result<std::vector<Phoneme>> phonemes_of(const VoiceQuestion& question, std::string_view espeak_name);

/// What a model says in one run: a sentence, or part of one that has over `most` phonemes. Given several
/// sentences, a model may run them together.
std::vector<std::span<const Phoneme>> passages_of(std::span<const Phoneme> phonemes,
                                                  std::span<const PromptToken> tokens, std::size_t most);

/// One character of a model's input.
struct Symbol {
  char32_t character = 0;
  const Phoneme* phoneme =
      nullptr;            ///< A stress mark or a space has the phoneme after it; punctuation, the one before.
  bool is_pause = false;  ///< Punctuation, or the space after it.
};

/// `spell` gives a phoneme in the model's characters.
std::vector<Symbol> symbols_of(std::span<const Phoneme> passage, std::span<const PromptToken> tokens,
                               const std::function<std::u32string(const Phoneme&)>& spell);

/// Lengthens whole frames by each one's factor. None is left empty, and what rounding takes is made up by the
/// next.
std::vector<std::int64_t> stretched_frames(std::span<const std::int64_t> frames,
                                           std::span<const double> stretches);

}  // namespace troupe
