#pragma once

#include "runtime/motion/layer.h"

/// What a body does about the tabletops round it. Points and poses are in the actor's own frame.
namespace troupe {

/// For one who sits at a table, these lay the forearms on it and bring the trunk a little toward it.
void rest_forearms(const Moment& moment, const Seating& seating, const BodyMask& mask, BodyPose& pose);
void lean_to_table(const Moment& moment, const BodyMask& mask, BodyPose& pose);

/// The height of a point, raised as it nears a tabletop so that it is `above` that once within `margin`.
float height_over_tables(const Moment& moment, const Vector3& point, float above, float margin);

/// Moves each hand that is in a table, or under it, out by the nearest way.
void keep_hands_out_of_tables(const Moment& moment, BodyPose& pose);

/// Sofas, benches and other low furniture with no top, as boxes that the hands of those who stand keep out
/// of.
std::vector<Tabletop> low_furniture_of(const Scenery& scenery);
void keep_hands_out_of(std::span<const Tabletop> low_furniture, const Moment& moment, BodyPose& pose);

}  // namespace troupe
