#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// What a schema allows, in the form that is needed to tidy a document and to explain its faults.
namespace troupe {

struct NumberRule {
  double lowest;
  double highest;
  bool whole = false;
};

/// A value is good if any one part of its rule takes it.
struct ValueRule {
  std::vector<std::string> keywords;
  std::optional<NumberRule> number;
  bool time = false;
  bool any_text = false;
  bool expression = false;  ///< A small language of its own, which the front end reads and reports on.
  std::function<bool(const std::string&)> pattern;
  std::string pattern_meaning;
};

struct AttributeRule {
  std::string name;
  bool required = false;
  ValueRule value;
};

struct ElementRule;

struct ChildRule {
  std::string name;
  bool required = false;
  bool repeats = false;
  const ElementRule* rule = nullptr;
};

/// Children come in any order.
struct ElementRule {
  std::vector<AttributeRule> attributes;
  std::vector<ChildRule> children;
  std::optional<ValueRule> value;
  bool prose = false;  ///< Its text is kept as it is, and may hold its children.
};

/// The rule of that name, or null.
template <class Rule>
const Rule* rule_named(const std::vector<Rule>& rules, std::string_view name) {
  const auto found = std::ranges::find(rules, name, &Rule::name);
  return found == rules.end() ? nullptr : &*found;
}

/// The rule for a child of that name; null if `parent` is null or takes none.
inline const ElementRule* child_rule(const ElementRule* parent, std::string_view name) {
  const ChildRule* child = parent != nullptr ? rule_named(parent->children, name) : nullptr;
  return child != nullptr ? child->rule : nullptr;
}

}  // namespace troupe
