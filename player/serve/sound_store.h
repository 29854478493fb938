#pragma once

#include <mutex>

#include "player/serve/clause.h"
#include "runtime/program/program.h"

namespace troupe::live {

/// The sound that clients have sent, as recordings in a temporary folder, over the files that scripts may
/// name. Any thread may call anything.
class SoundStore final : public FileSystem {
 public:
  explicit SoundStore(const FileSystem& beneath) : beneath_(beneath) {}
  SoundStore(const SoundStore&) = delete;
  SoundStore& operator=(const SoundStore&) = delete;
  ~SoundStore() override;

  /// These give the path of a recording, and of its timing file.
  Result<Path> keep(const Sound& sound);
  Result<Path> keep(std::span<const Label> words);

  /// Copies the recordings of a run that are kept here into `folder`, and has the run name the copies.
  Result<> copy_out(Program& run, const Path& folder) const;

  PathKind kind(const Path& path) const override;
  Result<std::string> read(const Path& path, std::size_t limit) const override;
  std::vector<std::string> list(const Path& folder) const override;
  bool permits(const Path& path) const override;

 private:
  Result<Path> keep_file(std::string_view bytes, std::string_view extension);
  bool holds(const Path& path) const;
  const FileSystem& files_with(const Path& path) const { return holds(path) ? disk_ : beneath_; }

  const FileSystem& beneath_;
  Disk disk_;
  mutable std::mutex mutex_;
  Path folder_;  ///< Empty until it is needed.
  std::uint64_t bytes_ = 0;
};

}  // namespace troupe::live
