#pragma once

#include <set>

#include "compiler/driver/vocabulary.h"
#include "compiler/editor/open_files.h"
#include "compiler/editor/schema_notes.h"
#include "compiler/editor/traced_files.h"

namespace troupe::editor {

struct Checked {
  Compilation compilation;
  std::set<Path> sought;  ///< The real paths of all that was read, or looked for in vain.
};

/// The compiler as an editor needs it, with all that is slow to load. Servers may use one in turn.
class Toolchain {
 public:
  /// Speech is estimated, whatever `options` says. Warnings that are `allowed` are left out.
  Toolchain(CompileOptions options, std::vector<Code> allowed, const FileSystem& disk);

  /// Takes a script or a `.rules` file.
  Checked check(const Path& path);

  /// One of `vocabulary_kinds`.
  const std::vector<Word>& words(std::string_view kind);

  /// BML's lexemes for one of `lexeme_kind_names`, with the library's names that also serve.
  std::vector<std::string> lexemes(std::string_view kind) const;

  OpenFiles& files() { return files_; }
  const CompileOptions& options() const { return compiler_.options(); }
  const Schemas& schemas() const { return schemas_; }
  const SchemaNotes& notes() const { return notes_; }

 private:
  Compilation check_rules(const Path& path) const;

  std::vector<Code> allowed_;
  const FileSystem& disk_;
  OpenFiles files_;
  std::set<Path> sought_;
  TracedFiles traced_;
  EstimatedVoices voices_;
  Compiler compiler_;
  Schemas schemas_;
  SchemaNotes notes_;
  std::map<std::string, std::vector<Word>> words_;
};

}  // namespace troupe::editor
