#pragma once

#include "runtime/social/nonverbal/scores.h"
#include "runtime/social/nonverbal/style.h"

/// How far apart people stand, and how. Lengths are metres from root to root, and angles radians.
namespace troupe::social {

enum class Spacing : std::uint8_t { measured, thesis };
inline constexpr EnumNames<Spacing, 2> spacing_names = {{"measured", "thesis"}};

/// Hall's personal and social zones, by the mean Immediacy of two.
double pair_distance(double immediacy);

/// Between neighbours in a group.
double group_distance(double immediacy, Spacing spacing);

/// What one would have, where the situation asks for `distance`.
double wanted_distance(double distance, const Style& style);

/// What two settle on: nearer to the wish of the one with more willpower.
double agreed_distance(double distance, const Style& a, const Style& b);

/// Closed for a high Immediacy, and face to face in a quarrel. `chance` runs from 0 to 1. The receiver's
/// liking for some arrangements comes before the initiator's.
Arrangement choose_arrangement(const Scores& initiator, const Scores& receiver, double chance,
                               const Style& of_initiator, const Style& of_receiver);

/// How far each turns to the left from facing the other. Both signs may be flipped.
struct Turns {
  double initiator = 0;
  double receiver = 0;
};
Turns turns_of(Arrangement arrangement);

}  // namespace troupe::social
