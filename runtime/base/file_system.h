#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runtime/base/result.h"

namespace troupe {

using Path = std::filesystem::path;

enum class PathKind { missing, file, folder };

/// Everything that the compiler and the runtime read comes through this.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  virtual PathKind kind(const Path& path) const = 0;

  /// The whole file. One larger than `limit` bytes is an error.
  virtual Result<std::string> read(const Path& path, std::size_t limit) const = 0;

  /// The names in a folder, sorted; none where it cannot be listed.
  virtual std::vector<std::string> list(const Path& folder) const = 0;

  /// Whether a script may name this path at all.
  virtual bool permits(const Path& /*path*/) const { return true; }
};

/// The machine's files.
class Disk final : public FileSystem {
 public:
  Disk() = default;

  /// Only what lies under one of `roots`, after `..` and links are followed.
  explicit Disk(const std::vector<Path>& roots);

  PathKind kind(const Path& path) const override;
  Result<std::string> read(const Path& path, std::size_t limit) const override;
  std::vector<std::string> list(const Path& folder) const override;
  bool permits(const Path& path) const override;

 private:
  std::vector<Path> roots_;
};

/// Files held in memory, over another file system.
class OverlayFiles final : public FileSystem {
 public:
  explicit OverlayFiles(const FileSystem& beneath) : beneath_(beneath) {}

  void add(const Path& path, std::string bytes) { files_[path.lexically_normal()] = std::move(bytes); }

  PathKind kind(const Path& path) const override;
  Result<std::string> read(const Path& path, std::size_t limit) const override;
  std::vector<std::string> list(const Path& folder) const override;
  bool permits(const Path& path) const override;

 private:
  const FileSystem& beneath_;
  std::map<Path, std::string> files_;
};

/// Reads a descriptor to its end. `name` is for messages.
Result<std::string> read_descriptor(int descriptor, const Path& name, std::size_t limit);

/// Absolute, with `..` and links followed as far as they exist.
Path real_path(const Path& path);

/// Whether `path` is `folder` or lies under it, by their spelling alone.
bool lies_within(const Path& path, const Path& folder);

/// In lower case, with its dot.
std::string extension_of(const Path& path);

/// The folder that holds the running program.
Path program_folder();

}  // namespace troupe
