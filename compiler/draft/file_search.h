#pragma once

#include "compiler/draft/glossary.h"
#include "compiler/draft/options.h"
#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// The folders that a script itself gives for a file, in the order that they are searched.
using SearchPath = std::vector<Path>;

/// Finds the files that scripts name, however the names are typed.
class FileSearch {
 public:
  FileSearch(const CompileOptions& options, const FileSystem& files, Diagnostics& diagnostics)
      : options_(options), files_(files), diagnostics_(diagnostics) {}

  /// A typed path with forward slashes, and with `--map-path` applied.
  Path path_of(std::string_view typed) const;

  /// Looks in the script's folders, then in `-I`, then in the standard library. A match that differs in
  /// letter case is warned of at `span`.
  std::optional<Path> find(const Path& name, const SearchPath& folders, const Span& span) const;

  /// The standard library's entry of that stem, in any letter case. `kind` is a folder of the library.
  std::optional<Path> find_in_library(std::string_view kind, const Path& name,
                                      std::string_view extension) const;
  std::vector<std::string> library_names(std::string_view kind) const;

  /// What writers call the library's entries, and other words that messages know.
  const Glossary& synonyms() const;

  /// Offers what `name` is another word for, or else the one of `names` that it is a slip for. `kind` is one
  /// of `troupe list`.
  void suggest(Diagnostic& diagnostic, const XmlValue& name, std::string_view kind,
               std::span<const std::string> names) const;

  /// Says that `find` found nothing, and where it looked.
  void report_missing(const XmlValue& name, const SearchPath& folders) const;

 private:
  std::vector<Path> all_folders(const SearchPath& folders) const;
  std::optional<Path> find_in_any_case(const Path& path) const;

  const CompileOptions& options_;
  const FileSystem& files_;
  Diagnostics& diagnostics_;
  mutable std::optional<Glossary> synonyms_;  ///< Read when first needed.
};

}  // namespace troupe
