#pragma once

#include "player/preview/options.h"
#include "player/window/gathering_panel.h"
#include "player/window/input.h"
#include "player/window/palette_panel.h"
#include "player/window/picture_view.h"
#include "player/window/talk_panel.h"
#include "player/window/timeline_view.h"

namespace troupe::window {

/// The performance: its picture, its timeline, and the panels that change it.
class StagePage {
 public:
  StagePage(StagePageState& page_state, const Display& display, const Compiler& compiler,
            const preview::Options& options);

  /// Lets time pass. Returns whether the page must be drawn again.
  Result<bool> update(Time elapsed);

  void press(const Shortcut& shortcut);

  /// For the top bar.
  void draw_switches();

  /// Returns the area of the picture.
  Area draw(Area area);

  /// For the window's title.
  std::string status() const;

 private:
  void walk(const Vector2& way);
  void play_or_pause();
  void draw_grip(const Area& timeline);
  void draw_transport();
  void draw_panels();

  StagePageState& page_state_;
  const Display& display_;
  PictureView picture_;
  TimelineView timeline_;
  PalettePanel palette_;
  TalkPanel talk_;
  GatheringPanel gathering_panel_;
  std::optional<float> timeline_height_;  ///< Where the user has dragged its top edge.
  bool had_user_ = false;
};

}  // namespace troupe::window
