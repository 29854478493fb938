#pragma once

#include "player/window/desk.h"
#include "player/window/widgets.h"

namespace troupe::window {

/// A ruler to scrub along, and beneath it each actor's cues.
class TimelineView {
 public:
  void draw(Desk& desk);

  bool shows_automatic = false;

 private:
  void choose_span(const Desk& desk);
  void zoom(const Desk& desk);
  void draw_ruler(Desk& desk);
  void draw_row(Desk& desk, const preview::CueRow& row, bool is_first);

  float x_of(Time time) const;
  Time time_at(float x) const;

  float left_ = 0;  ///< In pixels, as is the next.
  float width_ = 1;
  double zoom_ = 1;
  Time first_{};
  Time span_{1};
};

}  // namespace troupe::window
