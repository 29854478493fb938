#include "compiler/scene/shot_lowering.h"

namespace troupe {

void lower_shots(const XmlElement&, Lowering&) {}

}  // namespace troupe
