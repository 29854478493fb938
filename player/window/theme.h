#pragma once

#include <imgui.h>

#include "runtime/social/groups/category.h"

namespace troupe::window {

namespace ink {
inline constexpr ImU32 ground = IM_COL32(17, 20, 26, 255);
inline constexpr ImU32 panel = IM_COL32(28, 32, 41, 255);
inline constexpr ImU32 field = IM_COL32(44, 50, 63, 255);
inline constexpr ImU32 rule = IM_COL32(60, 68, 84, 255);
inline constexpr ImU32 text = IM_COL32(228, 232, 240, 255);
inline constexpr ImU32 faint = IM_COL32(148, 157, 175, 255);
inline constexpr ImU32 accent = IM_COL32(42, 116, 190, 255);
inline constexpr ImU32 mark = IM_COL32(255, 200, 80, 255);
inline constexpr ImU32 error = IM_COL32(255, 120, 120, 255);
inline constexpr ImU32 scrim = IM_COL32(12, 14, 19, 225);
}  // namespace ink

/// Greens for positive acts, blues for statements, ambers for questions and reds for negative ones.
ImU32 ink_of(social::Category category);

/// `opacity` is from 0 to 1.
ImU32 faded(ImU32 colour, float opacity);

/// Darker below 1, and lighter above.
ImU32 shaded(ImU32 colour, float light);

void apply_theme();

}  // namespace troupe::window
