#include "compiler/editor/file_watch.h"

#include <sys/stat.h>
#include <thread>

#include "compiler/driver/compiler.h"
#include "compiler/editor/traced_files.h"
#include "runtime/base/text.h"

namespace troupe::editor {

FileWatch::State FileWatch::status_of(const Path& path) {
  struct stat status {};
  if (stat(path.empty() ? "." : path.c_str(), &status) != 0) return {};
  const auto nanoseconds = [](const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                     static_cast<std::uint64_t>(time.tv_nsec));
  };
  return {S_ISDIR(status.st_mode) ? PathKind::folder : PathKind::file,
          {static_cast<std::int64_t>(status.st_ino), status.st_size, nanoseconds(status.st_mtim),
           nanoseconds(status.st_ctim)}};
}

FileWatch::State FileWatch::state_of(const Path& path) {
  State state = status_of(path);
  // Outputs are written into folders, and that is no change.
  if (state.kind == PathKind::folder) state.stamp = {};
  if (state.kind != PathKind::missing) return state;
  const Path folder = path.parent_path();
  Listing& listing = listings_[folder];
  if (State now = status_of(folder); now != listing.folder) {
    listing = {std::move(now)};
    for (const std::string& name : Disk().list(folder)) listing.names[lower_case(name)] = name;
  }
  if (const auto found = listing.names.find(lower_case(path.filename().native()));
      found != listing.names.end())
    state.namesake = found->second;
  return state;
}

void FileWatch::add(const Path& path) {
  if (!states_.contains(path)) states_[path] = state_of(path);
}

void FileWatch::add_script(const Path& script, CompileOptions options, const FileSystem& files) {
  options.estimated_speech = true;
  const TracedFiles traced(files, [this](const Path& path) { add(path); });
  const EstimatedVoices voices;
  Compiler(std::move(options), traced, voices).compile(script);
}

bool FileWatch::refresh() {
  bool changed = false;
  for (auto& [path, state] : states_) {
    State now = state_of(path);
    changed = changed || now != state;
    state = std::move(now);
  }
  return changed;
}

void FileWatch::wait(const std::function<void()>& pause) {
  while (!refresh()) pause();
  do {
    pause();
  } while (refresh());
}

void FileWatch::wait() {
  wait([] { std::this_thread::sleep_for(std::chrono::milliseconds(100)); });
}

}  // namespace troupe::editor
