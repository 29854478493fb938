#pragma once

#include <functional>

#include "compiler/driver/script_batch.h"
#include "compiler/source/revision.h"

namespace troupe {

/// Files as they are after certain fixes. Nothing reaches the disk through it.
class RepairedFiles final : public FileSystem {
 public:
  /// Only the files that `may_change` are repaired.
  RepairedFiles(const FileSystem& beneath, std::function<bool(const Path&)> may_change)
      : beneath_(beneath), may_change_(std::move(may_change)) {}

  /// Applies the batch's certain fixes and checks again, until there are none left. `compiler` must read
  /// from this.
  void repair(ScriptBatch& batch, const Compiler& compiler);

  /// Of the files that changed, in the order of their real paths.
  std::vector<const Revision*> revisions() const;

  PathKind kind(const Path& path) const override { return beneath_.kind(path); }
  Result<std::string> read(const Path& path, std::size_t limit) const override;
  std::vector<std::string> list(const Path& folder) const override { return beneath_.list(folder); }
  bool permits(const Path& path) const override { return beneath_.permits(path); }

 private:
  /// Gives the real paths of the files that changed.
  std::set<Path> apply_certain_fixes(std::span<const Diagnostic> diagnostics);

  const FileSystem& beneath_;
  std::function<bool(const Path&)> may_change_;
  std::map<Path, Revision> revisions_;  ///< By real path, so that a file with two names is repaired once.
};

}  // namespace troupe
