#pragma once

#include "compiler/xml/documents.h"

namespace troupe {

/// The readers of text formats pass over comments, so a file that has warnings is read again for them.
/// The allowances point into `kept`.
void read_text_allowances(const FileSystem& files, const Documents& documents, Diagnostics& diagnostics,
                          std::deque<SourceFile>& kept);

}  // namespace troupe
