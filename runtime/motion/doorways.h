#pragma once

#include "runtime/motion/holding.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// A walk through a shut door, which swings away from the walker and then back.
struct Passage {
  std::size_t prop = 0;
  Fade opened;
  float swing = 0;  ///< Radians, when it is wide open.
};

std::vector<Passage> passages_of(const TravelPlan& plan, const PropSetting& setting);

/// A free hand goes ahead to the door.
void add_push(const Passage& passage, const PropSetting& setting, Layers& layers);

}  // namespace troupe
