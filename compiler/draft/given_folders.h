#pragma once

#include <set>

#include "runtime/base/file_system.h"

namespace troupe {

/// The folders that the user gave. A script may come from a stranger and name any file, so messages quote,
/// and `--fix` changes, only the files in these.
class GivenFolders {
 public:
  void add_folder(const Path& folder);

  /// Adds the file and the folder that it lies in. If it is a link, what it leads to is not added.
  void add_file(const Path& file);

  /// Links are followed. Hidden files and folders below a given one, such as `.git`, do not count.
  bool hold(const Path& path) const;

 private:
  std::set<Path> real_paths_;
};

}  // namespace troupe
