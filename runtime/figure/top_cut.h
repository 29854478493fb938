#pragma once

#include "runtime/figure/patches.h"
#include "runtime/figure/proportions.h"

namespace troupe {

/// How the garment that has the sleeves is made: the top, or the outfit that covers or replaces it.
struct TopCut {
  Finish cloth;
  std::optional<Finish> cuff;
  std::optional<float> tails;  ///< Where they end: 0 at the hip and 1 at the knee.
  bool is_tucked_in = false;   ///< It ends inside the belt of a dress.
  float looseness = 0;         ///< Metres more room at the waist, on a body of scale 1.
  Border opening;              ///< Of the skin that a low neck shows; empty where it closes round the neck.
};

TopCut top_cut_of(const Appearance& looks, const Proportions& body);

}  // namespace troupe
