#include "compiler/scene/rule_table_reading.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/motion/affect.h"
#include "runtime/stage/dialogue/rulebook.h"

namespace troupe {
namespace {

constexpr std::size_t most_moves_in_rule = 32;

using RuleTokens = std::span<const Span>;

/// The tokens of each rule. A rule ends with its line, unless that ends in a comma or an arrow.
std::vector<std::vector<Span>> split_rules(const SourceFile& file) {
  const std::string_view text = file.text();
  std::vector<std::vector<Span>> rules(1);
  const auto mark_at = [&](std::size_t at) -> std::size_t {
    return text[at] == ',' ? 1 : text.substr(at, 2) == "->" ? 2 : 0;
  };
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + std::max<std::size_t>(mark_at(at), 1);
    if (text[at] == '#') {
      end = text.find_first_of("\r\n", at);
    } else if (text[at] == '\n' || text[at] == '\r') {
      if (!rules.back().empty() && mark_at(rules.back().back().begin) == 0) rules.emplace_back();
    } else if (!is_space(text[at])) {
      while (mark_at(at) == 0 && end < text.size() && !is_space(text[end]) && text[end] != '#' &&
             mark_at(end) == 0)
        ++end;
      rules.back().push_back({&file, at, end});
    }
    at = end;
  }
  if (rules.back().empty()) rules.pop_back();
  return rules;
}

std::vector<RuleTokens> between_commas(RuleTokens tokens) {
  std::vector<RuleTokens> items;
  for (auto first = tokens.begin(); first != tokens.end();) {
    const auto comma =
        std::ranges::find(first, tokens.end(), ",", [](const Span& span) { return text_of(span); });
    if (comma != first) items.emplace_back(first, comma);
    first = comma == tokens.end() ? comma : comma + 1;
  }
  return items;
}

Span span_over(RuleTokens tokens) { return {tokens.front().file, tokens.front().begin, tokens.back().end}; }

class RuleReader {
 public:
  RuleReader(const SearchPath& folders, Assets& assets, Diagnostics& diagnostics)
      : folders_(folders), assets_(assets), diagnostics_(diagnostics) {}

  std::optional<DialogueRule> read(RuleTokens tokens) {
    const std::size_t errors = diagnostics_.error_count();
    const Span head = tokens.front();
    const std::optional<Occasion> occasion = name_at(head, occasion_names, "kind of rule");
    if (!occasion) return std::nullopt;
    DialogueRule rule{*occasion};
    tokens = tokens.subspan(1);
    if (!tokens.empty() && text_of(tokens.front()).ends_with('%')) {
      const Span chance = tokens.front();
      rule.chance = number_at({chance.file, chance.begin, chance.end - 1}, "a chance", 0, 100) / 100;
      tokens = tokens.subspan(1);
    }
    const auto arrow = std::ranges::find(tokens, "->", [](const Span& span) { return text_of(span); });
    for (const RuleTokens key : between_commas({tokens.begin(), arrow})) read_key(key, rule);
    if (!has_keys(rule.occasion)) claim(rule.occasion, "", head);
    const bool lists_words = !has_moves(rule.occasion);
    if (has_keys(rule.occasion) && arrow == tokens.begin()) {
      diagnostics_.report(Code::malformed_file, head,
                          fmt::format("'{}' needs a list of what it applies to", text_of(head)));
    } else if (lists_words != (arrow == tokens.end())) {
      diagnostics_.report(
          Code::malformed_file, lists_words ? *arrow : head,
          fmt::format("'{}' {}", text_of(head),
                      lists_words ? "only lists words, and has no '->'" : "needs '->' and then its moves"));
    } else if (!lists_words) {
      read_moves(*arrow, between_commas({arrow + 1, tokens.end()}), rule);
    }
    return diagnostics_.error_count() == errors ? std::optional(std::move(rule)) : std::nullopt;
  }

 private:
  template <class Enum, std::size_t Size>
  std::optional<Enum> name_at(const Span& span, const EnumNames<Enum, Size>& names, std::string_view noun) {
    const std::optional<Enum> found = find_name(names, lower_case(text_of(span)));
    if (!found) {
      diagnostics_.report(Code::bad_value, span, fmt::format("'{}' is no {}", excerpt(text_of(span)), noun))
          .suggest(span, text_of(span), std::vector<std::string>(names.begin(), names.end()));
    }
    return found;
  }

  float number_at(const Span& span, std::string_view noun, double lowest, double highest) {
    const std::optional<double> number = parse_number(text_of(span));
    if (number && *number >= lowest && *number <= highest) return static_cast<float>(*number);
    diagnostics_.report(Code::bad_value, span,
                        fmt::format("{} is a number from {} to {}", noun, lowest, highest));
    return static_cast<float>(lowest);
  }

