#include "runtime/base/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstring>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::string_view part_prefix = ".troupe-";
constexpr std::string_view part_suffix = ".part";

}  // namespace

Result<std::unique_ptr<OutputFile>> OutputFile::create(const Path& path, HardLinks links) {
  std::unique_ptr<OutputFile> file(new OutputFile(path));
  file->target_ = real_path(path);
  struct stat earlier {};
  const bool exists = stat(path.c_str(), &earlier) == 0;
  if (exists && !S_ISREG(earlier.st_mode)) {
    // A device or a pipe has no earlier content to protect, and must not be replaced.
    file->working_path_ = path;
    file->descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file->descriptor_ < 0) return file->failure(errno);
    return file;
  }
  // Renaming asks only the folder's leave, and root may write anything.
  if (exists && ((earlier.st_mode & 0222) == 0 || (access(path.c_str(), W_OK) != 0 && errno == EACCES)))
    return usage_error(fmt::format("cannot write '{}': it is read-only", path.string()));
  if (const Result<> opened = file->open_working_file(); !opened) return opened.error();
  if (exists) fchmod(file->descriptor_, (earlier.st_mode & 0777) | S_IWUSR);
  file->is_copied_ = exists && links == HardLinks::kept && earlier.st_nlink > 1;
  return file;
}

Result<> OutputFile::open_working_file() {
  const InterruptsDeferred deferred;
  struct stat made {};
  // Another run may take a new file for an abandoned one, and remove it, in the moment before it is locked.
  for (int attempt = 0; made.st_nlink == 0; ++attempt) {
    working_path_ =
        target_.parent_path() / fmt::format("{}{}-{}{}", part_prefix, getpid(), attempt, part_suffix);
    lock_ = Descriptor(open(working_path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!lock_ && errno == EEXIST) continue;
    if (lock_) flock(lock_.number(), LOCK_EX);
    if (!lock_ || fstat(lock_.number(), &made) != 0) return failure(errno);
  }
  removal_ = std::make_unique<RemovedOnInterrupt>(working_path_);
  descriptor_ = fcntl(lock_.number(), F_DUPFD_CLOEXEC, 0);
  return descriptor_ >= 0 ? Result<>() : failure(errno);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (removal_) unlink(working_path_.c_str());
}

Error OutputFile::failure(int error_number) const {
  const bool no_folder = error_number == ENOENT || error_number == ENOTDIR;
  const std::string reason =
      no_folder ? "its folder does not exist" : lower_case(std::strerror(error_number));
  const bool wrong_name = no_folder || error_number == EISDIR || error_number == ENAMETOOLONG;
  return {fmt::format("cannot write '{}': {}", path_.string(), reason),
          wrong_name ? Fault::usage : Fault::machine};
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t block_bytes = 1 << 16;
  pending_ += bytes;
  if (pending_.size() >= block_bytes) flush();
}

void OutputFile::flush() {
  for (std::string_view rest = pending_; status_ && !rest.empty();) {
    const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      status_ = failure(errno);
    }
  }
  pending_.clear();
}

Result<> OutputFile::finish() {
  if (descriptor_ < 0) return status_;
  flush();
  // Some file systems report a full disk only now.
  if (status_ && removal_ && fdatasync(descriptor_) != 0 && errno != EINVAL) status_ = failure(errno);
  if (close(descriptor_) != 0 && status_) status_ = failure(errno);
  descriptor_ = -1;
  return status_;
}

Result<> OutputFile::commit() {
  if (!finish() || !removal_) return status_;
  if (is_copied_) return copy_over_target();
  if (rename(working_path_.c_str(), target_.c_str()) != 0) return failure(errno);
  removal_.reset();
  return {};
}

Result<> OutputFile::copy_over_target() {
  const Descriptor target(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
  const off_t size = lseek(lock_.number(), 0, SEEK_END);
  if (!target || size < 0) return failure(errno);
  // With the room claimed first, a full disk leaves the old content whole.
  if (const int fault = size > 0 ? posix_fallocate(target.number(), 0, size) : 0) return failure(fault);
  for (off_t copied = 0; copied < size;) {
    if (sendfile(target.number(), lock_.number(), &copied, static_cast<std::size_t>(size - copied)) <= 0)
      return failure(errno);
  }
  return ftruncate(target.number(), size) == 0 && fdatasync(target.number()) == 0 ? Result<>()
                                                                                  : failure(errno);
}

Result<> commit_all(const std::vector<std::unique_ptr<OutputFile>>& files) {
  const InterruptsDeferred deferred;
  for (const std::unique_ptr<OutputFile>& file : files) {
    if (Result<> committed = file->commit(); !committed) return committed;
  }
  return {};
}

void remove_abandoned_parts(const Path& folder) {
  for (const std::string& name : Disk().list(folder)) {
    if (!name.starts_with(part_prefix) || !name.ends_with(part_suffix)) continue;
    const Path part = folder / name;
    const Descriptor file(open(part.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat held {};
    struct stat named {};
    // Its run may have committed it meanwhile, and begun another of the same name.
    if (file && flock(file.number(), LOCK_EX | LOCK_NB) == 0 && fstat(file.number(), &held) == 0 &&
        lstat(part.c_str(), &named) == 0 && held.st_ino == named.st_ino)
      unlink(part.c_str());
  }
}

Result<> write_file(const Path& path, std::string_view bytes) {
  remove_abandoned_parts(real_path(path).parent_path());
  Result<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit();
}

}  // namespace troupe
