#include "player/simulation/result_files.h"

#include <fmt/core.h>

#include "player/export/request.h"
#include "runtime/base/text.h"

namespace troupe {

Result<ResultFiles> ResultFiles::create(const Path& folder, const std::vector<Path>& inputs) {
  if (Disk().kind(folder) == PathKind::file)
    return usage_error(fmt::format("'{}' is a file, but simulate writes a folder", folder.string()));
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure)
    return machine_error(
        fmt::format("cannot make the folder '{}': {}", folder.string(), lower_case(failure.message())));
  std::vector<Path> paths;
  for (const std::string_view name : result_file_names) paths.push_back(folder / name);
  if (const Result<> checked = check_outputs(paths, inputs); !checked) return checked.error();
  ResultFiles files;
  for (const Path& path : paths) {
    Result<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
    if (!file) return file.error();
    files.files_.push_back(std::move(*file));
  }
  return files;
}

Result<> ResultFiles::commit() {
  for (const std::unique_ptr<OutputFile>& file : files_) {
    if (Result<> finished = file->finish(); !finished) return finished;
  }
  return commit_all(files_);
}

}  // namespace troupe
