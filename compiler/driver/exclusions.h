#pragma once

#include "runtime/base/file_system.h"

namespace troupe {

/// Patterns, as in a `.gitignore`, for the files and folders that a check leaves out.
class Exclusions {
 public:
  Exclusions() = default;
  explicit Exclusions(const std::vector<std::string>& patterns);

  bool empty() const { return patterns_.empty(); }

  /// A pattern with a slash counts from the working folder, or from `searched`, in which the path was found.
  bool exclude(const Path& path, PathKind kind, const Path& searched) const;

 private:
  struct Pattern {
    std::vector<std::string> steps;
    bool anchored = false;
    bool folders_only = false;
    bool negated = false;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace troupe
