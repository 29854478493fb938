#pragma once

#include "compiler/rule_text/rule_files.h"

namespace troupe::roles {

/// A heading, and the lines beneath it.
struct Block {
  const rule_text::Node* heading;
  std::vector<const rule_text::Node*> lines;
  bool is_whole = true;  ///< No line of it was lost.

  XmlValue name() const { return heading->part("name")->name(); }
};

struct RoleOutline : Block {
  std::vector<Block> blocks;  ///< Its types, behaviours and norms.
};

struct Outline {
  std::vector<RoleOutline> roles;
  std::vector<Block> sequences;
};

/// Reports the lines that stand under a heading where they mean nothing.
Outline outline_of(const rule_text::RuleFiles& files, Diagnostics& diagnostics);

}  // namespace troupe::roles
