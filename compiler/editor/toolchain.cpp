#include "compiler/editor/toolchain.h"

#include "compiler/bml/lexicon.h"
#include "compiler/scene/rule_table_reading.h"
#include "compiler/source/allowance_comments.h"
#include "runtime/base/limits.h"

namespace troupe::editor {
namespace {

/// Paths are made absolute, since those of diagnostics become URIs.
CompileOptions editing_options(CompileOptions options) {
  options.estimated_speech = true;
  for (Path& folder : options.include_folders) folder = real_path(folder);
  if (options.avatar) options.avatar = real_path(*options.avatar);
  if (options.bones) options.bones = real_path(*options.bones);
  return options;
}

/// What it takes to read library files outside a compilation.
struct LooseAssets {
  LooseAssets(const CompileOptions& options, const FileSystem& files, const Schemas& schemas)
      : documents(schemas, diagnostics), assets(options, files, documents, diagnostics) {}

  Diagnostics diagnostics;
  Documents documents;
  Assets assets;
};

}  // namespace

Toolchain::Toolchain(CompileOptions options, std::vector<Code> allowed, const FileSystem& disk)
    : allowed_(std::move(allowed)),
      disk_(disk),
      files_(disk),
      traced_(files_, [this](const Path& path) { sought_.insert(path); }),
      compiler_(editing_options(std::move(options)), traced_, voices_, allowed_) {}

Compilation Toolchain::check_rules(const Path& path) const {
  LooseAssets loose(options(), traced_, schemas_);
  loose.diagnostics.allowances().add_everywhere(allowed_);
  if (std::optional<std::string> bytes = loose.assets.read(path, limits::source_bytes, {})) {
    const SourceFile file(path, std::move(*bytes));
    read_line_allowances(file, loose.diagnostics);
    read_rule_table(file, {path.parent_path(), options().stdlib / "dialogue"}, loose.assets,
                    loose.diagnostics);
  }
  return {.diagnostics = loose.diagnostics.sorted()};
}

Checked Toolchain::check(const Path& path) {
  sought_.clear();
  Checked checked{extension_of(path) == ".rules" ? check_rules(path) : compiler_.compile(path)};
  for (const Path& sought : sought_) checked.sought.insert(real_path(sought));
  return checked;
}

const std::vector<Word>& Toolchain::words(std::string_view kind) {
  const auto [entry, is_new] = words_.try_emplace(std::string(kind));
  // A compiler of its own, so that --avatar is not loaded for each gesture.
  if (is_new)
    entry->second = words_of_kind(kind, Compiler({.stdlib = options().stdlib}, disk_, voices_), disk_).words;
  return entry->second;
}

std::vector<std::string> Toolchain::lexemes(std::string_view kind) const {
  LooseAssets loose(options(), files_, schemas_);
  return Lexicon(options().stdlib, {}, {}, loose.assets, loose.diagnostics)
      .names(find_name(lexeme_kind_names, kind).value_or(LexemeKind::gesture));
}

}  // namespace troupe::editor
