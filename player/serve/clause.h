#pragma once

#include "runtime/speech/labels.h"

namespace troupe::live {

/// A part of a stream that is put on the stage as one line.
struct Clause {
  std::string text;  ///< Markdown that can be read by itself.
  Time pause{};      ///< After the clause before.
  bool opens_paragraph = false;
  bool is_afterthought = false;  ///< An emoji that follows a sentence, and is acted in the pause after it.
  Sound sound;                   ///< The client's own, if it has samples.
  std::vector<Label> words;      ///< Timed from the start of `sound`, where the client has timed them.
};

}  // namespace troupe::live
