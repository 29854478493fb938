#pragma once

#include <functional>
#include <string>

#include "player/window/theme.h"
#include "runtime/base/time.h"
#include "runtime/body/rotation.h"

namespace troupe::window {

/// A part of the window, in pixels.
struct Area {
  Vector2 corner = Vector2::Zero();
  Vector2 size = Vector2::Zero();

  Vector2 middle() const { return corner + size / 2; }
  Vector2 far_corner() const { return corner + size; }

  /// Each takes a strip off this area, and returns it.
  Area cut_top(float height);
  Area cut_bottom(float height);
  Area cut_right(float width);
};

inline constexpr float panel_width = 320;

inline ImVec2 to_imgui(const Vector2& vector) { return {vector.x(), vector.y()}; }
inline Vector2 from_imgui(const ImVec2& vector) { return {vector.x, vector.y}; }

/// Fills an area with widgets. One that is `bare` has no background and no margin.
enum class Backing : std::uint8_t { panel, bare };
void pane(const char* name, const Area& area, Backing backing, const std::function<void()>& fill);

/// One tab of a tab bar, which scrolls by itself.
void tab(const char* name, const std::function<void()>& fill, bool comes_forward = false);

void label(std::string_view text, ImU32 colour = ink::text);
void paragraph(std::string_view text, ImU32 colour = ink::faint);
void heading(std::string_view text);

/// Gives a tooltip to the widget that was drawn last.
void hint(std::string_view text);

/// A button that is lit while `is_on`. Each of these returns whether the user has just used it.
bool lit_button(const char* name, bool is_on, std::string_view help = "", float width = 0);
bool toggle(const char* name, bool& is_on, std::string_view help);
bool choice(const char* name, std::size_t& chosen, std::size_t count,
            const std::function<std::string(std::size_t)>& name_of);
bool slider(const char* name, double& value, double lowest = 0, double highest = 1,
            const char* format = "%.2f");

/// Returns true when the user presses Enter in the field.
bool text_field(const char* name, const char* example, std::string& text);

/// A name, and a bar for a value from 0 to 1.
void meter(std::string_view name, double value);

/// Bales's twelve acts as buttons, in their colours.
std::optional<social::Category> act_buttons();

/// Such as "Show solidarity".
std::string words_of(social::Category category);

/// Centred on `middle`, with a dark band behind it.
void tag(ImDrawList& list, const Vector2& middle, std::string_view text, ImU32 colour);

/// Such as 1:05.200, or with no fraction 2:01:05.
std::string precise_clock(Time time);
std::string rough_clock(Time time);

}  // namespace troupe::window
