#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Lowers a checked `<AML>`, `<AFML>` or `<ABML>`.
void lower_aml(const XmlElement& root, Lowering& lowering);

}  // namespace troupe
