#pragma once

#include <functional>

#include "player/simulation/tally.h"

namespace troupe {

/// Looks at a run at its start, at the first step of each `interval`, and at its end.
struct Watcher {
  Time interval;
  std::function<void(const social::GroupEngine&)> look;
};

/// Runs whole steps until `duration` is reached, then ends the acts that are under way.
Tally run_group(social::GroupEngine& engine, Time duration, const std::vector<Watcher>& watchers = {},
                const std::function<void(const social::Act&)>& take = {});

}  // namespace troupe
