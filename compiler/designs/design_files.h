#pragma once

#include "compiler/draft/assets.h"

namespace troupe {

/// Finds and reads `.set` and `.design` files, each once. What goes wrong is reported, and gives null.
class DesignFiles {
 public:
  DesignFiles(Assets& assets, Documents& documents, Diagnostics& diagnostics)
      : assets_(assets), documents_(documents), diagnostics_(diagnostics) {}

  /// A name is that of a file in `folders` or `-I`, with or without its extension, or else of the library.
  const XmlElement* set(const XmlValue& name, const SearchPath& folders);
  const XmlElement* design(const XmlValue& name, const SearchPath& folders);

  Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  struct Kind;

  const XmlElement* find(const XmlValue& name, const SearchPath& folders, const Kind& kind);
  std::optional<Path> path_of(const XmlValue& name, const SearchPath& folders, const Kind& kind) const;

  Assets& assets_;
  Documents& documents_;
  Diagnostics& diagnostics_;
  std::map<std::tuple<std::string_view, std::string, SearchPath>, const XmlElement*> by_name_;
  std::map<Path, const XmlElement*> by_path_;
};

}  // namespace troupe
