#pragma once

#include "runtime/speech/labels.h"

namespace troupe {

/// The words of a text in any script, one after another, each as long as it has letters.
std::vector<TimedWord> words_of_text(std::string_view text);

struct MatchedWords {
  std::vector<TimedWord> words;
  bool agree = false;  ///< Whether the labels spell at least half of the words.
};

/// Gives the words of `text` the times of their labels, whatever their letter case and punctuation. Words
/// that are spelt otherwise, as numbers are, share the labels between their neighbours in the proportions
/// of `guess`. There is at least one label.
MatchedWords match_words(std::string_view text, std::span<const TimedWord> guess,
                         std::span<const Label> labels);

}  // namespace troupe
