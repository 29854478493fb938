#pragma once

#include "runtime/base/file_system.h"

namespace troupe::fuzz {

/// Copies of all files under some folders, so that no input waits for the disk, or reaches it.
class HeldFiles final : public FileSystem {
 public:
  explicit HeldFiles(const std::vector<Path>& folders);

  PathKind kind(const Path& path) const override;
  Result<std::string> read(const Path& path, std::size_t limit) const override;
  std::vector<std::string> list(const Path& folder) const override;

 private:
  std::string key_of(const Path& path) const;

  Path working_folder_ = real_path(".");
  std::map<std::string, std::string> files_;
  std::map<std::string, std::vector<std::string>> folders_;
};

}  // namespace troupe::fuzz
