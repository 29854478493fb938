#pragma once

#include "compiler/screenplay/characters.h"

namespace troupe::screenplay {

/// Each is the letter by which `Sentence.g4` knows it.
enum class WordClass : char {
  person = 'n',
  owner = 'o',
  determiner = 'd',
  verb = 'v',
  preposition = 'p',
  particle = 'r',
  manner = 'm',
  helper = 'h',
  negation = 'x',
  both = 'a',
  link = 'l',
  word = 'w',
};

struct Token {
  WordClass kind = WordClass::word;
  std::string word;  ///< In lower case. For a verb, it is as the table spells it, and for a pronoun it is he,
                     ///< she or they.
  Span span;
  Character* character = nullptr;  ///< Of a person or an owner who is named.
  bool is_new = false;             ///< That one has not been named in the action before.
};

/// The sentences of some action, with a class for each word. Whoever is introduced joins the characters.
std::vector<std::vector<Token>> tokens_of(const Text& action, const Lexicon& lexicon, Characters& characters);

}  // namespace troupe::screenplay
