#include "runtime/base/disk_cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/output_file.h"
#include "runtime/base/text.h"
#include "runtime/base/user_folders.h"

namespace troupe {
namespace {

/// Measuring a full cache is slow, so it is done once for each such part of its size that is stored.
constexpr std::uint64_t measurings_per_size = 16;

/// The folder may also hold files of the user's, which are never removed.
bool is_entry_name(std::string_view name) {
  return name.size() == content_hash("").size() &&
         name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

std::optional<CacheSettings> default_cache() {
  std::optional<Path> folder = folder_in_environment("TROUPE_CACHE_DIR");
  if (!folder) folder = user_folder("XDG_CACHE_HOME", ".cache");
  if (!folder) return std::nullopt;
  CacheSettings settings{*folder};
  const char* size = std::getenv("TROUPE_CACHE_MIB");
  if (const std::optional<double> mebibytes = parse_number(size != nullptr ? size : ""))
    settings.most_bytes = static_cast<std::uint64_t>(std::clamp(*mebibytes, 0.0, 1e9) * (1 << 20));
  return settings;
}

bool DiskCache::claim_folder() const {
  struct stat status {};
  return stat(folder_.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         ((status.st_mode & 077) == 0 || chmod(folder_.c_str(), 0700) == 0);
}

std::optional<std::string> DiskCache::load(std::string_view key) {
  const Path entry = folder_ / content_hash(key);
  if (std::error_code absent; !claim_folder() || !std::filesystem::is_regular_file(entry, absent))
    return std::nullopt;
  Result<std::string> bytes = Disk().read(entry, limits::asset_bytes);
  if (!bytes) return std::nullopt;
  utimensat(AT_FDCWD, entry.c_str(), nullptr, AT_SYMLINK_NOFOLLOW);  // Its time is that of its last use.
  return std::move(*bytes);
}

void DiskCache::store(std::string_view key, std::string_view bytes) {
  std::error_code ignored;
  std::filesystem::create_directories(folder_.parent_path().parent_path(), ignored);
  for (const Path& folder : {folder_.parent_path(), folder_}) mkdir(folder.c_str(), 0700);
  if (!claim_folder()) return;
  const std::scoped_lock lock(mutex_);
  const bool fits = bytes.size() <= most_bytes_;
  if (bytes.size() > room_) make_room(fits ? bytes.size() : 0);
  if (!fits) return;
  room_ -= bytes.size();
  const Path entry = folder_ / content_hash(key);
  std::filesystem::remove(entry, ignored);  // What is there is damaged, and could be a link or a pipe.
  const Result<std::unique_ptr<OutputFile>> file = OutputFile::create(entry);
  if (!file || chmod((*file)->working_path().c_str(), 0600) != 0) return;
  (*file)->write(bytes);
  std::ignore = (*file)->commit();
}

void DiskCache::make_room(std::uint64_t bytes) {
  remove_abandoned_parts(folder_);
  std::vector<std::tuple<time_t, long, std::uint64_t, std::string>> entries;
  std::uint64_t total = 0;
  for (std::string& name : Disk().list(folder_)) {
    struct stat status {};
    if (!is_entry_name(name) || lstat((folder_ / name).c_str(), &status) != 0) continue;
    entries.emplace_back(status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, std::move(name));
    total += static_cast<std::uint64_t>(status.st_size);
  }
  std::ranges::sort(entries);
  room_ = std::max(bytes, most_bytes_ / measurings_per_size);
  for (const auto& [second, nanosecond, size, name] : entries) {
    if (total + room_ <= most_bytes_) break;
    unlink((folder_ / name).c_str());
    total -= size;
  }
}

}  // namespace troupe
