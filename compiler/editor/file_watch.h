#pragma once

#include <functional>

#include "compiler/draft/options.h"
#include "runtime/base/file_system.h"

namespace troupe::editor {

/// Waits for any of some files to be saved, made or removed. It asks after each by its name, which also works
/// for editors that save by renaming, for links, for folders that do not exist yet, and over a network.
class FileWatch {
 public:
  /// Any change after the first call for a path counts, so call this before the file is read.
  void add(const Path& path);

  /// Adds all that compiling a script reads, or seeks in vain.
  void add_script(const Path& script, CompileOptions options, const FileSystem& files);

  /// Returns once something has changed and has then stayed as it is for one `pause`.
  void wait(const std::function<void()>& pause);
  void wait();

  /// Whether anything has changed since the last look.
  bool refresh();

 private:
  struct State {
    PathKind kind = PathKind::missing;
    std::array<std::int64_t, 4> stamp{};  ///< Inode, size, and when its content and its status last changed.
    std::string namesake;                 ///< For one that is missing, a name that differs only in case.

    bool operator==(const State&) const = default;
  };

  struct Listing {
    State folder;
    std::map<std::string, std::string> names;  ///< By their lower case.
  };

  static State status_of(const Path& path);
  State state_of(const Path& path);

  std::map<Path, State> states_;
  std::map<Path, Listing> listings_;
};

}  // namespace troupe::editor
