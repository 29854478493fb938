#include "player/serve/sound_store.h"

#include <fmt/core.h>
#include <cstdlib>

#include "runtime/base/descriptors.h"
#include "runtime/base/hash.h"
#include "runtime/base/output_file.h"
#include "runtime/formats/program_file.h"
#include "runtime/sound/resampling.h"
#include "runtime/sound/sound_file.h"

namespace troupe::live {
namespace {

constexpr std::uint64_t most_stored_bytes = std::uint64_t{4} << 30;

}  // namespace

SoundStore::~SoundStore() {
  std::error_code ignored;
  if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

Result<Path> SoundStore::keep(const Sound& sound) {
  Result<std::vector<float>> samples = resampled(sound, soundtrack_rate);
  if (!samples) return samples.error();
  // Resampling may overshoot.
  for (float& sample : *samples) sample = std::clamp(sample, -1.0F, 1.0F);
  return keep_file(wav_header(samples->size()) + pcm_of(*samples), ".wav");
}

// Of the timing files, only a TextGrid can say that its labels are words.
Result<Path> SoundStore::keep(std::span<const Label> words) {
  std::string grid = fmt::format(
      "\"ooTextFile\"\n\"TextGrid\"\n0 {0:f}\n<exists>\n1\n\"IntervalTier\" \"words\" 0 {0:f} {1}\n",
      to_seconds(words.back().end), words.size());
  for (const Label& word : words) {
    std::string name = word.name;
    std::erase(name, '"');
    grid += fmt::format("{:f} {:f} \"{}\"\n", to_seconds(word.start), to_seconds(word.end), name);
  }
  return keep_file(grid, ".TextGrid");
}

Result<Path> SoundStore::keep_file(std::string_view bytes, std::string_view extension) {
  std::unique_lock lock(mutex_);
  if (folder_.empty()) {
    std::error_code unknown;
    std::string name = std::filesystem::temp_directory_path(unknown) / "troupe-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) return system_error("make a temporary folder for sound");
    folder_ = real_path(name);
  }
  if (bytes.size() > most_stored_bytes - bytes_)
    return Error{"the sound that clients have sent is past the limit of 4 GiB"};
  bytes_ += bytes.size();
  const Path path = folder_ / (content_hash(bytes) + std::string(extension));
  lock.unlock();
  if (Result<> written = write_file(path, bytes); !written) return written.error();
  return path;
}

Result<> SoundStore::copy_out(Program& run, const Path& folder) const {
  for (Id<Recording> id; run.library.recordings.contains(id); ++id.index) {
    AssetFile& file = run.library.recordings[id].file;
    if (!holds(file.path)) continue;
    std::error_code failure;
    std::filesystem::create_directory(folder, failure);
    // A link might lead out of the folder in which clients may save.
    if (!std::filesystem::is_directory(std::filesystem::symlink_status(folder, failure)))
      return Error{fmt::format("cannot make the folder '{}' for the run's sound", folder.string())};
    const Result<std::string> bytes = read_asset(file, disk_);
    if (!bytes) return bytes.error();
    file.path = folder / file.path.filename();
    if (read_asset(file, disk_)) continue;
    std::filesystem::remove(file.path, failure);
    if (Result<> written = write_file(file.path, *bytes); !written) return written;
  }
  return {};
}

bool SoundStore::holds(const Path& path) const {
  const std::scoped_lock lock(mutex_);
  return !folder_.empty() && lies_within(path.lexically_normal(), folder_) && Disk({folder_}).permits(path);
}

PathKind SoundStore::kind(const Path& path) const { return files_with(path).kind(path); }

Result<std::string> SoundStore::read(const Path& path, std::size_t limit) const {
  return files_with(path).read(path, limit);
}

std::vector<std::string> SoundStore::list(const Path& folder) const { return beneath_.list(folder); }

bool SoundStore::permits(const Path& path) const { return files_with(path).permits(path); }

}  // namespace troupe::live
