#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/bml/block.h"

namespace troupe {

/// Adds the cues of solved blocks to the latest part, each at a fixed time.
void write_cues(std::span<const Block> blocks, Lowering& lowering);

}  // namespace troupe
