#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/program/direction.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// Has an actor begin on a seat.
void seat_actor(Actor& actor, const Place& seat, const Scenery& scenery, const Library& library);

/// Gives each actor its start: from `x`, `z`, `heading`, `at`, `sit` and `<Pair>`, or else a place in a
/// formation, whose size follows from the moods and styles of those in it.
void place_actors(const XmlElement& scene, const Direction& direction, Lowering& lowering);

}  // namespace troupe
