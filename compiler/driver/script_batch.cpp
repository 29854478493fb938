#include "compiler/driver/script_batch.h"

#include <fmt/core.h>
#include <numeric>
#include <set>

#include "compiler/draft/settled_files.h"
#include "runtime/avatar/avatar.h"
#include "runtime/base/parallel.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

std::string model_report(const Path& path, const Compilation& compilation) {
  if (!compilation.program) return "";
  if (const Scenery* scenery = compilation.program->scenery.get();
      scenery != nullptr && scenery->set_model && real_path(scenery->set_model->file.path) == real_path(path))
    return fmt::format("{}: {}", path.string(), scenery->set_model->report);
  for (const AvatarAsset& asset : compilation.program->library.avatars) {
    if (asset.file.path == path) return fmt::format("{}: {}", path.string(), asset.avatar->report);
  }
  return "";
}

}  // namespace

void ScriptBatch::check(const Compiler& compiler) {
  std::vector<std::size_t> places(scripts.size());
  std::iota(places.begin(), places.end(), 0);
  check(compiler, places);
}

void ScriptBatch::check(const Compiler& compiler, std::span<const std::size_t> places) {
  // For a few scripts, loading the schemas again would cost more than sharing saves.
  constexpr std::size_t fewest_worth_sharing = 8;
  const SettledFiles files(compiler.files());
  std::optional<Compiler> sharing;
  if (places.size() >= fewest_worth_sharing)
    sharing.emplace(compiler.options(), files, compiler.voices(), compiler.allowed());
  for_each_in_parallel(places.size(), compiler.options().jobs, [&](std::size_t turn) {
    const std::size_t i = places[turn];
    compilations[i] = (sharing ? *sharing : compiler).compile(scripts[i]);
    model_reports[i] = model_report(scripts[i], compilations[i]);
    compilations[i].program.reset();
  });
}

std::vector<Path> ScriptBatch::inputs() const {
  std::set<Path> all;
  for (const Compilation& compilation : compilations)
    all.insert(compilation.inputs.begin(), compilation.inputs.end());
  return {all.begin(), all.end()};
}

std::vector<Diagnostic> merged_diagnostics(std::span<const Compilation> compilations) {
  std::map<Path, std::string> real_names;
  const auto real_name = [&](const Path& path) -> std::string_view {
    const auto [entry, is_new] = real_names.try_emplace(path);
    if (is_new) entry->second = real_path(path);
    return entry->second;
  };
  // An allowance that does nothing in a file alone may be needed where another script uses that file.
  std::set<std::pair<std::string_view, Position>> needed;
  for (const Compilation& compilation : compilations) {
    for (const auto& [file, position] : compilation.used_allowances)
      needed.emplace(real_name(file), position);
  }
  std::set<std::tuple<std::string_view, Position, Code, std::string_view>> said;
  std::vector<Diagnostic> all;
  for (const Compilation& compilation : compilations) {
    for (const Diagnostic& found : compilation.diagnostics) {
      const std::string_view file = real_name(found.location.file);
      if (found.code == Code::bad_allowance && needed.contains({file, found.location.begin})) continue;
      if (said.emplace(file, found.location.begin, found.code, found.message).second) all.push_back(found);
    }
  }
  return all;
}

}  // namespace troupe
