#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/program/scenery.h"

/// The body actions that may name a place, a seat or another actor.
namespace troupe {

double speed_of(const XmlElement& action);

std::optional<Action> read_walk(const XmlElement& element, const Lowering& lowering);

/// Adds the cues of one written action, which follow each other. The last has the id, and the others are
/// what it needs first.
void add_in_turn(const XmlElement& element, std::vector<Action> actions, Track& track, Lowering& lowering);

/// Adds the way to the seat that an action's `<Target>` names, and then the sitting or lying.
void add_taking_seat(const XmlElement& element, Stance stance, Track& track, Lowering& lowering);

void add_entrance_or_exit(const XmlElement& element, Track& track, Lowering& lowering);

/// Adds the leader's cue to the track, and the partner's to a track of its own.
void add_touch(const XmlElement& element, Track& track, Lowering& lowering);

}  // namespace troupe
