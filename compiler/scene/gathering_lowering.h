#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/scene/agent_casting.h"
#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"

namespace troupe {

/// By actor; none where all are usual and there is no gathering.
std::vector<social::Style> read_styles(const AgentCast& cast, const Imports& imports, Lowering& lowering);

/// Adds what each `<Simulate>` asks for.
void lower_gathering(const AgentCast& cast, const Imports& imports, Direction& direction, Lowering& lowering);

/// The imported phrases, and the built-in ones for the categories that have none.
std::vector<Phrase> phrases_for(const XmlElement& scene, const Span& asked, const Imports& imports,
                                Lowering& lowering);

}  // namespace troupe
