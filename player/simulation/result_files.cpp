#include "player/simulation/result_files.h"

#include <fmt/core.h>
#include <fstream>

#include "player/export/outputs.h"
#include "player/simulation/tables.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// The user names only the folder, and may have a `summary.csv` or a `report.html` of their own in it.
Result<> check_not_users(const Path& folder, const std::vector<Path>& paths) {
  std::string header;
  const Path table = folder / result_file_names[ResultFile::interactions];
  if (std::error_code absent; std::filesystem::is_regular_file(table, absent))
    std::getline(std::ifstream(table), header);
  if (trim(header) == trim(interactions_header)) return {};
  for (const Path& path : paths) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) continue;
    return usage_error(
        fmt::format("'{}' is there already, and is not from an earlier simulation; choose another folder",
                    path.string()));
  }
  return {};
}

}  // namespace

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
  if (const Result<> checked = check_writable(paths, inputs); !checked) return checked.error();
  if (const Result<> checked = check_not_users(folder, paths); !checked) return checked.error();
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
