#pragma once

#include "compiler/screenplay/referents.h"

namespace troupe::screenplay {

/// A door that is said to open or shut by itself, and the number of beats before that.
struct Swing {
  Span span;
  std::size_t beat = 0;
  bool opens = false;
};

/// Turns the rules that the clauses of one sentence fit into beats.
class RulePerformer {
 public:
  RulePerformer(const SceneReading& reading, std::vector<Swing>& swings)
      : reading_(reading), blocking_(reading.blocking), referents_(reading), swings_(swings) {}

  /// Has the subjects do what a rule says, and warns of what it leaves out. False if it cannot be done.
  bool perform(const Clause& clause, const Match& match);

  /// Performs what nobody does, as in "the doorbell rings".
  bool happen(const Clause& clause) const;

  /// After a thing that is not there, "it" may well mean that.
  void lose_track(const Phrase& phrase) const;

  void show_manner(const Clause& clause, Player& doer, bool is_meanwhile) const;

  /// Performs a phrase such as "at the window" or "with a sigh" by a rule of its own.
  bool perform_left_over(const Phrase& phrase, const VerbRule* beside, const Clause& clause);

  Players subjects;
  Character* introduced = nullptr;  ///< The last whom the sentence has named for the first time.

 private:
  std::optional<XmlElement> action_for(const ActionPattern& pattern, const Clause& clause, const Match& match,
                                       Player& doer) const;

  /// "The door" of one who is at a car or a fridge is not the room's.
  bool means_another_door(const Match& match, const Player& doer) const;

  /// Does an action for the second of "two cups" too.
  void act(XmlElement action, const ActionPattern& pattern, const Match& match);

  /// What "it" means after an action: the thing that the clause names, before any that its rule brings in.
  void note_thing(const XmlElement& action, const ActionPattern& pattern, const Match& match) const;

  bool perform_by(Player& doer, const Clause& clause, const Match& match);

  void report_shortfalls(const Clause& clause, const Match& match, std::span<const Phrase* const> lost) const;

  const SceneReading& reading_;
  Blocking& blocking_;
  Referents referents_;
  std::vector<Swing>& swings_;
};

}  // namespace troupe::screenplay
