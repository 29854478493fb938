#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// The expression of a `<React>` by the present actor, which rises and ebbs within its length. Nothing once
/// it has reported an error.
std::optional<Action> reaction_of(const XmlElement& element, Lowering& lowering);

}  // namespace troupe
