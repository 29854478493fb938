#include "compiler/roles/outline.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe::roles {
namespace {

using rule_text::Node;

/// The headings under which a kind of line may stand; none for those of a role itself.
std::vector<std::string> homes_of(std::string_view kind) {
  if (kind == "including") return {"type"};
  if (kind == "scores" || kind == "when" || kind == "unless") return {"behaviour", "norm", "type"};
  if (kind == "duty") return {"norm"};
  if (kind == "action") return {"behaviour", "norm", "sequence"};
  if (kind == "learning" || kind == "rerating") return {"behaviour", "norm"};
  return {};
}

class Outliner {
 public:
  Outliner(Outline& outline, Diagnostics& diagnostics) : outline_(outline), diagnostics_(diagnostics) {}

  void add(const Node& line) {
    if (line.kind == rule_text::broken) return lose(line);
    if (line.kind == "role") {
      role_ = &outline_.roles.emplace_back(RoleOutline{{&line}});
      open(nullptr);
      has_lost_role_ = false;
    } else if (line.kind == "sequence") {
      open(&outline_.sequences.emplace_back(Block{&line}));
    } else if (const std::vector<std::string> homes = homes_of(line.kind); !homes.empty()) {
      add_to_block(line, homes);
    } else if (role_ == nullptr) {
      if (!std::exchange(has_lost_role_, true)) misplace(line, {"role"});
      open(nullptr);
      has_lost_block_ = true;
    } else if (line.kind == "behaviour" || line.kind == "norm" || line.kind == "type") {
      open(&role_->blocks.emplace_back(Block{&line}));
    } else {
      role_->lines.push_back(&line);
    }
  }

 private:
  void open(Block* block) {
    block_ = block;
    has_lost_block_ = false;
  }

  void lose(const Node& line) {
    const auto began = [&](std::string_view opening) { return line.has(opening); };
    if (began("role")) role_ = nullptr;
    has_lost_role_ |= role_ == nullptr;
    if (std::ranges::any_of(std::array{"role", "sequence", "behaviour", "behavior", "rule", "norm", "type"},
                            began))
      block_ = nullptr;
    if (block_ != nullptr) block_->is_whole = false;
    has_lost_block_ = true;
  }

  void add_to_block(const Node& line, const std::vector<std::string>& homes) {
    if (block_ != nullptr && std::ranges::count(homes, block_->heading->kind) > 0)
      return block_->lines.push_back(&line);
    if (!std::exchange(has_lost_block_, true)) misplace(line, homes);
    if (block_ != nullptr) block_->is_whole = false;
  }

  void misplace(const Node& line, const std::vector<std::string>& homes) {
    diagnostics_.report(Code::rule_syntax, line.span,
                        fmt::format("this line belongs under a line that begins with {}", list_words(homes)));
  }

  Outline& outline_;
  Diagnostics& diagnostics_;
  RoleOutline* role_ = nullptr;
  Block* block_ = nullptr;
  bool has_lost_role_ = false;  ///< So what follows is out of place through a fault that has its message.
  bool has_lost_block_ = false;
};

}  // namespace

Outline outline_of(const rule_text::RuleFiles& files, Diagnostics& diagnostics) {
  Outline outline;
  for (const std::vector<Node>& lines : files.files()) {
    Outliner outliner(outline, diagnostics);
    for (const Node& line : lines) outliner.add(line);
  }
  return outline;
}

}  // namespace troupe::roles
