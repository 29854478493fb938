#include "tests/fuzz/held_files.h"

#include <algorithm>

#include "tests/support/places.h"

namespace troupe::fuzz {

HeldFiles::HeldFiles(const std::vector<Path>& folders) {
  for (const Path& folder : folders) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      folders_[key_of(entry.path().parent_path())].push_back(entry.path().filename());
      if (entry.is_regular_file()) files_[key_of(entry.path())] = testing::read_file(entry.path());
    }
  }
  for (auto& [folder, names] : folders_) std::ranges::sort(names);
}

std::string HeldFiles::key_of(const Path& path) const {
  std::string key = (working_folder_ / path).lexically_normal();
  if (key.ends_with('/')) key.pop_back();
  return key;
}

PathKind HeldFiles::kind(const Path& path) const {
  const std::string key = key_of(path);
  if (files_.contains(key)) return PathKind::file;
  return folders_.contains(key) ? PathKind::folder : PathKind::missing;
}

Result<std::string> HeldFiles::read(const Path& path, std::size_t /*limit*/) const {
  const auto file = files_.find(key_of(path));
  if (file == files_.end()) return Error{"there is no such file"};
  return file->second;
}

std::vector<std::string> HeldFiles::list(const Path& folder) const {
  const auto names = folders_.find(key_of(folder));
  return names == folders_.end() ? std::vector<std::string>() : names->second;
}

}  // namespace troupe::fuzz
