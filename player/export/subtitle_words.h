#pragma once

#include <string>
#include <vector>

#include "runtime/program/action.h"

namespace troupe {

/// What a reader sees of a speech, between two places where a line may end.
struct ShownWord {
  std::string text;
  Time start{};  ///< From the start of the speech.
  Time end{};
  bool follows_space = true;
  bool opens_item =
      false;  ///< It follows a written pause and no punctuation, as after a heading or in a list.
};

/// In columns: most characters take one, those of East Asia two, and accents none.
std::size_t shown_width(std::string_view text);

/// The words of a speech with its aliases undone. Punctuation that stands alone joins a word, and a run that
/// is wider than `widest` is divided.
std::vector<ShownWord> shown_words(const SpeechAction& speech, std::size_t widest);

}  // namespace troupe
