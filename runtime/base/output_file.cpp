#include "runtime/base/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstring>

#include "runtime/base/text.h"

namespace troupe {

Result<std::unique_ptr<OutputFile>> OutputFile::create(const Path& path) {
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
  const InterruptsDeferred deferred;
  for (int attempt = 0; file->descriptor_ < 0; ++attempt) {
    file->working_path_ = file->target_.parent_path() / fmt::format(".troupe-{}-{}.part", getpid(), attempt);
    file->descriptor_ = open(file->working_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file->descriptor_ < 0 && errno != EEXIST) return file->failure(errno);
  }
  file->removal_ = std::make_unique<RemovedOnInterrupt>(file->working_path_);
  if (exists) fchmod(file->descriptor_, (earlier.st_mode & 0777) | S_IWUSR);
  return file;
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
  if (rename(working_path_.c_str(), target_.c_str()) != 0) return failure(errno);
  removal_.reset();
  return {};
}

Result<> commit_all(const std::vector<std::unique_ptr<OutputFile>>& files) {
  const InterruptsDeferred deferred;
  for (const std::unique_ptr<OutputFile>& file : files) {
    if (Result<> committed = file->commit(); !committed) return committed;
  }
  return {};
}

Result<> write_file(const Path& path, std::string_view bytes) {
  Result<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit();
}

}  // namespace troupe
