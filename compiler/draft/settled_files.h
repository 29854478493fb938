#pragma once

#include <mutex>
#include <set>

#include "compiler/draft/file_search.h"

namespace troupe {

/// Files that do not change while many scripts are compiled with the same options, so that what one
/// compilation has found or made of them serves the rest. Any thread may use it.
class SettledFiles final : public FileSystem {
 public:
  /// A gesture that was found and read with nothing to report.
  struct CleanGesture {
    Path path;
    Gesture gesture;
    std::set<Path> inputs;
  };

  explicit SettledFiles(const FileSystem& beneath) : beneath_(beneath) {}

  PathKind kind(const Path& path) const override { return beneath_.kind(path); }
  Result<std::string> read(const Path& path, std::size_t limit) const override {
    return beneath_.read(path, limit);
  }
  std::vector<std::string> list(const Path& folder) const override;
  bool permits(const Path& path) const override { return beneath_.permits(path); }

  const FileSystem& beneath() const { return beneath_; }

  /// What `load` gave when that name was first sought in those folders.
  const std::optional<CleanGesture>& gesture(const std::string& name, const SearchPath& folders,
                                             const std::function<std::optional<CleanGesture>()>& load) const;

 private:
  const FileSystem& beneath_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<std::string>> listings_;
  mutable std::map<std::string, std::optional<CleanGesture>> gestures_;
};

}  // namespace troupe
