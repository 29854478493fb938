#include "player/export/glb_export.h"

namespace troupe {

Result<> write_glb(const Take&, OutputFile&) { return Error{"UNWRITTEN"}; }

}  // namespace troupe
