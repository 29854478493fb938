#pragma once

#include "compiler/aml/lowering.h"

/// The body actions that may name a place, a seat or another actor.
namespace troupe {

double speed_of(const XmlElement& action);

std::optional<Action> read_walk(const XmlElement& element, const Lowering& lowering);

/// Adds a walk to the seat that a `<SittingAction>` names, and then the sitting, which has the id.
void add_taking_seat(const XmlElement& element, Track& track, Lowering& lowering);

/// Adds the leader's cue to the track, and the partner's to a track of its own.
void add_touch(const XmlElement& element, Track& track, Lowering& lowering);

}  // namespace troupe
