#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Write what is said during a take, as WebVTT and as SubRip.
Result<> write_vtt(const Take& take, OutputFile& file);
Result<> write_srt(const Take& take, OutputFile& file);

/// Plain text as the text of a WebVTT cue.
std::string vtt_escaped(std::string_view text);

}  // namespace troupe
