#include "compiler/driver/text_allowances.h"

#include "compiler/source/allowance_comments.h"
#include "runtime/base/limits.h"

namespace troupe {

void read_text_allowances(const FileSystem& files, const Documents& documents, Diagnostics& diagnostics,
                          std::deque<SourceFile>& kept) {
  std::set<Path> paths;
  for (const Diagnostic& found : diagnostics.sorted()) {
    if (info_of(found.code).severity == Severity::warning && found.location.begin.line > 0)
      paths.insert(found.location.file);
  }
  for (const Path& path : paths) {
    if (documents.has_read(path)) continue;
    if (Result<std::string> bytes = files.read(path, limits::source_bytes);
        bytes && bytes->find('#') != std::string::npos)
      read_line_allowances(kept.emplace_back(path, std::move(*bytes)), diagnostics);
  }
}

}  // namespace troupe
