#pragma once

#include "runtime/motion/gait.h"
#include "runtime/motion/layer.h"

namespace troupe {

/// Sitting down as `sit` asks, or standing up where it is null.
SeatChange seat_change(const Skeleton& skeleton, const Gait& gait, Time start, const Seating& now,
                       const SitAction* sit);

/// How far behind the feet the middle of the seat is, in metres.
float seat_distance(const Skeleton& skeleton);

/// How much lower the hips are than when standing, in metres.
float seated_drop(const Skeleton& skeleton, const Seating& seating);

/// How far the feet hang above the floor, from a seat that is too high for the legs.
float dangle_of(const Skeleton& skeleton, const Seating& seating);

/// Moves the hips back and down onto the seat, and leans the trunk over the feet on the way.
void lower_onto_seat(const Skeleton& skeleton, const Seating& seating, BodyPose& pose);

/// While the actor is seated, keeps the feet down and rests the hands on the thighs, beneath all cues.
void add_seated_rest(const GroundTrack& ground, const Skeleton& skeleton, Layers& layers);

}  // namespace troupe
