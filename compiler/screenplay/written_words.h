#pragma once

#include "compiler/screenplay/characters.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {

/// A word as it is written, or a comma for any mark that parts clauses.
struct Written {
  std::string_view text;
  std::string word;  ///< In lower case, without any punctuation or "'s".
  Span span;
  bool has_s = false;

  bool is_mark() const { return word == ","; }
  bool is_capital() const {
    std::string_view rest = text;
    const char32_t first = take_code_point(rest).value_or(U' ');
    return small_letter(first) != first;
  }
};

/// From the earlier start to the later end, since an idiom may put words in another order.
inline Span covering(const Span& one, const Span& other) {
  return {one.file, std::min(one.begin, other.begin), std::max(one.end, other.end)};
}

/// The sentences of some action. None is empty.
std::vector<std::vector<Written>> written_sentences(const Text& action, const Lexicon& lexicon);

/// Whether a word ends in -ly and is no noun or name.
bool is_adverb(const std::string& word, const Lexicon& lexicon);

}  // namespace troupe::screenplay
