#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/rule_text/names.h"
#include "compiler/rule_text/rule_files.h"
#include "runtime/program/characters.h"

namespace troupe::roles {

extern const rule_text::Language language;

/// What some lines mention that only a scene can check.
struct Mentions {
  std::vector<XmlValue> things;     ///< Actors, props and places.
  std::vector<XmlValue> variables;  ///< Those that something else must bind.
};

struct DraftStep {
  RoleStep step;
  Span span;
  Mentions mentions;
  std::optional<Path> script;  ///< It has no moves until it is known who plays it.
};

/// The roles of some files, before anyone is cast in them.
struct RoleDraft {
  RoleBook book;
  std::vector<std::vector<DraftStep>> deeds;  ///< By behaviour, with its sequences written out.
  std::vector<Span> behaviour_spans;
  std::vector<std::vector<XmlValue>> things;  ///< By role: the actors, props and places that it names.
  std::vector<XmlValue> variables;            ///< Each where it is first bound.
  rule_text::Names roles;
  rule_text::Names values;
};

RoleDraft lower_roles(const rule_text::RuleFiles& files, Lowering& lowering);

}  // namespace troupe::roles
