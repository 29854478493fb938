#pragma once

#include "player/window/display.h"
#include "player/window/stage_page_state.h"
#include "player/window/thumbnails.h"

namespace troupe::window {

/// The library's expressions and gestures, as buttons that have an actor show them.
class PalettePanel {
 public:
  PalettePanel(const Display& display, const Compiler& compiler) : display_(display), compiler_(compiler) {}

  void draw(StagePageState& page_state);

  /// Whether more buttons are to come.
  bool is_filling() const { return maker_ && !maker_->is_done(); }

 private:
  struct Entry {
    Word word;
    Texture picture;
  };

  void draw_entry(StagePageState& page_state, const Entry& entry) const;
  void try_on(StagePageState& page_state, const Word& word) const;

  const Display& display_;
  const Compiler& compiler_;
  std::optional<ThumbnailMaker> maker_;  ///< It starts when the palette is first seen.
  std::vector<Entry> entries_;
  std::string filter_;
  preview::GestureManner manner_;
};

}  // namespace troupe::window
