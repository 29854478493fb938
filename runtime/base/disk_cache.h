#pragma once

#include <mutex>
#include <optional>

#include "runtime/base/file_system.h"

namespace troupe {

struct CacheSettings {
  Path folder;
  std::uint64_t most_bytes = std::uint64_t{1} << 30;
};

/// In `$TROUPE_CACHE_DIR`, else `$XDG_CACHE_HOME/troupe`, else `~/.cache/troupe`; of `$TROUPE_CACHE_MIB`.
std::optional<CacheSettings> default_cache();

/// Keeps what was costly to make, in a folder of its kind, where only this user can read it. Past its size,
/// the entries that have gone longest unused are removed. Threads and processes may share it, and a failure
/// costs only time.
class DiskCache {
 public:
  DiskCache(const CacheSettings& settings, std::string_view kind)
      : folder_(settings.folder / kind), most_bytes_(settings.most_bytes) {}

  std::optional<std::string> load(std::string_view key);
  void store(std::string_view key, std::string_view bytes);

 private:
  /// Makes the folder private. False if it is missing or another user's, who could read or forge entries.
  bool claim_folder() const;

  /// Removes entries until `bytes` more will fit.
  void make_room(std::uint64_t bytes);

  Path folder_;
  std::uint64_t most_bytes_;
  std::mutex mutex_;
  std::uint64_t room_ = 0;  ///< What may be stored before the folder is measured again.
};

}  // namespace troupe
