#pragma once

#include "compiler/roles/outline.h"
#include "compiler/roles/role_draft.h"

namespace troupe::roles {

/// A variable as it is written, or else a word in lower case. `I`, `me` and `my` give the actor's own
/// variable.
XmlValue word_of(const rule_text::Node& name);

/// Likewise, and it is noted as a thing or as a variable that must be bound.
std::string mention(const rule_text::Node& name, Mentions& mentions);

/// With `am`, `have` and `an` as `is`, `has` and `a`.
std::vector<XmlValue> words_of(const rule_text::Node& fact);
Words texts_of(const std::vector<XmlValue>& words);

struct WrittenCondition {
  Condition condition;
  Span span;
  std::vector<XmlValue> words;  ///< Of a fact.
};

/// The `when` and `unless` lines of a block.
struct Premises {
  std::vector<WrittenCondition> conditions;  ///< Those that bind variables come first.
  std::vector<XmlValue> bound;
  std::vector<XmlValue> loose;  ///< Variables of `unless` lines, which may stand for anyone.
  Mentions mentions;

  std::vector<Condition> lowered() const;
};

Premises premises_of(const Block& block, rule_text::Names& values, Lowering& lowering);

/// Reports each of `needed` that nothing binds, and each loose variable that seems a slip for a bound one.
void check_bindings(const Premises& premises, std::span<const XmlValue> needed, Diagnostics& diagnostics);

}  // namespace troupe::roles
