#include "runtime/social/roles/beliefs.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe::roles {
namespace {

/// What keeping a match counts as, against looking at a fact.
constexpr std::int64_t work_of_a_match = 10;

bool may_unify(const Words& pattern, const Words& fact) {
  return std::ranges::equal(
      pattern, fact, [](const auto& word, const auto& other) { return is_variable(word) || word == other; });
}

}  // namespace

double Beliefs::score_of(const std::string& who, std::string_view value) const {
  for (const auto* scores : {&by_person, &by_type}) {
    const auto found = scores->find(who);
    if (const auto score = found != scores->end() ? rating_for(found->second, value) : std::nullopt)
      return *score;
  }
  return 0;
}

std::vector<std::string> Beliefs::listed() const {
  constexpr std::size_t most_listed = 200;
  std::vector<std::string> sentences = {"in sight: " +
                                        (in_sight.empty() ? "nobody" : list_words(in_sight, "and"))};
  for (const News& each : news)
    sentences.push_back(each.heard ? fmt::format("{} says \"{}\"", joined(each.fact), trim(*each.heard))
                                   : joined(each.fact));
  for (const auto* facts : {&perceived, &learnt}) {
    for (const Words& fact : *facts) {
      if (sentences.size() < most_listed) sentences.push_back(joined(fact));
    }
  }
  for (const auto& [who, scores] : by_person) {
    for (const Rating& score : scores) {
      if (sentences.size() < most_listed)
        sentences.push_back(fmt::format("{}'s {} is {:.2f}", who, score.value, score.amount));
    }
  }
  return sentences;
}

std::optional<std::string> meaning_of(const std::string& word, const Bindings& bindings) {
  if (!is_variable(word)) return word;
  const auto found = bindings.find(word);
  return found != bindings.end() ? std::optional(found->second) : std::nullopt;
}

bool unify(const Words& pattern, const Words& fact, Bindings& bindings) {
  if (!may_unify(pattern, fact)) return false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (is_variable(pattern[i]) && bindings.try_emplace(pattern[i], fact[i]).first->second != fact[i])
      return false;
  }
  return true;
}

std::vector<Match> Matcher::matches(std::span<const Condition> conditions, const Bindings& given) {
  std::vector<Match> ways = {{given}};
  for (const Condition& condition : conditions) {
    std::vector<Match> next;
    has_looked_ = false;
    for (Match& way : ways) {
      std::vector<Match> against;
      extend(condition, way, condition.is_negated ? against : next);
      if (condition.is_negated && against.empty()) next.push_back(std::move(way));
      if (is_exhausted()) return {};
    }
    failed_ = &condition;
    ways = std::move(next);
    if (ways.empty()) return ways;
  }
  return ways;
}

void Matcher::extend_by_fact(const Condition& condition, const Match& match, std::vector<Match>& found) {
  const bool is_speech = condition.test == Test::says;
  const Words pattern = is_speech ? Words{condition.words.front()} : condition.words;
  const auto add = [&](const Words& fact, std::optional<std::uint64_t> serial) {
    if (--work_left_ < 0 || !may_unify(pattern, fact)) return;
    work_left_ -= work_of_a_match;
    Match longer = match;
    if (serial) longer.news.insert(*serial);
    if (unify(pattern, fact, longer.bindings)) found.push_back(std::move(longer));
  };
  for (const News& news : beliefs_.news) {
    if (news.heard.has_value() != is_speech) continue;
    const auto is_in = [&](const std::string& phrase) {
      return news.heard->find(phrase) != std::string::npos;
    };
    if (!is_speech || condition.words.size() == 1 ||
        std::any_of(condition.words.begin() + 1, condition.words.end(), is_in))
      add(news.fact, news.serial);
  }
  if (is_speech) return;
  for (const Words& fact : beliefs_.perceived) add(fact, std::nullopt);
  for (const Words& fact : beliefs_.learnt) add(fact, std::nullopt);
}

void Matcher::extend(const Condition& condition, const Match& match, std::vector<Match>& found) {
  if (condition.test == Test::fact || condition.test == Test::says)
    return extend_by_fact(condition, match, found);
  work_left_ -= work_of_a_match;
  if (const auto who = condition.words.empty() ? "" : meaning_of(condition.words[0], match.bindings)) {
    if (holds_of(condition, *who, match.bindings)) found.push_back(match);
    return;
  }
  has_looked_ = true;
  for (const std::size_t index : situation_.seen) {
    const Thing& thing = situation_.things[index];
    work_left_ -= work_of_a_match;
    if (thing.is_person && holds_of(condition, thing.name, match.bindings))
      found.emplace_back(match).bindings[condition.words[0]] = thing.name;
  }
}

bool Matcher::holds_of(const Condition& condition, const std::string& who, const Bindings& bindings) const {
  const Words& words = condition.words;
  const auto trait = [&]() -> std::optional<std::string> {
    const Thing* thing = situation_.find(who);
    return thing != nullptr && thing->traits.contains(words[1]) ? std::optional(thing->traits.at(words[1]))
                                                                : std::nullopt;
  };
  const auto amount = [&] {
    return parse_number(trait().value_or("")).value_or(beliefs_.score_of(who, words[1]));
  };
  const auto is_them = [&](std::size_t index) { return situation_.things[index].name == who; };
  switch (condition.test) {
    case Test::sees: return std::ranges::any_of(situation_.seen, is_them);
    case Test::within:
      return situation_.distance(who, meaning_of(words[1], bindings).value_or("")) <= condition.number;
    case Test::above: return amount() > condition.number;
    case Test::below: return amount() < condition.number;
    case Test::trait: return trait() && trait() == meaning_of(words[2], bindings);
    case Test::same: return who == meaning_of(words[1], bindings);
    case Test::after: return to_seconds(situation_.time_of_day) >= condition.number;
    case Test::before: return to_seconds(situation_.time_of_day) < condition.number;
    case Test::waited: return to_seconds(waited_) >= condition.number;
    case Test::fact:
    case Test::says: break;
  }
  return false;
}

}  // namespace troupe::roles
