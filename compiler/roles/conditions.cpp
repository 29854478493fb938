#include "compiler/roles/conditions.h"

#include <fmt/core.h>

#include "compiler/rule_text/amounts.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/social/groups/category.h"

namespace troupe::roles {
namespace {

using rule_text::Node;

constexpr std::size_t most_conditions = 64;
constexpr double tallest = 3;

class ConditionReader {
 public:
  ConditionReader(rule_text::Names& values, Lowering& lowering) : values_(values), lowering_(lowering) {}

  void read(const Node& node, bool is_unless) {
    written_ = {{.is_negated = is_unless != node.has("not"), .written = std::string(node.written())},
                node.span};
    subjects_.clear();
    node.kind == "fact" ? read_fact(node) : read_test(node);
    for (XmlValue& variable : subjects_)
      (written_.condition.is_negated ? premises.loose : premises.bound).push_back(std::move(variable));
    if (written_.condition.is_negated != is_unless) written_.condition.written = without_not(node);
    premises.conditions.push_back(written_);
  }

  Premises premises;

 private:
  /// A trace says that a negated condition "holds", which must be said of what is negated.
  static std::string without_not(const Node& node) {
    std::string text(node.written());
    if (const std::size_t at = lower_case(text).find(" not "); at != std::string::npos) text.erase(at, 4);
    return text;
  }

  /// Whom a test is about. The test binds it, if nothing has.
  void add_subject(const Node& name) {
    const XmlValue word = word_of(name);
    (is_variable(word.text) ? subjects_ : premises.mentions.things).push_back(word);
    written_.condition.words.push_back(word.text);
  }

  bool is_thing(const XmlValue& word) const {
    return is_variable(word.text) || std::ranges::any_of(lowering_.names, [&](const auto& entry) {
             return lower_case(entry.first) == word.text;
           });
  }

  void read_fact(const Node& node) {
    Condition& condition = written_.condition;
    std::vector<XmlValue> words = words_of(node);
    const bool is_about_being = words.size() > 2 && words[1].text == "is";
    if (is_about_being && words[2].text == "not" &&
        ((words.size() == 4 && is_thing(words[3])) || (words.size() == 5 && words[3].text == "a"))) {
      words.erase(words.begin() + 2);
      condition.is_negated = !condition.is_negated;
    }
    if (is_about_being && words.size() == 3 && is_thing(words[2])) {
      condition.test = Test::same;
      add_subject(node.parts.front());
      condition.words.push_back(mention(node.parts.back(), premises.mentions));
      return;
    }
    // An act is written as everywhere else, with capitals, and is no variable.
    if (words.size() == 3 && words[1].text == "does" && find_name(social::category_names, words[2].text))
      words[2].text = lower_case(words[2].text);
    condition.words = texts_of(words);
    std::ranges::copy_if(words, std::back_inserter(subjects_), is_variable, &XmlValue::text);
    written_.words = std::move(words);
  }

  void read_quality(const Node& node) {
    Condition& condition = written_.condition;
    const Node& owner = *node.part("owner");
    add_subject(owner.parts.front());
    const std::vector<const Node*> names = node.all("name");
    const XmlValue quality = names[0]->name();
    condition.words.push_back(quality.text);
    if (node.kind == "comparing") {
      const bool is_height = quality.text == "height";
      if (!is_height) values_.use(quality);
      condition.test = node.has("above") ? Test::above : Test::below;
      condition.number = is_height ? rule_text::number_in(*node.part("amount"), 0, tallest,
                                                          lowering_.diagnostics, {"m", "metres", "meters"})
                                   : rule_text::number_in(*node.part("amount"), -1, 1, lowering_.diagnostics);
      return;
    }
    condition.test = Test::trait;
    condition.words.push_back(names[1]->name().text);
    rule_text::Names traits("trait", {}, lowering_.diagnostics);
    for (const auto& [trait, value] : traits_of(*appearance_from({}))) traits.mention({trait});
    if (!traits.use(quality)) return;
    if (const Result<Appearance> looks = appearance_from({{quality.text, condition.words[2]}}); !looks)
      lowering_.diagnostics.report(Code::bad_value, names[1]->span, looks.error().message);
  }

  void read_phrases(const Node& node) {
    for (const Node* text : node.all("text")) {
      const std::string& phrase = written_.condition.words.emplace_back(heard_form(text->text().text));
      if (trim(phrase).empty())
        lowering_.diagnostics.report(Code::bad_value, text->span, "there is no word in this to listen for");
    }
  }

