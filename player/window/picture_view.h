#pragma once

#include "player/window/display.h"
#include "player/window/stage_page_state.h"
#include "player/window/widgets.h"

namespace troupe::window {

/// The picture of the stage: dragging moves the camera, and a click chooses an actor or a place to walk to.
class PictureView {
 public:
  void show_frame(const Display& display, const DrawnFrame& drawn_frame) {
    texture_.show(display, drawn_frame.image);
  }

  void draw(StagePageState& page_state, const Area& room);

 private:
  void fit(StagePageState& page_state, const Area& picture);
  void click(StagePageState& page_state, const DrawnFrame& drawn_frame, const Vector2& place);

  Texture texture_;
  Vector2 size_ = Vector2::Zero();
  std::optional<double> resized_at_;
  bool has_dragged_ = false;
  std::optional<std::pair<Vector2, Time>> goal_;  ///< Where the user last sent its member, and when.
};

}  // namespace troupe::window
