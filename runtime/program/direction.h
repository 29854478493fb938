#pragma once

#include <memory>

#include "runtime/base/interval_index.h"
#include "runtime/program/action.h"
#include "runtime/social/nonverbal/style.h"

namespace troupe {

struct Characters;
struct Gathering;

/// When a rule of body language applies; docs/dialogue.md says what each means.
enum class Occasion : std::uint8_t {
  // clang-format off
  weak, contact, negation, word, opening, act, feel, hold, hear,
  question, beat, accent, nod, asked, follow, rest, wait, friendly, unfriendly
  // clang-format on
};
inline constexpr EnumNames<Occasion, 19> occasion_names = {
    {"weak", "contact", "negation", "word", "opening", "act", "feel", "hold", "hear", "question", "beat",
     "accent", "nod", "asked", "follow", "rest", "wait", "friendly", "unfriendly"}};

/// Whether rules of that kind are looked up by a word, an act or an emotion.
constexpr bool has_keys(Occasion occasion) { return occasion <= Occasion::hear; }

constexpr bool has_moves(Occasion occasion) { return occasion > Occasion::negation; }

/// Where the addressee must stand for a gesture to be directed at them.
enum class MoveAim : std::uint8_t { any, ahead, side };
inline constexpr EnumNames<MoveAim, 3> move_aim_names = {{"any", "ahead", "side"}};

/// One of the things that a rule may choose: a gesture or a face.
struct RuleMove {
  std::optional<Id<Gesture>> gesture;
  std::optional<Id<Expression>> face;
  float size = 1;    ///< A gesture's extent, or a face's intensity.
  float weight = 1;  ///< How often it is chosen, against the rule's other moves.
  std::optional<int> repeats;
  MoveAim aim = MoveAim::any;
};

struct DialogueRule {
  Occasion occasion = Occasion::word;
  float chance = 1;
  std::vector<std::string> keys;  ///< In lower case, with one space between words. A final `*` is any ending.
  std::vector<RuleMove> moves;
};

struct RuleTable {
  std::string language;  ///< Such as `de`; empty for the table that all languages share.
  std::vector<DialogueRule> rules;
};

/// What the directors need in order to add their cues to a program.
struct Direction {
  std::vector<RuleTable> tables;
  std::vector<social::Style> styles;  ///< By actor; or none, where all are usual and there is no gathering.
  std::vector<std::shared_ptr<const Gathering>> gatherings;  ///< No actor is in two.
  std::shared_ptr<const Characters> characters;
  bool is_matched = false;  ///< It is one of several variants, so no choice may follow from a voice.
  /// By actor, once gatherings have been acted out: when one of them directs the body. It is never saved.
  std::vector<std::vector<Interval>> gathered;

  social::Style style_of(std::size_t actor) const {
    return actor < styles.size() ? styles[actor] : social::Style();
  }
};

}  // namespace troupe
