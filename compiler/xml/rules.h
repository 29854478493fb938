#pragma once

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

}  // namespace troupe
