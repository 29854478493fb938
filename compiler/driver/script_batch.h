#pragma once

#include "compiler/driver/compiler.h"

namespace troupe {

/// What compiling many scripts has found. Their programs are not kept.
struct ScriptBatch {
  explicit ScriptBatch(std::vector<Path> paths)
      : scripts(std::move(paths)), compilations(scripts.size()), model_reports(scripts.size()) {}

  /// Compiles, in parallel, all of the scripts or those at the given places.
  void check(const Compiler& compiler);
  void check(const Compiler& compiler, std::span<const std::size_t> places);

  /// Every file that was read, sorted.
  std::vector<Path> inputs() const;

  std::vector<Path> scripts;
  std::vector<Compilation> compilations;
  std::vector<std::string> model_reports;  ///< Empty but for a file that is itself an avatar or a set.
};

/// In the compilations' order. What several of them found in a file that they share is there once.
std::vector<Diagnostic> merged_diagnostics(std::span<const Compilation> compilations);

}  // namespace troupe
