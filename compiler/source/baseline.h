#pragma once

#include "compiler/source/diagnostics.h"

namespace troupe {

/// The diagnostics that a collection is known to have. Each is told by its file, its code and the text that
/// it marks, never by a line number or by its wording.
class Baseline {
 public:
  /// `path` is where it is kept; its files are named from there.
  Baseline(const Path& path, std::span<const Diagnostic> known);

  /// Nothing if the file is no baseline, which is reported.
  static std::optional<Baseline> read(const SourceFile& file, Diagnostics& diagnostics);

  /// Sorted JSON, with a line for each entry.
  std::string text() const;

  /// Takes out those that it lists, as often as it lists them.
  void remove_known(std::vector<Diagnostic>& diagnostics) const;

 private:
  struct Entry {
    std::string file;
    std::string code;
    std::string marked;
    std::string line;  ///< Its text, which tells apart two that mark the same.

    auto operator<=>(const Entry&) const = default;
  };

  std::vector<Entry> entries_for(std::span<const Diagnostic> diagnostics) const;

  Path folder_;
  std::map<Entry, std::size_t> counts_;
};

/// Whether a file was written as a baseline, even if a merge has since broken it.
bool is_baseline(std::string_view text);

}  // namespace troupe
