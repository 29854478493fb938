#include "compiler/draft/given_folders.h"

namespace troupe {

void GivenFolders::add_folder(const Path& folder) {
  Path real = real_path(folder);
  const Path spelt = (real_path(".") / folder / "").lexically_normal().parent_path();
  // A link such as `scenes -> /` in a pull request must not open up all that lies above it.
  if (real == spelt || !lies_within(spelt, real)) real_paths_.insert(std::move(real));
}

void GivenFolders::add_file(const Path& file) {
  // The shell names its pipes and redirections so.
  if (file.native().starts_with("/dev/") || file.native().starts_with("/proc/self/fd/"))
    real_paths_.insert(real_path(file));
  add_folder(file.parent_path());
  real_paths_.insert(real_path(file.parent_path()) / file.filename());
}

bool GivenFolders::hold(const Path& path) const {
  Path above = real_path(path);
  for (; !real_paths_.contains(above); above = above.parent_path()) {
    if (!above.has_relative_path() || above.filename().native().starts_with('.')) return false;
  }
  return true;
}

}  // namespace troupe
