#pragma once

#include "compiler/roles/outline.h"
#include "compiler/roles/role_draft.h"

namespace troupe::roles {

/// Reads action lines, and writes out the sequences that they call.
class StepReader {
 public:
  StepReader(const std::vector<Block>& sequences, const rule_text::Losses& losses, Lowering& lowering);

  /// Those with errors are left out.
  std::vector<DraftStep> steps_of(const Block& block);

 private:
  Lowering& lowering_;
  rule_text::Names names_;
  std::vector<std::vector<DraftStep>> sequences_;
  std::size_t written_out_ = 0;
};

Reach reach_of(const RoleStep& step);

}  // namespace troupe::roles
