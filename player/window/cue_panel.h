#pragma once

#include "player/window/stage_page_state.h"

namespace troupe::window {

/// The act that a speech cue stands for, where a gathering's member only mouths its words.
std::optional<social::Category> wordless_act_of(const Cue& cue);

/// What a cue does, in a few words.
std::string caption_of(const Cue& cue, const Library& library);

/// The chosen cue: what it does and when, with its source line or the rule that chose it.
void draw_cue_panel(const StagePageState& page_state);

}  // namespace troupe::window
