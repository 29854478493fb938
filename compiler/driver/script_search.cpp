#include "compiler/driver/script_search.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "compiler/bml/bml_lowering.h"
#include "compiler/xml/root_name.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

/// Folders hold XML of many kinds, so an `.xml` file is a script only if its root element says so.
bool has_script_root(const Path& path, const FileSystem& files) {
  const Result<std::string> bytes = files.read(path, limits::source_bytes);
  if (!bytes) return false;
  const std::string root = root_name(*bytes);
  return root == "aml" || root == "afml" || root == "abml" || root == "scene" || root == "cast" ||
         root == "film" || root == "gesture" || root == "siml" || root == "sedml" || is_bml(*bytes);
}

void search_folder(const Path& folder, const Path& top, const FileSystem& files, const Exclusions& exclusions,
                   std::set<Path>& visited, std::vector<Path>& scripts) {
  if (!visited.insert(real_path(folder)).second) return;
  for (const std::string& name : files.list(folder)) {
    if (name.starts_with('.')) continue;
    const Path path = folder / name;
    const std::string extension = extension_of(path);
    const PathKind kind = files.kind(path);
    if (exclusions.exclude(path, kind, top)) continue;
    if (kind == PathKind::folder) {
      search_folder(path, top, files, exclusions, visited, scripts);
    } else if (has_script_extension(path) || (extension == ".xml" && has_script_root(path, files))) {
      scripts.push_back(path);
    }
  }
}

}  // namespace

bool has_script_extension(const Path& path) {
  constexpr std::array<std::string_view, 15> extensions = {
      ".aml",   ".afml",  ".abml",      ".gesture", ".scene",  ".cast", ".bml",     ".siml",
      ".sedml", ".roles", ".demeanour", ".set",     ".design", ".film", ".fountain"};
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

Result<std::vector<Path>> find_scripts(const std::vector<Path>& paths, const FileSystem& files,
                                       const Exclusions& exclusions) {
  std::vector<Path> scripts;
  for (const Path& path : paths) {
    if (files.kind(path) != PathKind::folder) {
      if (path == "-" || !exclusions.exclude(path, PathKind::file, "")) scripts.push_back(path);
      continue;
    }
    const std::size_t before = scripts.size();
    std::set<Path> visited;
    search_folder(path, path, files, exclusions, visited, scripts);
    if (scripts.size() == before && exclusions.empty())
      return Error{
          fmt::format("there is no .aml, .afml, .abml, .scene, .film, .fountain, .cast, .set, .design, .bml, "
                      ".siml, .sedml, "
                      ".roles, .demeanour or "
                      ".gesture file under '{}'",
                      path.string())};
  }
  const auto is_folder = [&](const Path& path) { return files.kind(path) == PathKind::folder; };
  if (scripts.empty() && std::ranges::any_of(paths, is_folder))
    return Error{"there is no script to check, once those that --exclude names are left out"};
  std::set<Path> seen;
  std::erase_if(scripts, [&](const Path& script) { return !seen.insert(script.lexically_normal()).second; });
  return scripts;
}

}  // namespace troupe
