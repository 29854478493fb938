#pragma once

#include <SDL_keycode.h>
#include <chrono>
#include <vector>

namespace troupe::window {

/// A key that was not typed into a field.
struct Shortcut {
  SDL_Keycode key = SDLK_UNKNOWN;
  bool shift = false;
};

struct Input {
  bool has_events = false;
  bool closes = false;
  std::vector<Shortcut> shortcuts;
};

/// Tells Dear ImGui about the keyboard and the clipboard.
void connect_input();

/// Hands events to Dear ImGui, after waiting at most so long for one. It sees only the state at each frame,
/// so a click or an editing key is given a frame of its own, and none is lost on a slow machine.
Input take_input(std::chrono::milliseconds patience);

}  // namespace troupe::window
