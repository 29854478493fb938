#pragma once

#include "compiler/roles/conditions.h"

namespace troupe::roles {

/// The source of what is in a draft's book.
struct Sources {
  struct OfNorm {
    Premises premises;
    XmlValue behaviour;
  };

  std::vector<Premises> behaviours;
  std::vector<OfNorm> norms;
  std::vector<Premises> types;
  std::vector<WrittenCondition> forgotten;
  rule_text::Names type_names;
};

/// Reports the names in conditions and norms that nothing declares. Where the files are whole, it also
/// reports what can never apply, and norms that contradict each other.
void check_roles(RoleDraft& draft, Sources& sources, const rule_text::Losses& losses, Lowering& lowering);

}  // namespace troupe::roles
