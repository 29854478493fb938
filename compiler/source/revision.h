#pragma once

#include "compiler/source/diagnostics.h"

namespace troupe {

/// A file's bytes before and after fixes, which may come in several rounds.
class Revision {
 public:
  /// Bytes that no fix has touched.
  struct Run {
    std::size_t before = 0;
    std::size_t after = 0;
    std::size_t length = 0;
  };

  Revision(Path path, std::string bytes);

  /// Takes fixes whose offsets count the present bytes. One that touches an earlier one, or that the file's
  /// encoding cannot hold, is left out. Says whether anything changed.
  bool apply(std::span<const Fix* const> fixes);

  const Path& path() const { return path_; }
  const std::string& before() const { return before_; }
  const std::string& after() const { return after_; }

  /// In order.
  const std::vector<Run>& untouched() const { return untouched_; }

 private:
  Path path_;
  std::string before_;
  std::string after_;
  std::vector<Run> untouched_;
};

}  // namespace troupe