  void read_test(const Node& node) {
    Condition& condition = written_.condition;
    const std::vector<const Node*> names = node.all("name");
    if (node.kind == "comparing" || node.kind == "trait") return read_quality(node);
    if (!names.empty()) add_subject(*names[0]);
    if (node.kind == "seeing") {
      condition.test = Test::sees;
    } else if (node.kind == "nearness") {
      condition.test = Test::within;
      condition.words.push_back(names.size() > 1 ? mention(*names[1], premises.mentions)
                                                 : std::string(oneself));
      condition.number = rule_text::metres_in(*node.part("amount"), lowering_.diagnostics);
    } else if (node.kind == "saying") {
      condition.test = Test::says;
      read_phrases(node);
    } else if (node.kind == "clock") {
      condition.test = node.has("after") ? Test::after : Test::before;
      condition.number =
          to_seconds(rule_text::time_of_day_in(node.part("number")->text(), lowering_.diagnostics));
    } else {
      condition.test = Test::waited;
      condition.number = to_seconds(rule_text::time_in(*node.part("amount"), lowering_.diagnostics));
    }
  }

  rule_text::Names& values_;
  Lowering& lowering_;
  WrittenCondition written_;
  std::vector<XmlValue> subjects_;
};

/// Each rank needs only what those before it bind, so the order of the lines does not matter.
int rank_of(const WrittenCondition& written) {
  const Condition& condition = written.condition;
  if (condition.is_negated) return 3;
  if (condition.test == Test::fact || condition.test == Test::says) return 0;
  const bool relates = condition.test == Test::within || condition.test == Test::same;
  return relates && is_variable(condition.words[1]) && condition.words[1] != oneself ? 2 : 1;
}

}  // namespace

XmlValue word_of(const Node& name) {
  XmlValue word = name.text();
  const std::string lower = lower_case(word.text);
  if (lower == "i" || lower == "me" || lower == "my") {
    word.text = std::string(oneself);
  } else if (!is_variable(word.text)) {
    word.text = lower;
  }
  return word;
}

std::string mention(const Node& name, Mentions& mentions) {
  const XmlValue word = word_of(name);
  (is_variable(word.text) ? mentions.variables : mentions.things).push_back(word);
  return word.text;
}

std::vector<XmlValue> words_of(const Node& fact) {
  std::vector<XmlValue> words;
  for (const Node& name : fact.parts) {
    std::string& text = words.emplace_back(word_of(name)).text;
    text = text == "am" ? "is" : text == "have" ? "has" : text == "an" ? "a" : text;
  }
  return words;
}

Words texts_of(const std::vector<XmlValue>& words) { return map_to_vector(words, &XmlValue::text); }

std::vector<Condition> Premises::lowered() const {
  return map_to_vector(conditions, &WrittenCondition::condition);
}

Premises premises_of(const Block& block, rule_text::Names& values, Lowering& lowering) {
  ConditionReader reader(values, lowering);
  std::vector<WrittenCondition>& conditions = reader.premises.conditions;
  for (const Node* line : block.lines) {
    for (const Node* condition : line->all("condition"))
      reader.read(condition->parts.front(), line->kind == "unless");
    if (conditions.size() <= most_conditions) continue;
    lowering.diagnostics.report(Code::limit_exceeded, line->span, "this is past the limit of 64 conditions");
    conditions.resize(most_conditions);
    break;
  }
  std::ranges::stable_sort(conditions, {}, rank_of);
  return std::move(reader.premises);
}

void check_bindings(const Premises& premises, std::span<const XmlValue> needed, Diagnostics& diagnostics) {
  Words bound = texts_of(premises.bound);
  std::erase(bound, oneself);
  std::ranges::sort(bound);
  bound.erase(std::unique(bound.begin(), bound.end()), bound.end());
  UnknownNames unknown;
  const auto check = [&](const XmlValue& variable, bool is_needed) {
    if (variable.text == oneself || std::ranges::binary_search(bound, variable.text) ||
        (!is_needed && !nearest_name(variable.text, bound)))
      return;
    Diagnostic* diagnostic = unknown.report(
        Code::unbound_variable, variable,
        fmt::format("no 'when' line says who or what '{}' is", variable.text), bound, diagnostics);
    if (diagnostic != nullptr && !nearest_name(variable.text, bound))
      diagnostic->hint(
          "a word with a capital is a variable; write the names of actors, props and places in lower case");
  };
  for (const XmlValue& variable : premises.mentions.variables) check(variable, true);
  for (const XmlValue& variable : premises.loose) check(variable, false);
  for (const XmlValue& variable : needed) check(variable, true);
}

}  // namespace troupe::roles
