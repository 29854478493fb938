#include "compiler/scene/scenery_lowering.h"

namespace troupe {

void lower_scenery(const XmlElement&, Lowering&) {}

}  // namespace troupe
