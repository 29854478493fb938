#pragma once

#include "compiler/draft/draft.h"
#include "compiler/draft/front_end.h"

namespace troupe {

struct Lowering;

/// Lowers a checked `<AML>`, `<AFML>` or `<ABML>`.
void lower_aml(const XmlElement& root, Lowering& lowering);

}  // namespace troupe
