#include "compiler/draft/file_search.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

std::string with_slashes(std::string_view typed) {
  std::string path(typed);
  std::ranges::replace(path, '\\', '/');
  return path;
}

/// Without its `.` steps. A `..` stays, since after a link it does not undo the step before.
Path joined(const Path& folder, const Path& name) {
  Path path;
  for (const Path& step : folder / name) {
    if (step != "." && !step.empty()) path /= step;
  }
  return path;
}

}  // namespace

Path FileSearch::path_of(std::string_view typed) const {
  std::string path = with_slashes(typed);
  for (const auto& [from, to] : options_.path_maps) {
    std::string old = with_slashes(from);
    if (old.ends_with('/')) old.pop_back();
    if (!lower_case(path + "/").starts_with(lower_case(old + "/"))) continue;
    // The new beginning was typed on the command line, so it counts from the working folder.
    return real_path(to).string() + path.substr(old.size());
  }
  return path;
}

std::vector<Path> FileSearch::all_folders(const SearchPath& folders) const {
  std::vector<Path> all;
  for (const std::vector<Path>& list : {folders, options_.include_folders, {options_.stdlib}}) {
    for (const Path& folder : list) {
      if (Path tidy = joined(folder, ""); std::ranges::find(all, tidy) == all.end())
        all.push_back(std::move(tidy));
    }
  }
  return all;
}

std::optional<Path> FileSearch::find_in_any_case(const Path& path) const {
  if (!path.has_relative_path() || files_.kind(path) != PathKind::missing) return path;
  const std::optional<Path> folder = find_in_any_case(path.parent_path());
  if (!folder) return std::nullopt;
  const std::string wanted = lower_case(path.filename().string());
  for (const std::string& name : files_.list(*folder)) {
    if (lower_case(name) == wanted) return *folder / name;
  }
  return std::nullopt;
}

std::optional<Path> FileSearch::find(const Path& name, const SearchPath& folders, const Span& span) const {
  constexpr std::size_t longest_path = 4096;
  if (name.native().size() > longest_path) return std::nullopt;
  const std::vector<Path> searched = all_folders(folders);
  for (const Path& folder : searched) {
    if (Path path = joined(folder, name); files_.kind(path) == PathKind::file) return path;
  }
  for (const Path& folder : searched) {
    Path path = joined(folder, name);
    std::optional<Path> found = path.native().size() > longest_path ? std::nullopt : find_in_any_case(path);
    if (!found || files_.kind(*found) != PathKind::file) continue;
    if (Path(*found).replace_extension() != path.replace_extension()) {
      diagnostics_.report(Code::file_name_case, span,
                          fmt::format("'{}' is found only as '{}', which differs in letter case",
                                      excerpt(name.string()), found->string()));
    }
    return found;
  }
  return std::nullopt;
}

std::optional<Path> FileSearch::find_in_library(std::string_view kind, const Path& name,
                                                std::string_view extension) const {
  Path path = options_.stdlib / kind / (lower_case(name.stem().string()) + std::string(extension));
  return files_.kind(path) == PathKind::file ? std::optional(std::move(path)) : std::nullopt;
}

std::vector<std::string> FileSearch::library_names(std::string_view kind) const {
  std::vector<std::string> names = files_.list(options_.stdlib / kind);
  for (std::string& name : names) name = Path(name).stem();
  return names;
}

const Glossary& FileSearch::synonyms() const {
  if (!synonyms_) synonyms_.emplace(options_.stdlib / "synonyms.txt", files_);
  return *synonyms_;
}

void FileSearch::suggest(Diagnostic& diagnostic, const XmlValue& name, std::string_view kind,
                         std::span<const std::string> names) const {
  const auto respelt = std::ranges::find(names, letters_of(name.text), letters_of);
  const std::optional<std::string> meant =
      respelt != names.end() ? std::optional(*respelt) : synonyms().find(kind, name.text);
  const std::optional<std::string> advice = synonyms().find(fmt::format("not-{}", kind), name.text);
  if (meant) {
    diagnostic.offer(name.span, name.text, *meant, respelt != names.end());
  } else if (!advice) {
    diagnostic.suggest(name.span, name.text, names);
  }
  if (advice) diagnostic.hint(*advice);
}

void FileSearch::report_missing(const XmlValue& name, const SearchPath& folders) const {
  const Path path = path_of(name.text);
  if (std::ranges::any_of(folders, [&](const Path& folder) { return !files_.permits(folder / path); })) {
    diagnostics_.report(Code::outside_root, name.span,
                        fmt::format("'{}' is not within the folder given by --root", excerpt(name.text)));
    return;
  }
  std::vector<std::string> places;
  std::vector<std::string> neighbours;
  for (const Path& folder : all_folders(folders)) {
    places.push_back(folder == joined(options_.stdlib, "")
                         ? "the standard library"
                         : fmt::format("'{}'", folder.empty() ? "." : folder.string()));
    if (options_.given && !options_.given->hold((folder / path).parent_path())) continue;
    for (const std::string& other : files_.list((folder / path).parent_path())) {
      if (extension_of(other) == extension_of(path)) neighbours.push_back(path.parent_path() / other);
    }
  }
  Diagnostic& diagnostic = diagnostics_.report(Code::missing_file, name.span,
                                               fmt::format("the file '{}' is not found", excerpt(name.text)));
  if (nearest_name(name.text, neighbours)) diagnostic.suggest(name.span, name.text, neighbours);
  if (path.is_relative())
    diagnostic.hint(fmt::format("it was sought in {}; add a folder with -I", list_words(places, "and")));
}

}  // namespace troupe
