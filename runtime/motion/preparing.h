#pragma once

#include "runtime/program/scenery.h"

/// Each gives the actions, in order, by which something is done, beginning with what it needs first. The
/// scheduler skips those that turn out to be done already.
namespace troupe {

/// One who is on an errand walks this much faster than one who only walks.
inline constexpr double errand_pace = 1.2;

/// A handling that another action needs.
HandleAction implied(Handling kind, std::string prop, double speed);

std::vector<Action> actions_to_sit(const Place& seat, const Scenery& scenery, Stance stance, double speed);
std::vector<Action> actions_to_handle(const HandleAction& handle);

/// Those of the one who leads it.
std::vector<Action> actions_to_touch(const TouchAction& touch);

/// With none, a prop cannot be used so. One that is only looked at is `seen` there.
std::vector<Action> actions_to_use(const Prop& prop, const UseAction& use, const Target& seen);

/// What a prop is used for where nothing else is asked.
std::optional<Purpose> usual_purpose(const Prop& prop);

/// The names of all that a thing can be put on or in.
std::vector<std::string> supports_for(const Prop& thing, const Scenery& scenery);

/// Where one who comes in by `way` appears, and one who leaves by it vanishes. With none it is the set's
/// door, or else the side of the stage.
Placement entrance_of(const Place* way, const Scenery& scenery);

}  // namespace troupe
