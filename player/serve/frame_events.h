#pragma once

#include <memory>

#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"

namespace troupe::live {

/// An act with its parties' names. They are members of a group with no bodies, or actors of a gathering.
struct NamedAct {
  std::string by;
  std::optional<std::string> to;  ///< None stands for the whole group.
  social::Act act;
};

/// What a frame brings besides poses. Each part may be null, and is replaced when it changes.
struct FrameEvents {
  std::shared_ptr<const std::vector<NamedAct>> group_acts;      ///< Those that ended since the frame before.
  std::shared_ptr<const std::vector<NamedAct>> gathering_acts;  ///< All, by their end.
  std::shared_ptr<const GroupSnapshot> group;
  std::shared_ptr<const Dials> dials;
  std::optional<Time> gathering_ends;
};

}  // namespace troupe::live
