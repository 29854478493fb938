#pragma once

#include <map>
#include <optional>

#include "runtime/base/file_system.h"

namespace troupe {

/// A table of the standard library whose lines are `KIND WORD... = TEXT`. Words match by their letters and
/// digits alone, so `thumbs_up` is also `Thumbs-up`.
class Glossary {
 public:
  /// Empty where the file cannot be read: it only words messages and lists.
  Glossary(const Path& path, const FileSystem& files);

  std::optional<std::string> find(std::string_view kind, std::string_view word) const;

 private:
  std::map<std::pair<std::string, std::string>, std::string> texts_;
};

/// In lower case, without spaces and ASCII punctuation.
std::string letters_of(std::string_view word);

}  // namespace troupe
