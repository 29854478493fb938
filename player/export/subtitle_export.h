#pragma once

#include "player/export/reel.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Write what is said during a take, as WebVTT and as SubRip.
Result<> write_vtt(const Reel& reel, OutputFile& file);
Result<> write_srt(const Reel& reel, OutputFile& file);

/// Plain text as the text of a WebVTT cue.
std::string vtt_escaped(std::string_view text);

}  // namespace troupe
