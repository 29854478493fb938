#pragma once

#include "runtime/base/file_system.h"

namespace troupe::editor {

/// An editor's unsaved texts over the disk, by whichever link or `..` a script reaches them.
class OpenFiles final : public FileSystem {
 public:
  explicit OpenFiles(const FileSystem& disk) : disk_(disk), overlay_(std::in_place, disk) {}

  /// It is read with a byte-order mark, since an editor's text is UTF-8 whatever it declares.
  void put(const Path& path, std::string_view text);
  void clear() { overlay_.emplace(disk_); }

  PathKind kind(const Path& path) const override { return overlay_->kind(real_path(path)); }
  Result<std::string> read(const Path& path, std::size_t limit) const override;
  std::vector<std::string> list(const Path& folder) const override {
    return overlay_->list(real_path(folder));
  }
  bool permits(const Path& path) const override { return overlay_->permits(real_path(path)); }

 private:
  const FileSystem& disk_;
  std::optional<OverlayFiles> overlay_;
};

}  // namespace troupe::editor