  void claim(Occasion occasion, const std::string& key, const Span& span) {
    if (const auto [first, is_new] = claimed_.try_emplace({occasion, key}, span); !is_new) {
      diagnostics_
          .report(Code::conflicting_values, span,
                  fmt::format("there is already a rule for '{}'", excerpt(text_of(span))))
          .note(first->second, "it is first given here");
    }
  }

  void check_feeling(const std::string& key, const Span& span) {
    const auto names =
        map_to_vector(known_affects(), [](const Affect& each) { return std::string(each.name); });
    if (std::ranges::find(names, key) == names.end()) {
      diagnostics_.report(Code::bad_value, span, fmt::format("'{}' is no feeling", excerpt(key)))
          .suggest(span, key, names);
    }
  }

  void read_key(RuleTokens words, DialogueRule& rule) {
    const Span span = span_over(words);
    const std::size_t most = rule.occasion == Occasion::weak ? 1 : dialogue::most_words_in_key;
    if (!has_keys(rule.occasion)) {
      diagnostics_.report(Code::malformed_file, span,
                          fmt::format("'{}' takes no words before its '->'", occasion_names[rule.occasion]));
    } else if (words.size() > most) {
      diagnostics_
          .report(Code::limit_exceeded, span,
                  fmt::format("this phrase has {} words, past the limit of {}", words.size(), most))
          .hint("put a comma between two entries");
    } else {
      std::string key;
      for (const Span& word : words) key += (key.empty() ? "" : " ") + dialogue::plain_word(text_of(word));
      if (key.empty()) diagnostics_.report(Code::bad_value, span, "a word needs a letter or a digit");
      if (text_of(span).ends_with('*')) key += '*';
      if (rule.occasion == Occasion::feel || rule.occasion == Occasion::hold) check_feeling(key, span);
      claim(rule.occasion, key, span);
      rule.keys.push_back(std::move(key));
    }
  }

  void read_moves(const Span& arrow, const std::vector<RuleTokens>& moves, DialogueRule& rule) {
    if (moves.empty())
      diagnostics_.report(Code::malformed_file, arrow, "a gesture or a face must follow '->'");
    if (moves.size() > most_moves_in_rule) {
      diagnostics_.report(Code::limit_exceeded, arrow, "this rule is past the limit of 32 moves");
      return;
    }
    for (const RuleTokens tokens : moves) {
      RuleMove& move = rule.moves.emplace_back();
      const bool is_face = tokens.size() > 1 && lower_case(text_of(tokens[0])) == "face";
      const Span& named = tokens[is_face ? 1 : 0];
      const XmlValue name{std::string(text_of(named)), named};
      if (is_face) {
        move.face = assets_.expression(name, folders_);
      } else {
        move.gesture = assets_.gesture(name, folders_);
      }
      for (const Span& option : tokens.subspan(is_face ? 2 : 1)) read_option(option, move);
    }
  }

  void read_option(const Span& span, RuleMove& move) {
    enum class Option : std::uint8_t { size, weight, repeats, aim };
    constexpr EnumNames<Option, 4> options = {{"size", "weight", "repeats", "aim"}};
    const std::size_t sign = text_of(span).find('=');
    if (sign == std::string_view::npos) {
      diagnostics_
          .report(Code::malformed_file, span,
                  fmt::format("'{}' is no option such as size=0.8", excerpt(text_of(span))))
          .hint("put a comma between two moves");
      return;
    }
    const Span value{span.file, span.begin + sign + 1, span.end};
    const std::optional<Option> option =
        name_at({span.file, span.begin, span.begin + sign}, options, "option of a move");
    if (option == Option::size) move.size = number_at(value, "a size", 0, 2);
    if (option == Option::weight) move.weight = number_at(value, "a weight", 0, 100);
    if (option == Option::repeats) move.repeats = static_cast<int>(number_at(value, "repeats", 1, 10));
    if (option == Option::aim) move.aim = name_at(value, move_aim_names, "aim").value_or(MoveAim::any);
  }

  const SearchPath& folders_;
  Assets& assets_;
  Diagnostics& diagnostics_;
  std::map<std::pair<Occasion, std::string>, Span> claimed_;
};

}  // namespace

std::vector<DialogueRule> read_rule_table(const SourceFile& file, const SearchPath& folders, Assets& assets,
                                          Diagnostics& diagnostics) {
  RuleReader reader(folders, assets, diagnostics);
  std::vector<DialogueRule> rules;
  for (const std::vector<Span>& tokens : split_rules(file)) {
    if (std::optional<DialogueRule> rule = reader.read(tokens)) rules.push_back(std::move(*rule));
  }
  return rules;
}

}  // namespace troupe
