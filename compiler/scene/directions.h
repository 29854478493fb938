#pragma once

#include "compiler/aml/lowering.h"

/// The actions between lines. Each is the short form of an AML action.
namespace troupe {

/// Adds the cues of any child of a `<Dialogue>` but a line.
void lower_direction_element(const XmlElement& element, const XmlElement& scene, Track& track,
                             Lowering& lowering);

/// Notes who is not there at the start: those who say so, and those who first enter.
void settle_presence(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
