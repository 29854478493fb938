#pragma once

#include "runtime/base/file_system.h"

namespace troupe::fuzz {

/// Gives bytes straight to the reader of one kind, and checks what it makes of them. Says whether they are
/// worth compiling and performing too.
using LeafReader = bool (*)(const std::string& bytes, const FileSystem& files);

/// Null for a kind that only the compiler reads.
LeafReader leaf_reader_of(std::string_view kind);

/// Ends the run as a finding unless `holds`.
void expect(bool holds, const char* promise);

}  // namespace troupe::fuzz
