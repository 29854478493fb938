#include "compiler/designs/design_files.h"

#include <fmt/core.h>

#include "compiler/draft/load_once.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {

struct DesignFiles::Kind {
  const char* root;
  std::string_view extension;
  std::string_view noun;
  std::vector<std::string_view> shelves;  ///< Folders of the library. Only the first is offered for a slip.
};

const XmlElement* DesignFiles::set(const XmlValue& name, const SearchPath& folders) {
  if (extension_of(name.text) == ".design") return design(name, folders);
  return find(name, folders, {"Set", ".set", "set", {"sets"}});
}

const XmlElement* DesignFiles::design(const XmlValue& name, const SearchPath& folders) {
  return find(name, folders, {"Design", ".design", "kind of prop", {"props", "fittings"}});
}

std::optional<Path> DesignFiles::path_of(const XmlValue& name, const SearchPath& folders,
                                         const Kind& kind) const {
  const FileSearch& search = assets_.search();
  Path file = search.path_of(name.text);
  if (extension_of(file) == kind.extension) return assets_.find(name, folders);
  file += kind.extension;
  if (std::optional<Path> own = search.find(file, folders, name.span)) return own;
  for (const std::string_view shelf : kind.shelves) {
    if (std::optional<Path> entry = search.find_in_library(shelf, file, kind.extension)) return entry;
  }
  Diagnostic& diagnostic = diagnostics_.report(
      Code::unknown_place, name.span, fmt::format("there is no {} '{}'", kind.noun, excerpt(name.text)));
  search.suggest(diagnostic, name, kind.shelves.front(), search.library_names(kind.shelves.front()));
  diagnostic.hint(fmt::format(
      "one of your own is a {} file beside the scene, or file=\"...\" with a glTF model", kind.extension));
  return std::nullopt;
}

const XmlElement* DesignFiles::find(const XmlValue& name, const SearchPath& folders, const Kind& kind) {
  const auto read = [&](const Path& path) -> const XmlElement* {
    std::optional<std::string> bytes = assets_.read(path, limits::source_bytes, name.span);
    return bytes ? documents_.read(path, std::move(*bytes), {kind.root}, nullptr) : nullptr;
  };
  return load_once(by_name_, std::tuple(kind.extension, name.text, folders), [&]() -> const XmlElement* {
    const std::optional<Path> path = path_of(name, folders, kind);
    return path ? load_once(by_path_, *path, [&] { return read(*path); }) : nullptr;
  });
}

}  // namespace troupe
