#pragma once

#include <span>
#include <vector>

#include "runtime/motion/gait.h"
#include "runtime/program/placement.h"

namespace troupe {

/// A smooth curve through points on the floor, walked from rest to rest and slowly where it bends.
class TimedPath {
 public:
  /// Takes two points or more, with no two neighbours the same.
  TimedPath(std::span<const Vector2> points, const Gait& gait);

  double seconds() const { return stations_.back().seconds; }

  /// The heading is the curve's direction, and changes without wrapping.
  Placement at(double seconds) const;

 private:
  struct Station {
    Placement place;
    float gap = 0;  ///< Metres from the station before.
    float speed = 0;
    double seconds = 0;
  };

  void lay_stations(std::span<const Vector2> points);
  void time_stations(const Gait& gait);

  std::vector<Station> stations_;
};

}  // namespace troupe
