#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes one actor's poses as `.bap`, `.fap` or `.bvh`, a frame at a time.
Result<> write_motion(const Take& take, OutputFormat format, OutputFile& file);

/// Writes the lips of one speech, from its own start, as `.fap`.
Result<> write_lips(const Take& take, const SpeechAction& speech, OutputFile& file);

}  // namespace troupe
