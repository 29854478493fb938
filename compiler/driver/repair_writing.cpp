#include "compiler/driver/repair_writing.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/limits.h"
#include "runtime/base/output_file.h"

namespace troupe {

bool is_repairable(const Path& path, const CompileOptions& options) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR) != 0 &&
         access(path.c_str(), W_OK) == 0 && !Disk({options.stdlib}).permits(path) &&
         (!options.root || Disk({*options.root}).permits(path)) &&
         (!options.given || options.given->hold(path));
}

Result<> write_revisions(std::span<const Revision* const> revisions) {
  std::vector<std::unique_ptr<OutputFile>> files;
  for (const Revision* revision : revisions) {
    const Path& path = revision->path();
    const Result<std::string> present = Disk().read(path, limits::source_bytes);
    if (!present || *present != revision->before())
      return machine_error(
          fmt::format("'{}' changed while it was checked, so no file was repaired", path.string()));
    remove_abandoned_parts(real_path(path).parent_path());
    Result<std::unique_ptr<OutputFile>> file = OutputFile::create(path, HardLinks::kept);
    if (!file) return file.error();
    (*file)->write(revision->after());
    if (Result<> finished = (*file)->finish(); !finished) return finished;
    // Only root can give a file away, as it must in a container that works on a user's checkout.
    if (struct stat status{}; stat(path.c_str(), &status) == 0) {
      [[maybe_unused]] const int kept = chown((*file)->working_path().c_str(), status.st_uid, status.st_gid);
    }
    files.push_back(std::move(*file));
  }
  return commit_all(files);
}

}  // namespace troupe
