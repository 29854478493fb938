#pragma once

#include "runtime/social/groups/group_state.h"

namespace troupe::social {

/// Moreno's picture of a group, in a plane or in space: the more two like each other, the nearer they lie.
template <std::size_t Axes>
class SociogramIn {
 public:
  using Place = std::array<double, Axes>;

  /// All begin on a circle, which in space is buckled.
  explicit SociogramIn(std::size_t members);

  /// Adds members on the rim, and leaves the others where they are.
  void grow_to(std::size_t members);

  /// Moves those who are present from where they were toward the least strain, so the picture never jumps.
  void settle(const GroupState& state) { settle(state.present, state.bonds); }
  void settle(const std::vector<std::size_t>& present, const PairTable<Bond>& bonds);

  const std::vector<Place>& places() const { return places_; }

 private:
  std::vector<Place> places_;
};

using Sociogram = SociogramIn<2>;
using SpatialSociogram = SociogramIn<3>;

}  // namespace troupe::social
