#include "compiler/driver/repair.h"

#include <algorithm>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

/// Null unless just one fix is certain, and that keeps to one file.
const Fix* certain_fix_of(const Diagnostic& diagnostic) {
  if (std::ranges::count(diagnostic.fixes, true, &Fix::certain) != 1) return nullptr;
  const Fix& fix = *std::ranges::find(diagnostic.fixes, true, &Fix::certain);
  const auto is_elsewhere = [&](const Edit& edit) { return edit.file != fix.edits.front().file; };
  return fix.edits.empty() || std::ranges::any_of(fix.edits, is_elsewhere) ? nullptr : &fix;
}

}  // namespace

std::set<Path> RepairedFiles::apply_certain_fixes(std::span<const Diagnostic> diagnostics) {
  std::map<Path, std::vector<const Fix*>> by_file;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Fix* fix = certain_fix_of(diagnostic);
    if (fix == nullptr) continue;
    const Path& path = fix->edits.front().file;
    const Path real = real_path(path);
    if (!revisions_.contains(real)) {
      if (!may_change_(path)) continue;
      Result<std::string> bytes = beneath_.read(path, limits::source_bytes);
      if (!bytes) continue;
      revisions_.emplace(real, Revision(path, std::move(*bytes)));
    }
    by_file[real].push_back(fix);
  }
  std::set<Path> changed;
  for (const auto& [real, fixes] : by_file) {
    if (revisions_.at(real).apply(fixes)) changed.insert(real);
  }
  return changed;
}

void RepairedFiles::repair(ScriptBatch& batch, const Compiler& compiler) {
  // A round mends up to 1,000 errors in each file.
  constexpr int most_rounds = 100;
  std::set<std::pair<Path, std::uint64_t>> states;
  for (int round = 0; round < most_rounds; ++round) {
    const std::set<Path> changed = apply_certain_fixes(merged_diagnostics(batch.compilations));
    std::set<Path> names;
    for (const Path& input : changed.empty() ? std::vector<Path>() : batch.inputs()) {
      if (changed.contains(real_path(input))) names.insert(input);
    }
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < batch.scripts.size(); ++i) {
      if (std::ranges::any_of(batch.compilations[i].inputs,
                              [&](const Path& input) { return names.contains(input); }))
        places.push_back(i);
    }
    batch.check(compiler, places);
    // Two scripts may want opposite things of a file that they share.
    const std::size_t known = states.size();
    for (const Path& real : changed) states.emplace(real, hash_bytes(revisions_.at(real).after()));
    if (states.size() == known) return;
  }
}

std::vector<const Revision*> RepairedFiles::revisions() const {
  std::vector<const Revision*> changed;
  for (const auto& [real, revision] : revisions_) {
    if (revision.after() != revision.before()) changed.push_back(&revision);
  }
  return changed;
}

Result<std::string> RepairedFiles::read(const Path& path, std::size_t limit) const {
  const auto found =
      revisions_.empty() || !permits(path) ? revisions_.end() : revisions_.find(real_path(path));
  if (found == revisions_.end()) return beneath_.read(path, limit);
  return found->second.after();
}

}  // namespace troupe
