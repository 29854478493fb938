#include "runtime/base/file_system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/base/text.h"

namespace troupe {
namespace {

namespace fs = std::filesystem;

Error cannot_read(const Path& path, std::string_view reason) {
  return {fmt::format("cannot read '{}': {}", path.string(), reason)};
}

Error too_large(const Path& path, std::size_t limit) {
  return cannot_read(path, fmt::format("it is larger than the limit of {} MiB", limit >> 20));
}

/// A named pipe that nothing writes to would be waited for without end. One that has a writer may take its
/// time.
bool is_abandoned_pipe(int descriptor, std::string& bytes) {
  constexpr int patience_milliseconds = 1000;
  if (struct stat status{}; fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode)) return false;
  if (pollfd wait{descriptor, POLLIN, 0}; poll(&wait, 1, patience_milliseconds) != 0) return false;
  char first = 0;
  const ssize_t count = ::read(descriptor, &first, 1);
  if (count > 0) bytes += first;
  return count == 0;
}

Result<std::string> read_rest(int descriptor, const Path& name, std::size_t limit, std::string bytes) {
  if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    if (static_cast<std::size_t>(status.st_size) > limit) return too_large(name, limit);
    bytes.reserve(static_cast<std::size_t>(status.st_size));
  }
  std::array<char, 1 << 16> block;
  while (const ssize_t count = ::read(descriptor, block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return cannot_read(name, lower_case(std::strerror(errno)));
    const std::size_t size = bytes.size() + static_cast<std::size_t>(count);
    if (size > limit) return too_large(name, limit);
    // Growing by halves to the limit would hold nearly twice the limit for a moment.
    if (size > bytes.capacity() && size > limit / 16) bytes.reserve(limit);
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

/// The name in `folder` under which `path` lies, by their spelling alone.
std::optional<Path> step_toward(const Path& path, const Path& folder) {
  const Path below = path.lexically_relative(folder.lexically_normal());
  if (below.empty() || *below.begin() == "." || *below.begin() == "..") return std::nullopt;
  return *below.begin();
}

}  // namespace

Disk::Disk(const std::vector<Path>& roots) {
  for (const Path& root : roots) roots_.push_back(real_path(root));
}

bool Disk::permits(const Path& path) const {
  if (roots_.empty()) return true;
  // The system reads a name only as far as a zero byte, and would open another file than the one checked.
  if (path.native().find('\0') != std::string::npos) return false;
  const Path real = real_path(path);
  return std::ranges::any_of(roots_, [&](const Path& root) { return lies_within(real, root); });
}

PathKind Disk::kind(const Path& path) const {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (!fs::exists(status) || !permits(path)) return PathKind::missing;
  return fs::is_directory(status) ? PathKind::folder : PathKind::file;
}

Result<std::string> Disk::read(const Path& path, std::size_t limit) const {
  if (!permits(path)) return cannot_read(path, "it is outside the folder given by --root");
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return cannot_read(path, lower_case(std::strerror(errno)));
  std::string first;
  const bool is_abandoned = is_abandoned_pipe(descriptor, first);
  fcntl(descriptor, F_SETFL, 0);
  Result<std::string> bytes = is_abandoned ? cannot_read(path, "it is a pipe that nothing writes to")
                                           : read_rest(descriptor, path, limit, std::move(first));
  close(descriptor);
  return bytes;
}

std::vector<std::string> Disk::list(const Path& folder) const {
  const Path listed = folder.empty() ? Path(".") : folder;
  std::vector<std::string> names;
  if (!permits(listed)) return names;
  std::error_code failure;
  for (fs::directory_iterator entry(listed, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

PathKind OverlayFiles::kind(const Path& path) const {
  const Path normal = path.lexically_normal();
  const auto held = files_.lower_bound(normal);
  if (held != files_.end() && held->first == normal) return PathKind::file;
  if (held != files_.end() && step_toward(held->first, normal)) return PathKind::folder;
  return beneath_.kind(path);
}

Result<std::string> OverlayFiles::read(const Path& path, std::size_t limit) const {
  const auto file = files_.find(path.lexically_normal());
  if (file == files_.end()) return beneath_.read(path, limit);
  if (file->second.size() > limit) return too_large(path, limit);
  return file->second;
}

std::vector<std::string> OverlayFiles::list(const Path& folder) const {
  std::vector<std::string> names = beneath_.list(folder);
  for (const auto& [path, bytes] : files_) {
    if (const std::optional<Path> name = step_toward(path, folder)) names.push_back(*name);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

bool OverlayFiles::permits(const Path& path) const {
  return files_.contains(path.lexically_normal()) || beneath_.permits(path);
}

Result<std::string> read_descriptor(int descriptor, const Path& name, std::size_t limit) {
  return read_rest(descriptor, name, limit, "");
}

Path real_path(const Path& path) {
  std::error_code failure;
  Path real = fs::absolute(path.empty() ? Path(".") : path, failure);
  // weakly_canonical stops at a link whose target does not exist yet, as an output's may not.
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    const Path resolved = fs::weakly_canonical(real, failure);
    if (failure) break;
    const Path next = fs::is_symlink(resolved, failure)
                          ? resolved.parent_path() / fs::read_symlink(resolved, failure)
                          : resolved;
    if (next == real) break;
    real = next;
  }
  real = real.lexically_normal();
  return real.has_filename() ? real : real.parent_path();
}

bool lies_within(const Path& path, const Path& folder) {
  const Path below = path.lexically_relative(folder);
  return !below.empty() && *below.begin() != "..";
}

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

Path program_folder() { return real_path("/proc/self/exe").parent_path(); }

}  // namespace troupe
