#include "player/export/subtitle_export.h"

namespace troupe {

Result<> write_subtitles(const Take&, OutputFormat, OutputFile&) { return Error{"UNWRITTEN"}; }

}  // namespace troupe
