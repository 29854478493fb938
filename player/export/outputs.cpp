#include "player/export/outputs.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "runtime/base/map_to_vector.h"

namespace troupe {
namespace {

Result<> check_distinct(const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
  std::set<Path> written;
  for (const Path& output : outputs) {
    if (!written.insert(real_path(output)).second)
      return usage_error(fmt::format("'{}' would be written twice", output.string()));
    std::error_code absent;
    if (std::ranges::any_of(
            inputs, [&](const Path& input) { return std::filesystem::equivalent(input, output, absent); })) {
      return usage_error(fmt::format("'{}' is also an input, and would be overwritten; choose another name",
                                     output.string()));
    }
  }
  return {};
}

}  // namespace

Result<> check_writable(const std::vector<Path>& paths, const std::vector<Path>& inputs) {
  if (Result<> checked = check_distinct(paths, inputs); !checked) return checked;
  std::set<Path> folders;
  for (const Path& path : paths) {
    if (std::error_code absent; std::filesystem::is_fifo(path, absent)) continue;
    if (path.parent_path().native().find("{actor}") != std::string::npos) continue;
    if (const auto [folder, is_new] = folders.insert(real_path(path).parent_path()); is_new)
      remove_abandoned_parts(*folder);
    if (const auto trial = OutputFile::create(path); !trial) return trial.error();
  }
  return {};
}

Result<> write_all(const std::vector<PlannedOutput>& planned, const std::vector<Path>& inputs) {
  const std::vector<Path> paths = map_to_vector(planned, &PlannedOutput::path);
  if (Result<> checked = check_writable(paths, inputs); !checked) return checked;
  std::vector<std::unique_ptr<OutputFile>> files;
  for (const PlannedOutput& output : planned) {
    Result<std::unique_ptr<OutputFile>> file = OutputFile::create(output.path);
    if (!file) return file.error();
    if (Result<> written = output.write(**file); !written) return written;
    if (Result<> finished = (*file)->finish(); !finished) return finished;
    files.push_back(std::move(*file));
  }
  return commit_all(files);
}

}  // namespace troupe
