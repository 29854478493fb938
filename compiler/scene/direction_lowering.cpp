#include "compiler/scene/direction_lowering.h"

namespace troupe {

void lower_direction(const XmlElement&, Lowering&) {}

}  // namespace troupe
