#pragma once

#include "runtime/motion/journey.h"
#include "runtime/motion/layer.h"

namespace troupe {

/// Sitting down as `sit` asks, or standing up where it is null.
SeatChange seat_change(const Skeleton& skeleton, const Gait& gait, Time start, const Seating& now,
                       const SitAction* sit);

/// Each adds its manoeuvres to a journey, and returns the changes of seat that they make. `ground` tells how
/// the actor is as the journey starts. `sit_up` only raises one who lies.
std::vector<SeatChange> get_down(const SitAction& sit, const Skeleton& skeleton, const Gait& gait,
                                 const GroundTrack& ground, Journey& journey);
std::vector<SeatChange> get_up(const Skeleton& skeleton, const Gait& gait, const GroundTrack& ground,
                               Journey& journey);
std::vector<SeatChange> sit_up(const Gait& gait, const GroundTrack& ground, Journey& journey);

/// For one who is down from the start, with the feet at `start`.
SeatChange seated_from_start(const SitAction& sit, const Skeleton& skeleton, const Placement& start);

/// How far ahead of a real seat's middle the feet are. Short legs sit forward, so that they clear its edge.
float feet_ahead_of_seat(const Skeleton& skeleton);

/// How far behind the feet the middle of the seat is, in metres.
float seat_distance(const Skeleton& skeleton);

/// How much lower the hips are than when standing, in metres.
float seated_drop(const Skeleton& skeleton, const Seating& seating);

/// How far the feet hang above the floor, from a seat that is too high for the legs.
float dangle_of(const Skeleton& skeleton, const Seating& seating);

/// On a seat that is a little too high, raises the heel so that the thigh does not press into it.
void lift_heel(const Skeleton& skeleton, const Seating& seating, FootPose& foot);

/// Takes the foot of the leg that is knelt on back, and onto its toes. It is in the actor's own frame.
void kneel_on(const Skeleton& skeleton, const Seating& seating, FootPose& foot);

/// Moves the hips back and down onto the seat, and leans the trunk over the feet on the way.
void lower_onto_seat(const Skeleton& skeleton, const Seating& seating, BodyPose& pose);

/// While the actor is seated, keeps the feet down and rests the hands on the thighs or the table, beneath all
/// cues.
void add_seated_rest(const GroundTrack& ground, const Skeleton& skeleton, Layers& layers);

}  // namespace troupe
