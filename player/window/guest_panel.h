#pragma once

#include "player/window/desk.h"

namespace troupe::window {

/// The user in a gathering: joining it, choosing acts, and watching how its relationships stand.
class GuestPanel {
 public:
  void draw(Desk& desk);

 private:
  void choose_act(Desk& desk, Id<Actor> from);

  std::size_t receiver_ = 0;  ///< A place among the others; past them is the whole group.
  Id<Actor> followed_;        ///< The desk's actor, when that was last taken as the receiver.
};

}  // namespace troupe::window
