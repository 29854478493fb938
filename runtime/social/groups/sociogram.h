#pragma once

#include "runtime/social/groups/group_state.h"

namespace troupe::social {

/// Moreno's picture of a group, in a plane: the more two like each other, the nearer they lie.
class Sociogram {
 public:
  using Place = std::array<double, 2>;

  /// All begin on a circle.
  explicit Sociogram(std::size_t members);

  /// Moves those who are present from where they were toward the least strain, so the picture never jumps.
  void settle(const GroupState& state);

  const std::vector<Place>& places() const { return places_; }

 private:
  std::vector<Place> places_;
};

}  // namespace troupe::social
