#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/reading/lexicon.h"
#include "runtime/reading/locale_data.h"
#include "runtime/reading/reading.h"
#include "runtime/reading/tokens.h"

namespace troupe::reading {

struct PhraseWord {
  std::string text;
  std::size_t token = 0;  ///< The one that it comes from.
  bool is_letter = false;
  Boundary boundary = Boundary::none;
};

/// The reading of some tokens in a row.
struct Phrase {
  std::size_t end = 0;  ///< The token after its last.
  std::vector<PhraseWord> words;
  std::vector<std::size_t> left_out;  ///< Tokens.
  bool is_quantity = false;           ///< A number, a time or a date, which a dash may make a range of.

  /// Adds words from a lexicon or from ICU, less their hyphens and stops. A word in capitals is spelt.
  Phrase& say(std::string_view spoken, std::size_t token);
  Phrase& spell(std::string_view letters, std::size_t token);
  Phrase& append(const Phrase& other);
  void pause();
};

/// The text that rules read, and what they need to know of its language.
struct Passage {
  const Tokens& tokens;
  const Language& language;
  const Lexicon& lexicon;
  LocaleData& locale;
  bool follows_quantity = false;  ///< The last phrase was one.

  bool is(Grammar grammar) const { return lexicon.grammar == grammar; }
  bool is_british() const { return language.tag.starts_with("en-gb"); }
  std::string_view word_for(std::string_view sign) const { return look_up(sign, lexicon.signs); }

  /// Whether the token is the first word of a sentence, as far as the marks before it show.
  bool starts_sentence(std::size_t at) const;

  /// Where a shortened word ends whose full stop, if it has one, is the token `at`. The stop is left to be
  /// read where it also ends the sentence.
  std::size_t past_stop(std::size_t at, bool name_may_follow = true) const;
};

}  // namespace troupe::reading
