#include "player/window/theme.h"

#include <algorithm>

namespace troupe::window {

ImU32 ink_of(social::Category category) {
  constexpr social::PerCategory<ImU32> inks = {{
      IM_COL32(60, 220, 130, 255),
      IM_COL32(170, 230, 90, 255),
      IM_COL32(70, 210, 185, 255),
      IM_COL32(150, 140, 255, 255),
      IM_COL32(90, 160, 255, 255),
      IM_COL32(110, 205, 250, 255),
      IM_COL32(245, 230, 130, 255),
      IM_COL32(250, 205, 80, 255),
      IM_COL32(250, 175, 70, 255),
      IM_COL32(255, 135, 100, 255),
      IM_COL32(240, 120, 190, 255),
      IM_COL32(255, 75, 85, 255),
  }};
  return inks[category];
}

ImU32 faded(ImU32 colour, float opacity) {
  ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  parts.w *= std::clamp(opacity, 0.0F, 1.0F);
  return ImGui::ColorConvertFloat4ToU32(parts);
}

ImU32 shaded(ImU32 colour, float light) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  return ImGui::ColorConvertFloat4ToU32({parts.x * light, parts.y * light, parts.z * light, parts.w});
}

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {10, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
  style.ScrollbarSize = 12;
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(ink::text, {ImGuiCol_Text});
  paint(ink::faint, {ImGuiCol_TextDisabled});
  paint(ink::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(ink::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TableHeaderBg});
  paint(ink::rule,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  paint(ink::accent,
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_PlotHistogram});
  paint(faded(ink::accent, 0.6F), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(shaded(ink::accent, 1.35F), {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
}

}  // namespace troupe::window
