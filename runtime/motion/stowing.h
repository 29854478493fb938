#pragma once

#include "runtime/motion/ground_track.h"
#include "runtime/program/program.h"
#include "runtime/program/scenery.h"

/// Things that are put away, in a container or a pocket. Their `PropState::rides_on` says in which.
namespace troupe {

/// What a thing is put on to go into its holder's pocket.
inline constexpr std::string_view pocket_name = "pocket";

/// Whether any number of things go into a prop, where a tray has one ride on it.
bool is_container(const Prop& prop);

/// Whether a container is reached from the front and shows what it holds, as a fridge does. Any other is
/// reached from above.
bool has_shelf(const Prop& prop);

bool fits_in(const Prop& thing, const Prop& container);
bool fits_in_pocket(const Prop& thing);

/// Above a tray's or a container's base: where a hand lets go of a thing's base, and finds it again.
float handover_height(const Prop& thing, const Prop& carrier);

/// Where a thing might go on a tray or in a container that is as `state` says. `riders` are on it or in it
/// already.
std::vector<Vector3> spots_with(const Prop& thing, const Prop& carrier, const PropState& state,
                                std::span<const PropState> riders);

/// It is no prop's id.
std::string pocket_of(const Actor& actor);

/// Whose pocket a thing is in, if it is in one.
std::optional<Id<Actor>> pocket_owner(const PropState& state, const Program& program);

/// Where the palm is at a pocket, in the world.
Vector3 pocket_at(const Skeleton& skeleton, const Seating& seating, const Placement& place, Side side);

}  // namespace troupe
