#pragma once

#include "player/render/occluder.h"
#include "player/render/wide.h"

namespace troupe {

/// Points on surfaces, in world space, and what reaches them. The set's pixels and the actors' vertices are
/// both shaded as these.
struct alignas(32) Spots {
  wide::Vectors position;  ///< A few millimetres off the surface, so that it does not shade itself.
  wide::Vectors normal;
  wide::Integers counts;  ///< All bits are set where what reaches the point matters.
  wide::Floats key;       ///< The share of the key light that arrives.
  wide::Floats open;      ///< Likewise of the light from all round.
  wide::Vectors lamps;    ///< Linear.
};

Region region_of(std::span<const Spots> spots, const Eigen::Matrix3f& frame);

/// Things that keep light off, and things that add it.
struct Influences {
  std::vector<const Occluder*> occluders;
  std::vector<const Lamp*> lamps;

  bool empty() const { return occluders.empty() && lamps.empty(); }
  void clear();
  void add(std::span<const Occluder> more, std::span<const Lamp> more_lamps = {});

  /// Adds those of `all` that may reach a region.
  void add_near(const Influences& all, const Region& region);
};

/// Works out `key`, `open` and `lamps` for spots that lie in `region`.
void illuminate(std::span<Spots> spots, const Region& region, const Influences& influences);

}  // namespace troupe
