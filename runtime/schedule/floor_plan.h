#pragma once

#include "runtime/motion/prop_tracks.h"
#include "runtime/schedule/hindrance.h"

namespace troupe {

/// The scenery's obstacles once its props are as their tracks leave them: lifted, put down or opened. A
/// chair's is where it stands when it is pulled out.
std::vector<Obstacle> obstacles_after(const Program& program, std::span<const PropTrack> tracks);

/// The floor that a chair takes while it stands at its table.
Obstacle tucked_chair(const Prop& chair);

/// The floor that a door's leaf takes when it is open by a share.
Obstacle leaf_of(const Prop& door, float openness);

/// The middle of the base of a prop that rests, also where it rides on another that does.
Vector3 resting_position(const Prop& prop, const Program& program, std::span<const PropTrack> tracks,
                         Time time);

/// The hindrance of a cue whose actor has a thing in each hand at a time.
std::optional<Hindrance> full_hands(CueId id, const Program& program, std::span<const PropTrack> tracks,
                                    Time time);

/// Whether anyone sits down on a seat from a time on, or with no time starts there.
bool is_ever_sat_on(std::string_view seat, const Program& program, Time from = Time::min());

/// What lies on a seat once the props are as their tracks leave them.
const Prop* thing_on(const Place& seat, const Program& program, std::span<const PropTrack> tracks);

}  // namespace troupe
