#pragma once

#include "compiler/screenplay/directing.h"
#include "compiler/screenplay/matching.h"

namespace troupe::screenplay {

using Players = std::vector<Player*>;

/// Finds whom and what the words of a clause stand for.
class Referents {
 public:
  explicit Referents(const SceneReading& reading)
      : reading_(reading), blocking_(reading.blocking), room_(blocking_.room) {}

  /// A pronoun is the latest to have been named whom it can be, and settles a gender that nothing has told.
  Players people(std::span<const Token> tokens, const Player* other_than) const;

  /// The id that a slot of a rule's action comes to. `usual` are the kinds of prop to use where the clause
  /// names none.
  std::optional<std::string> value_of(const std::string& slot, std::span<const std::string> usual,
                                      const Match& match, Player& doer, const Span& span) const;

  /// Puts what a description names in the room. False unless all that it says is then so.
  bool furnish(const Clause& clause) const;

  /// A second thing of the same kind, which the phrase names.
  std::optional<std::string> another(const std::string& id, const Phrase& phrase) const;

  Players fellows;  ///< Who do the same together, and so each have a thing of their own.

 private:
  /// With no name, it is the other who was named last.
  std::optional<std::string> person(std::span<const Token> tokens, const Player& doer) const;

  std::optional<std::string> named(const Phrase& phrase, bool is_portable, const Player& doer) const;

  std::optional<std::string> unnamed_thing(std::span<const std::string> kinds, bool may_add,
                                           const Player& doer, const Span& span) const;

  const SceneReading& reading_;
  Blocking& blocking_;
  Room& room_;
};

}  // namespace troupe::screenplay
