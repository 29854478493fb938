#pragma once

#include "player/window/stage_page_state.h"

namespace troupe::window {

/// A line for an actor to say, and sliders for its attitudes.
class TalkPanel {
 public:
  void draw(StagePageState& page_state);

 private:
  void draw_dial(StagePageState& page_state, live::Dial dial);

  /// The slider that was last moved shows the user's value until the performance has it.
  struct Touched {
    Id<Actor> actor;
    live::Dial dial;
    double moved_at = 0;  ///< Seconds of the window's life, as is the next.
    double sent_at = 0;
  };

  std::string line_;
  std::optional<Touched> touched_;
};

}  // namespace troupe::window
