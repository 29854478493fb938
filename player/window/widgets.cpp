#include "player/window/widgets.h"

#include <fmt/core.h>

namespace troupe::window {
namespace {

int resize_text(ImGuiInputTextCallbackData* data) {
  auto& text = *static_cast<std::string*>(data->UserData);
  text.resize(static_cast<std::size_t>(data->BufTextLen));
  data->Buf = text.data();
  return 0;
}

}  // namespace

Area Area::cut_top(float height) {
  Area strip{corner, {size.x(), height}};
  corner.y() += height;
  size.y() -= height;
  return strip;
}

Area Area::cut_bottom(float height) {
  size.y() -= height;
  return {corner + Vector2(0, size.y()), {size.x(), height}};
}

Area Area::cut_right(float width) {
  size.x() -= width;
  return {corner + Vector2(size.x(), 0), {width, size.y()}};
}

void pane(const char* name, const Area& area, Backing backing, const std::function<void()>& fill) {
  const bool is_bare = backing == Backing::bare;
  ImGui::SetNextWindowPos(to_imgui(area.corner));
  ImGui::SetNextWindowSize(to_imgui(area.size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, is_bare ? ImVec2(0, 0) : ImGui::GetStyle().WindowPadding);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | (is_bare ? ImGuiWindowFlags_NoBackground : 0));
  ImGui::PopStyleVar();
  fill();
  ImGui::End();
}

void tab(const char* name, const std::function<void()>& fill, bool comes_forward) {
  if (!ImGui::BeginTabItem(name, nullptr, comes_forward ? ImGuiTabItemFlags_SetSelected : 0)) return;
  ImGui::BeginChild("page");
  fill();
  ImGui::EndChild();
  ImGui::EndTabItem();
}

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
  ImGui::Spacing();
  label(text, ink::faint);
  ImGui::Separator();
}

void hint(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(360);
  label(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool lit_button(const char* name, bool is_on, std::string_view help, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, is_on ? ink::accent : ink::field);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? shaded(ink::accent, 1.15F) : ink::rule);
  const bool is_pressed = ImGui::Button(name, {width, 0});
  ImGui::PopStyleColor(2);
  hint(help);
  return is_pressed;
}

bool toggle(const char* name, bool& is_on, std::string_view help) {
  const bool is_pressed = lit_button(name, is_on, help);
  is_on = is_on != is_pressed;
  ImGui::SameLine();
  return is_pressed;
}

bool choice(const char* name, std::size_t& chosen, std::size_t count,
            const std::function<std::string(std::size_t)>& name_of) {
  if (count == 0) return false;
  chosen = std::min(chosen, count - 1);
  if (!ImGui::BeginCombo(name, name_of(chosen).c_str(), ImGuiComboFlags_HeightLarge)) return false;
  bool is_used = false;
  for (std::size_t i = 0; i < count; ++i) {
    if (!ImGui::Selectable(fmt::format("{}##{}", name_of(i), i).c_str(), i == chosen)) continue;
    chosen = i;
    is_used = true;
  }
  ImGui::EndCombo();
  return is_used;
}

bool slider(const char* name, double& value, double lowest, double highest, const char* format) {
  return ImGui::SliderScalar(name, ImGuiDataType_Double, &value, &lowest, &highest, format,
                             ImGuiSliderFlags_AlwaysClamp);
}

bool text_field(const char* name, const char* example, std::string& text) {
  ImGui::InputTextWithHint(name, example, text.data(), text.capacity() + 1,
                           ImGuiInputTextFlags_CallbackResize, resize_text, &text);
  return ImGui::IsItemDeactivated() &&
         (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeyPadEnter));
}

void meter(std::string_view name, double value) {
  label(name);
  ImGui::SameLine(140);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x - 42;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({corner.x, corner.y + 4}, {corner.x + width, corner.y + 12}, ink::field);
  list.AddRectFilled({corner.x, corner.y + 4},
                     {corner.x + width * std::clamp(static_cast<float>(value), 0.0F, 1.0F), corner.y + 12},
                     shaded(ink::accent, 1.2F));
  ImGui::SameLine(148 + width);
  label(fmt::format("{:.2f}", value), ink::faint);
}

std::string words_of(social::Category category) {
  std::string words;
  for (const char letter : social::category_names[category]) {
    const bool begins_word = !words.empty() && letter <= 'Z';
    words += begins_word ? std::string{' ', static_cast<char>(letter - 'A' + 'a')} : std::string{letter};
  }
  return words;
}

std::optional<social::Category> act_buttons() {
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  std::optional<social::Category> pressed;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  // Each stands beside its mirror.
  for (const social::Category left : std::span(social::all_categories).first(social::category_count / 2)) {
    for (const social::Category category : {left, mirror_of(left)}) {
      if (category != left) ImGui::SameLine();
      ImGui::PushStyleColor(ImGuiCol_Text, ink_of(category));
      if (ImGui::Button(words_of(category).c_str(), {width, 26})) pressed = category;
      ImGui::PopStyleColor();
    }
  }
  ImGui::PopStyleVar();
  return pressed;
}

void tag(ImDrawList& list, const Vector2& middle, std::string_view text, ImU32 colour) {
  const Vector2 half = from_imgui(ImGui::CalcTextSize(text.data(), text.data() + text.size())) / 2;
  const Vector2 corner = (middle - half).array().round();
  const Vector2 margin(6, 2);
  const float opacity = ImGui::ColorConvertU32ToFloat4(colour).w;
  list.AddRectFilled(to_imgui(corner - margin), to_imgui(corner + 2 * half + margin),
                     faded(ink::scrim, opacity), 5);
  list.AddText(to_imgui(corner), colour, text.data(), text.data() + text.size());
}

std::string precise_clock(Time time) {
  const std::int64_t count = std::chrono::round<std::chrono::milliseconds>(time).count();
  return fmt::format("{}:{:02}.{:03}", count / 60'000, count / 1000 % 60, count % 1000);
}

std::string rough_clock(Time time) {
  const std::int64_t count = time / std::chrono::seconds(1);
  return fmt::format("{}:{:02}:{:02}", count / 3600, count / 60 % 60, count % 60);
}

}  // namespace troupe::window
