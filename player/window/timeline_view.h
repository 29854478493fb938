#pragma once

#include "player/window/stage_page_state.h"
#include "player/window/widgets.h"

namespace troupe::window {

/// A ruler to scrub along, and beneath it each actor's cues.
class TimelineView {
 public:
  void draw(StagePageState& page_state);

  bool shows_automatic = false;

 private:
  void choose_span(const StagePageState& page_state);
  void zoom(const StagePageState& page_state);
  void draw_ruler(StagePageState& page_state);
  void draw_row(StagePageState& page_state, const preview::CueRow& row, bool is_first);

  float x_of(Time time) const;
  Time time_at(float x) const;

  float left_ = 0;  ///< In pixels, as is the next.
  float width_ = 1;
  double zoom_ = 1;
  Time first_{};
  Time span_{1};
};

}  // namespace troupe::window
