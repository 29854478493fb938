#include "runtime/social/groups/sociogram.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::social {

Sociogram::Sociogram(std::size_t members) {
  for (std::size_t i = 0; i < members; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(members);
    const double radius = members > 1 ? 0.7 : 0;
    places_.push_back({radius * std::sin(angle), -radius * std::cos(angle)});
  }
}

// Stress majorisation: each in turn goes to the mean of where its springs would have it.
void Sociogram::settle(const GroupState& state) {
  if (state.present.size() < 2) return;
  constexpr int rounds = 40;
  const auto count = static_cast<double>(state.present.size());
  for (int round = 0; round < rounds; ++round) {
    for (const std::size_t moved : state.present) {
      Place sum{};
      for (const std::size_t other : state.present) {
        if (other == moved) continue;
        const double length = 1.2 - (state.bonds(moved, other).liking + state.bonds(other, moved).liking) / 2;
        const Place away = {places_[moved][0] - places_[other][0], places_[moved][1] - places_[other][1]};
        const double distance = std::max(1e-9, std::sqrt(away[0] * away[0] + away[1] * away[1]));
        for (std::size_t axis = 0; axis < 2; ++axis)
          sum[axis] += (places_[other][axis] + away[axis] * length / distance) / (count - 1);
      }
      places_[moved] = sum;
    }
  }
  for (std::size_t axis = 0; axis < 2; ++axis) {
    double centre = 0;
    for (const std::size_t member : state.present) centre += places_[member][axis] / count;
    for (const std::size_t member : state.present) places_[member][axis] -= centre;
  }
}

}  // namespace troupe::social
