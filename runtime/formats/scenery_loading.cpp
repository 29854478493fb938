#include "runtime/formats/scenery_loading.h"

namespace troupe {

Result<> load_scenery(Program&, const FileSystem&) { return {}; }

}  // namespace troupe
