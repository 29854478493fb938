#pragma once

#include "compiler/source/diagnostics.h"

/// `troupe allow CODE[, CODE][: reason]` and `troupe allow-file ...`, in any language's comments.
namespace troupe {

/// The codes that can be allowed.
std::vector<std::string> warning_names();

/// Whether a comment's text, without its markers, is one of these.
bool is_allowance(std::string_view comment);

/// Puts such a comment into effect. Unless it is for the whole file, it covers `covered`.
void read_allowance(const Span& comment, const Span& covered, Diagnostics& diagnostics);

/// For the formats with `#` comments, where one covers the next line of data.
void read_line_allowances(const SourceFile& file, Diagnostics& diagnostics);

void warn_of_unused_allowances(const Path& file, Diagnostics& diagnostics);

}  // namespace troupe
