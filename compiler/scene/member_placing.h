#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/scene/agent_casting.h"

namespace troupe {

/// Places those members of each gathering who have no place of their own. In a meeting they sit together.
/// Otherwise they are spread over the floor, unless the scene opens on a dialogue.
void place_members(const AgentCast& cast, Lowering& lowering);

}  // namespace troupe
