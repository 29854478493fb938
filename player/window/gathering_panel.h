#pragma once

#include "player/window/stage_page_state.h"

namespace troupe::window {

/// The user in a gathering: joining it, choosing acts, and watching how its relationships stand.
class GatheringPanel {
 public:
  void draw(StagePageState& page_state);

 private:
  void choose_act(StagePageState& page_state, Id<Actor> from);

  std::size_t receiver_ = 0;  ///< A place among the others; past them is the whole group.
  Id<Actor> followed_;        ///< The page state's actor, when that was last taken as the receiver.
};

}  // namespace troupe::window
