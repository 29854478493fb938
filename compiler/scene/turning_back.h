#pragma once

#include "compiler/scene/scripted_beat.h"

namespace troupe {

/// Adds the looks by which actors return to their partners after an errand or pointing, and by which a
/// speaker turns round to an addressee. They turn the feet only of one who stands, and has nothing else to do
/// with them.
void add_turns_to_partners(std::span<const ScriptedBeat> beats, const XmlElement& root, Lowering& lowering);

}  // namespace troupe
