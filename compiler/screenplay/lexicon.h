#pragma once

#include "compiler/draft/front_end.h"

namespace troupe::screenplay {

/// One thing that a verb takes, such as `on|onto:TOP?` or `head`.
struct Complement {
  std::vector<std::string> prepositions;  ///< With none, it is an object or a particle.
  std::string slot;                       ///< PERSON, THING, OBJECT, PLACE, SEAT or FEELING; or else empty,
  std::vector<std::string> words;         ///< and it is one of these.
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

struct KnownVerb {
  std::string verb;  ///< As the table spells it.
  VerbForm form = VerbForm::plain;
};

/// The English that screenplays are understood in.
class Lexicon {
 public:
  /// For a clause that has no verb.
  static constexpr std::string_view no_verb = "-";

  explicit Lexicon(const FrontEnd& front_end);

  /// In `words.txt`, or else among the library's synonyms. A name of the library's means itself.
  std::optional<std::string> meaning(std::string_view kind, std::string_view word) const;

  bool is(std::string_view kind, std::string_view word) const { return words_.find(kind, word).has_value(); }

  /// Takes one word or several, in lower case and with a space between them.
  const KnownVerb* verb(const std::string& words) const;

  std::span<const VerbRule> rules_for(const std::string& verb) const;

  /// All forms that follow "she", for a message to choose from.
  std::vector<std::string> verbs() const;
  const std::vector<std::string>& library_names(const std::string& kind) const { return library_.at(kind); }

 private:
  void add_rule(std::string_view line);
  void add_forms(const std::string& verb);

  Glossary words_;
  const Glossary& synonyms_;
  std::map<std::string, std::vector<std::string>, std::less<>> library_;
  std::map<std::string, KnownVerb> forms_;
  std::map<std::string, std::vector<VerbRule>> rules_;
};

std::vector<std::string> split_at(std::string_view text, char separator);

}  // namespace troupe::screenplay
