#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Has the ids, marks and parameters of `root`'s own file that nothing uses warned of, if the options ask for
/// it and the script turns out to have no error. It comes after all else is lowered.
void review_unused_names(const XmlElement& root, Lowering& lowering);

}  // namespace troupe
