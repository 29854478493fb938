#pragma once

#include <deque>

#include "compiler/screenplay/fountain.h"
#include "compiler/screenplay/lexicon.h"

namespace troupe::screenplay {

struct Character {
  std::string id;
  std::vector<std::string> name;  ///< Its words, in lower case.
  XmlElement actor;               ///< With what the text has said of it so far.
  bool is_cast = false;           ///< A cast file says what it is like.
  bool is_introduced = false;     ///< The action has named it.
  bool is_gender_guessed = true;  ///< Only its name has told, if anything has.
  std::vector<XmlAttribute> noted;
  std::vector<XmlElement> worn;  ///< Each has traits that some action takes for granted.

  /// Empty while it is not known.
  std::string gender() const { return actor.text_or("gender"); }
};

/// All whom a screenplay names.
class Characters {
 public:
  explicit Characters(const Lexicon& lexicon) : lexicon_(lexicon) {}

  /// An `<Actor>` of a cast file, which a character of its id or its name is.
  void add_cast(const XmlElement& actor) { cast_.push_back(&actor); }

  /// Adds one of that name, as it is written, unless there is one.
  Character& named(std::string_view name, const Span& span);

  /// By the whole name, by a first or a last name that only one has, or by a role. The words are in lower
  /// case.
  Character* find(std::span<const std::string> words);

  /// Takes traits from the words of a description. False if none tells anything.
  bool describe(Character& character, std::span<const std::string> words);

  /// Takes `NAME: trait=value ...`. False for any other note.
  bool take_note(const Text& note);

  std::deque<Character>& all() { return all_; }

 private:
  const Lexicon& lexicon_;
  std::vector<const XmlElement*> cast_;
  std::deque<Character> all_;
  std::map<std::vector<std::string>, Character*> by_name_;
  std::map<std::string, Character*> by_part_;  ///< Null where several share it.
  std::map<std::string, Character*> by_role_;  ///< The last to have been called so.
  std::set<std::string> ids_;
};

/// In lower case, and with no punctuation.
std::vector<std::string> words_in(std::string_view text);

/// Letters, digits and underscores, from some words.
std::string identifier_from(std::span<const std::string> words);

/// With capitals only at the starts of words, where it was all in capitals.
std::string in_title_case(std::string_view text);

}  // namespace troupe::screenplay
