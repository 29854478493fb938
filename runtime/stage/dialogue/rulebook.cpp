#include "runtime/stage/dialogue/rulebook.h"

namespace troupe::dialogue {
namespace {

constexpr std::size_t longest_stem = 40;  ///< In bytes.

}  // namespace

Rulebook::Rulebook(const Direction& direction) {
  for (const RuleTable& table : direction.tables) {
    for (const DialogueRule& rule : table.rules) {
      if (!has_keys(rule.occasion)) rules_.try_emplace({table.language, rule.occasion, ""}, &rule);
      for (const std::string& key : rule.keys)
        rules_.try_emplace({table.language, rule.occasion, key}, &rule);
    }
  }
}

const DialogueRule* Rulebook::find(const std::string& language, Occasion occasion,
                                   const std::string& key) const {
  auto found = rules_.find({language, occasion, key});
  if (found == rules_.end()) found = rules_.find({"", occasion, key});
  return found != rules_.end() ? found->second : nullptr;
}

WordMatch Rulebook::match(const std::string& language, Occasion occasion, std::span<const Word> words) const {
  WordMatch best;
  std::string before;
  for (std::size_t i = 0; i < std::min(words.size(), most_words_in_key); ++i) {
    const std::string& text = words[i].text;
    const DialogueRule* rule = find(language, occasion, before + text);
    for (std::size_t stem = std::min(text.size(), longest_stem); rule == nullptr && stem > 0; --stem)
      rule = find(language, occasion, before + text.substr(0, stem) + '*');
    if (rule != nullptr) best = {rule, i + 1, before + text};
    if (words[i].closes_phrase) break;
    before += text + ' ';
  }
  return best;
}

}  // namespace troupe::dialogue
