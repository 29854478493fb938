#pragma once

#include <functional>
#include <mutex>

#include "runtime/base/file_system.h"

namespace troupe::editor {

/// Tells of each file just before it is read or sought, so also of those that turn out to be missing.
class TracedFiles final : public FileSystem {
 public:
  TracedFiles(const FileSystem& beneath, std::function<void(const Path&)> tell)
      : beneath_(beneath), tell_(std::move(tell)) {}

  PathKind kind(const Path& path) const override {
    trace(path);
    return beneath_.kind(path);
  }

  Result<std::string> read(const Path& path, std::size_t limit) const override {
    trace(path);
    return beneath_.read(path, limit);
  }

  std::vector<std::string> list(const Path& folder) const override { return beneath_.list(folder); }
  bool permits(const Path& path) const override { return beneath_.permits(path); }

 private:
  void trace(const Path& path) const {
    const std::lock_guard lock(mutex_);
    tell_(path);
  }

  const FileSystem& beneath_;
  std::function<void(const Path&)> tell_;
  mutable std::mutex mutex_;
};

}  // namespace troupe::editor
