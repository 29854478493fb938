#include "runtime/social/groups/sociogram.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::social {

template <std::size_t Axes>
SociogramIn<Axes>::SociogramIn(std::size_t members) {
  grow_to(members);
}

template <std::size_t Axes>
void SociogramIn<Axes>::grow_to(std::size_t members) {
  for (std::size_t i = places_.size(); i < members; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(members);
    const double radius = members > 1 ? 0.7 : 0;
    Place& place = places_.emplace_back(Place{radius * std::sin(angle), -radius * std::cos(angle)});
    // Springs never take anyone out of a plane in which all lie.
    if constexpr (Axes > 2) place[2] = radius * std::sin(2.4 * static_cast<double>(i * i + 1)) / 2;
  }
}

// Stress majorisation: each in turn goes to the mean of where its springs would have it.
template <std::size_t Axes>
void SociogramIn<Axes>::settle(const std::vector<std::size_t>& present, const PairTable<Bond>& bonds) {
  if (present.size() < 2) return;
  constexpr int rounds = 40;
  const auto count = static_cast<double>(present.size());
  for (int round = 0; round < rounds; ++round) {
    for (const std::size_t moved : present) {
      Place sum{};
      for (const std::size_t other : present) {
        if (other == moved) continue;
        const double length = 1.2 - (bonds(moved, other).liking + bonds(other, moved).liking) / 2;
        Place away{};
        double squares = 0;
        for (std::size_t axis = 0; axis < Axes; ++axis) {
          away[axis] = places_[moved][axis] - places_[other][axis];
          squares += away[axis] * away[axis];
        }
        const double distance = std::max(1e-9, std::sqrt(squares));
        for (std::size_t axis = 0; axis < Axes; ++axis)
          sum[axis] += (places_[other][axis] + away[axis] * length / distance) / (count - 1);
      }
      places_[moved] = sum;
    }
  }
  for (std::size_t axis = 0; axis < Axes; ++axis) {
    double centre = 0;
    for (const std::size_t member : present) centre += places_[member][axis] / count;
    for (const std::size_t member : present) places_[member][axis] -= centre;
  }
}

template class SociogramIn<2>;
template class SociogramIn<3>;

}  // namespace troupe::social
