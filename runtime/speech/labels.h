#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/speech/utterance.h"

namespace troupe {

/// A phone, a word or a run of words, as a timing file names it.
struct Label {
  std::string name;
  Time start{};
  Time end{};
  int line = 0;

  bool operator==(const Label&) const = default;
};

/// What a timing file says of a speech. Each list is in order, without overlaps or silences.
struct SpeechLabels {
  Time length{};
  std::vector<Label> phones;
  std::vector<Label> words;
  std::vector<TimedViseme> visemes;  ///< The file's own, or those of its phones.

  /// When the last sound ends.
  Time spoken_end() const;
};

/// Whether a label is one of the many names for a silence, such as `sil`, `pau` or `_`.
bool is_silence_label(std::string_view name);

/// Whether labels that could be either are words, and not phones.
bool are_words(std::span<const Label> labels);

struct LabelledLips {
  std::string_view alphabet;  ///< ARPAbet, IPA or SAMPA.
  std::vector<TimedViseme> visemes;
  std::vector<Label> unknown;  ///< The first use of each phone that has no viseme.
};

/// Reads phones in the alphabet that knows most of them. An unknown one takes its neighbour's shape.
LabelledLips lips_of_labels(std::span<const Label> phones);

}  // namespace troupe
