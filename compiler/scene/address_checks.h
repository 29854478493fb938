#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Once all times are settled, warns of lines that are said with the back to everyone whom they address. No
/// director turns an actor's feet, so only the author can mend that.
void review_addresses(Lowering& lowering);

}  // namespace troupe
