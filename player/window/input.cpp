#include "player/window/input.h"

#include <SDL.h>
#include <imgui.h>
#include <algorithm>
#include <array>
#include <cfloat>
#include <string>

namespace troupe::window {
namespace {

struct EditingKey {
  ImGuiKey key;
  SDL_Keycode code;
};

constexpr std::array<EditingKey, 18> editing_keys = {{
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
}};

const EditingKey* editing_key_of(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return nullptr;
  const auto* found = std::ranges::find(editing_keys, event.key.keysym.sym, &EditingKey::code);
  return found != editing_keys.end() ? found : nullptr;
}

bool needs_own_frame(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
         editing_key_of(event) != nullptr;
}

void take_key(const SDL_Event& event, Input& input) {
  ImGuiIO& io = ImGui::GetIO();
  const SDL_Keysym& key = event.key.keysym;
  io.KeyCtrl = (key.mod & KMOD_CTRL) != 0;
  io.KeyShift = (key.mod & KMOD_SHIFT) != 0;
  if (const EditingKey* editing = editing_key_of(event))
    io.KeysDown[editing->key] = event.type == SDL_KEYDOWN;
  if (event.type != SDL_KEYDOWN) return;
  if (io.KeyCtrl && (key.sym == SDLK_q || key.sym == SDLK_w)) input.closes = true;
  if (!io.WantTextInput && !io.KeyCtrl && (key.mod & KMOD_ALT) == 0)
    input.shortcuts.push_back({key.sym, io.KeyShift});
}

void take_event(const SDL_Event& event, Input& input) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_QUIT: input.closes = true; break;
    case SDL_MOUSEMOTION:
      io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      io.MousePos = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
      io.MouseDown[event.button.button == SDL_BUTTON_LEFT ? ImGuiMouseButton_Left : ImGuiMouseButton_Right] =
          event.type == SDL_MOUSEBUTTONDOWN;
      break;
    case SDL_MOUSEWHEEL: io.MouseWheel += event.wheel.preciseY; break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key(event, input); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
        io.MousePos = {-FLT_MAX, -FLT_MAX};
      break;
    default: break;
  }
}

const char* clipboard_text(void* /*unused*/) {
  thread_local std::string text;
  char* copied = SDL_GetClipboardText();
  text = copied;
  SDL_free(copied);
  return text.c_str();
}

}  // namespace

void connect_input() {
  ImGuiIO& io = ImGui::GetIO();
  for (const EditingKey& each : editing_keys) io.KeyMap[each.key] = each.key;
  io.GetClipboardTextFn = clipboard_text;
  io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
}

Input take_input(std::chrono::milliseconds patience) {
  Input input;
  SDL_WaitEventTimeout(nullptr, static_cast<int>(patience.count()));
  SDL_Event event;
  while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
    if (input.has_events && needs_own_frame(event)) break;
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    if (event.type == SDL_POLLSENTINEL) continue;
    input.has_events = true;
    take_event(event, input);
    if (needs_own_frame(event)) break;
  }
  return input;
}

}  // namespace troupe::window
