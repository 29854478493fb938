#pragma once

#include "compiler/source/diagnostics.h"

namespace troupe {

/// Elements and attributes. A tree takes fifty times the memory of `<a/>`, so a file's size is no bound.
inline constexpr std::size_t most_xml_nodes = 4'000'000;

/// Counts what the documents of one compilation hold before their trees are built, so that input past a limit
/// costs little.
class Census {
 public:
  /// False where the count is past a limit, which is reported once. The file may hold `most_nodes`.
  bool admit(const SourceFile& file, std::size_t most_nodes, Diagnostics& diagnostics);

 private:
  std::size_t nodes_ = 0;
  std::size_t cues_ = 0;
  std::size_t actors_ = 0;
  bool refused_ = false;
};

}  // namespace troupe
