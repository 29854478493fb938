#pragma once

#include "compiler/screenplay/clauses.h"
#include "compiler/screenplay/room.h"

namespace troupe::screenplay {

/// A rule that a clause fits.
struct Match {
  const VerbRule* rule = nullptr;
  std::map<std::string, const Phrase*> slots;
  std::optional<Token> owner;            ///< Of a word that the rule names, as in "shakes Sam's hand".
  std::vector<const Phrase*> left_over;  ///< Each has a preposition.
  std::size_t trifles = 0;               ///< How many phrases and particles it passes over, at no loss.
};

/// The rule of the clause's verb that leaves least over, then passes over least, and of those the first.
std::optional<Match> match_of(const Clause& clause, const Lexicon& lexicon, const Room& room,
                              const Character* doer = nullptr);

/// The first rule for a phrase that another rule has left over, and that is `alone` in a clause.
std::optional<Match> match_of_left_over(const Clause& alone, const VerbRule* beside, const Lexicon& lexicon,
                                        const Room& room, const Character* doer);

/// Whether it stands for a thing that was named before.
bool refers_back(const Phrase& phrase);

/// Whether nothing is lost where a phrase is not performed.
bool is_trifle(const Phrase& phrase, const Lexicon& lexicon);

/// The expression that the last of some words names, or that an adverb does.
std::optional<std::string> feeling_in(std::span<const std::string> words, const Lexicon& lexicon);

/// What can be performed that is most like a clause that cannot.
std::string nearest_to(const Clause& clause, const Lexicon& lexicon, const Room& room);

}  // namespace troupe::screenplay
