#pragma once

#include "compiler/screenplay/tokens.h"

namespace troupe::screenplay {

/// Some people or a thing, with the preposition that leads to it.
struct Phrase {
  std::string preposition;
  std::vector<Token> people;
  std::vector<std::string> words;  ///< Of a thing.
  std::optional<Token> owner;
  std::string determiner;
  Span span;
};

struct Clause {
  std::optional<Phrase> subject;
  std::string verb;  ///< Empty where it has none that is known.
  std::vector<Phrase> phrases;
  std::vector<std::string> particles;
  std::vector<std::string> manners;
  std::vector<std::string> negations;
  bool is_denied = false;  ///< It tells of what is not done, or not quite.
  std::string link;        ///< The word or the comma that joins it to the one before.
  Span span;
  Span verb_span;  ///< The whole clause's, where it has no verb.
};

/// By `Sentence.g4`. A sentence that does not fit that is one clause with no verb. Empty clauses are left
/// out.
std::vector<Clause> clauses_of(std::span<const Token> sentence);

}  // namespace troupe::screenplay
