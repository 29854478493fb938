#pragma once

#include "runtime/reading/phrase.h"

namespace troupe::reading {

/// Gathers phrases and punctuation into a reading.
class Transcript {
 public:
  explicit Transcript(const Passage& passage) : passage_(passage) {}

  /// Shares the phrase's words among the runs that its tokens, from `start`, lie in.
  void add(Phrase phrase, std::size_t start);

  /// Takes a token that no rule reads: punctuation, an emoji, a foreign word, or a sign with no reading.
  void add_unspoken(std::size_t at);

  Reading finish() { return std::move(reading_); }

 private:
  void end_word_with(Boundary boundary);

  const Passage& passage_;
  Reading reading_;
};

}  // namespace troupe::reading
