#pragma once

#include <map>
#include <span>

#include "runtime/program/direction.h"
#include "runtime/stage/dialogue/wording.h"

namespace troupe::dialogue {

inline constexpr std::size_t most_words_in_key = 4;

struct WordMatch {
  const DialogueRule* rule = nullptr;
  std::size_t length = 0;  ///< In words.
  std::string key;
};

/// Looks rules up. A language's own table comes before the one that all languages share.
class Rulebook {
 public:
  explicit Rulebook(const Direction& direction);

  /// Null where there is no such rule.
  const DialogueRule* find(const std::string& language, Occasion occasion, const std::string& key = "") const;

  /// The longest key that `words` begin with, within their phrase.
  WordMatch match(const std::string& language, Occasion occasion, std::span<const Word> words) const;

 private:
  std::map<std::tuple<std::string, Occasion, std::string>, const DialogueRule*> rules_;
};

}  // namespace troupe::dialogue
