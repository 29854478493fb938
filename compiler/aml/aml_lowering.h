#pragma once

#include "compiler/draft/draft.h"
#include "compiler/draft/front_end.h"

namespace troupe {

/// Lowers a checked `<AML>`, `<AFML>` or `<ABML>`. The draft's library is still with the assets.
Draft lower_aml(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe
