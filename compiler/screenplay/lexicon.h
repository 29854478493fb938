#pragma once

#include <deque>

#include "compiler/draft/front_end.h"

namespace troupe::screenplay {

/// One thing that a verb takes, such as `on|onto:TOP?` or `head`.
struct Complement {
  std::vector<std::string> prepositions;  ///< With none, it is an object or a particle.
  std::vector<std::string> words;         ///< It is one of these,
  std::string slot;                ///< or a PERSON, THING, TOOL, OBJECT, PLACE, SEAT, FEELING, TEXT or ANY,
  std::vector<std::string> kinds;  ///< of one of these kinds if there are any.
  bool is_optional = false;
};

/// An action between lines, whose values may be slots.
struct ActionPattern {
  std::string name;
  std::vector<std::pair<std::string, std::string>> attributes;
};

/// A line of `stdlib/screenplay/verbs.txt`.
struct VerbRule {
  std::vector<Complement> complements;
  std::vector<ActionPattern> actions;
};

enum class VerbForm : std::uint8_t { plain, singular, participle };

/// One word of an idiom's pattern, or a run of words.
struct IdiomPart {
  /// `start` and `end` are those of a clause, and `rest` is any words within one. A `word`, and the few of a
  /// `noun`, are no prepositions.
  enum class Kind : std::uint8_t { listed, word, noun, rest, start, end };
  Kind kind = Kind::listed;
  std::set<std::string> words;
  std::map<std::string, VerbForm> verbs;  ///< In all their forms.
  std::vector<std::string> classes;
  bool is_optional = false;
};

/// A line of `stdlib/screenplay/idioms.txt`.
struct Idiom {
  std::vector<IdiomPart> parts;
  std::vector<std::pair<std::size_t, std::size_t>> groups;  ///< The runs of parts that stand in brackets.
  std::vector<std::string> meaning;
};

struct KnownVerb {
  std::string verb;  ///< As the table spells it.
  VerbForm form = VerbForm::plain;
};

/// The English that screenplays are understood in.
class Lexicon {
 public:
  /// For a clause that has no verb.
  static constexpr std::string_view no_verb = "-";

  /// For a phrase that a rule leaves over. The name of one of that rule's actions may follow it.
  static constexpr std::string_view left_over = "+";

  /// The preposition by which a rule knows a subject that is no person.
  static constexpr std::string_view subject = "subject";

  explicit Lexicon(const FrontEnd& front_end);

  /// In `words.txt`, or else among the library's synonyms. A name of the library's means itself.
  std::optional<std::string> meaning(std::string_view kind, std::string_view word) const;

  bool is(std::string_view kind, std::string_view word) const { return words_.find(kind, word).has_value(); }

  /// Takes one word or several, in lower case and with a space between them.
  const KnownVerb* verb(const std::string& words) const;

  std::span<const VerbRule* const> rules_for(const std::string& verb) const;

  /// Those that may begin with a word, in the order of their file.
  std::vector<const Idiom*> idioms_from(const std::string& word) const;

  /// All forms that follow "she", for a message to choose from.
  std::vector<std::string> verbs() const;
  const std::vector<std::string>& library_names(const std::string& kind) const { return library_.at(kind); }

 private:
  /// Puts each list of the table in the place of its name.
  std::string with_lists(std::string_view line) const;
  void read_table(const FrontEnd& front_end, const char* name, void (Lexicon::*add)(std::string_view));
  void add_idiom(std::string_view line);
  void add_rule(std::string_view line);
  void add_forms(const std::string& verb);

  Glossary words_;
  const Glossary& synonyms_;
  std::map<std::string, std::vector<std::string>, std::less<>> library_;
  std::map<std::string, std::string> by_letters_;  ///< Of those names, each after its kind and a space.
  std::map<std::string, std::string> lists_;
  std::map<std::string, KnownVerb> forms_;
  std::deque<VerbRule> all_rules_;
  std::map<std::string, std::vector<const VerbRule*>> rules_;
  std::vector<Idiom> idioms_;
  std::map<std::string, std::vector<std::size_t>>
      idioms_by_word_;  ///< Under no word, those that begin with a class.
};

/// A participle only has its ending added, which is a spelling that the lexicon knows too.
std::string inflected(const std::string& verb, VerbForm form);

std::vector<std::string> split_at(std::string_view text, char separator);

/// Whether it is one of some words with spaces between.
bool is_among(std::string_view word, std::string_view list);

}  // namespace troupe::screenplay
