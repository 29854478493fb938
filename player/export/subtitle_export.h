#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes what is said during a take as `.vtt` or `.srt`.
Result<> write_subtitles(const Take& take, OutputFormat format, OutputFile& file);

/// Plain text as the text of a WebVTT cue.
std::string vtt_escaped(std::string_view text);

}  // namespace troupe
