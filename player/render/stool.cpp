#include "player/render/stool.h"

namespace troupe {

std::vector<Capsule> capsules_of(const Stool& stool) {
  std::vector<Capsule> capsules;
  for (const auto& [foot, top] : legs_of(stool)) capsules.push_back({foot, top, stool_shape.leg_radius});
  const Vector3 seat(stool.position.x(), stool.height, stool.position.y());
  capsules.push_back({seat, seat, stool_shape.seat_radius});
  return capsules;
}

}  // namespace troupe
