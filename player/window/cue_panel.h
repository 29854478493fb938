#pragma once

#include "player/window/desk.h"

namespace troupe::window {

/// The chosen cue: what it does and when, with its source line or the rule that chose it.
void draw_cue_panel(const Desk& desk);

}  // namespace troupe::window
