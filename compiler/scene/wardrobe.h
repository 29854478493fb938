#pragma once

#include <array>

#include "runtime/figure/appearance.h"

namespace troupe {

/// Fills in what a scene leaves open about its actors' looks, so that each is told from those before it.
class Wardrobe {
 public:
  Traits dress(Traits given);

 private:
  std::size_t dressed_ = 0;
  std::array<std::size_t, 2> of_gender_{};
};

}  // namespace troupe
