#pragma once

#include "compiler/screenplay/room.h"

// Where props go in a set, and unseen props that name a part of it. A function that adds one returns its id.
namespace troupe::screenplay {

/// Puts furniture with its back to the nearest free stretch of wall, if there is one. `depth` is in metres.
void stand_by_a_wall(XmlElement& prop, float depth, const Room& room);

/// Where one stands at a place or a prop, if it is known.
std::optional<Placement> stand_at(const std::string& place, Room& room);

/// A free spot of the floor that is a step from another. `way` is back, aside, forward or on; or about, for
/// turning one's back.
std::string mark_beside(const Placement& from, std::string_view way, Room& room, const Span& span);

/// An unseen seat on the edge of a top. Nothing where there is no room.
std::optional<std::string> perch_on(const std::string& top, Room& room, const Span& span);

/// Within reach of a door and facing it, as its own place is not.
std::string mark_at_door(const Place& door, Room& room, const Span& span);

/// A stool or a chair on the spot where one would stand at a place that has no seat.
std::string seat_at(const Place& place, Room& room, const Span& span);

/// Outlines a fitting of the set, such as a printer, so that it can be gone to and worked at.
std::string outline_of(const Obstacle& fitting, Room& room, const Span& span);

/// Where things are put at a place: on a ledge, for shelves that have no top, and else on the place itself.
std::string support_at(const std::string& place, Room& room, const Span& span);

}  // namespace troupe::screenplay
