#include "compiler/draft/options.h"

namespace troupe {

GivenFolders folders_given(const CompileOptions& options, std::span<const Path> inputs) {
  GivenFolders given;
  given.add_folder(options.stdlib);
  if (options.root) given.add_folder(*options.root);
  for (const Path& folder : options.include_folders) given.add_folder(folder);
  for (const auto& [from, to] : options.path_maps) given.add_folder(to);
  for (const std::optional<Path>& file : {options.avatar, options.bones}) {
    if (file) given.add_file(*file);
  }
  for (const Path& input : inputs)
    Disk().kind(input) == PathKind::folder ? given.add_folder(input) : given.add_file(input);
  return given;
}

bool may_write(const CompileOptions& options, const Path& script, const Path& output) {
  return Disk({options.root.value_or(script.parent_path())}).permits(output);
}

}  // namespace troupe
