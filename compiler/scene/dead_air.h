#pragma once

#include "compiler/scene/scripted_beat.h"

namespace troupe {

/// The cues whose ends a line waits for in place of an action's own end, so that talk goes on while a hand is
/// lowered, a walk ends or someone settles in a chair. They are added to `track` where they are needed.
std::vector<std::size_t> cues_to_talk_after(const ScriptedBeat& action, std::uint32_t speaker, Track& track,
                                            Lowering& lowering);

/// Once all times are settled, warns of each long silence before a line that nothing written asks for.
void review_silences(std::span<const ScriptedBeat> beats, Lowering& lowering);

}  // namespace troupe
