#include "player/window/indicators_view.h"

#include <fmt/core.h>

#include "player/window/widgets.h"

namespace troupe::window {

void IndicatorsView::note(const GroupSnapshot& group) {
  constexpr std::size_t most_readings = 128;
  std::erase_if(readings_, [&](const Reading& reading) { return reading.time > group.time; });
  if (readings_.empty() || group.time >= readings_.back().time + between_readings_)
    readings_.push_back({group.time, group.indicators});
  if (readings_.size() < most_readings) return;
  for (std::size_t i = 0; i < most_readings / 2; ++i) readings_[i] = readings_[2 * i];
  readings_.resize(most_readings / 2);
  between_readings_ =
      std::max(between_readings_, (group.time - readings_.front().time) / std::ssize(readings_));
}

void IndicatorsView::draw_curve(const char* name, double social::Indicators::*field,
                                const GroupSnapshot& group, float width) const {
  ImGui::BeginGroup();
  label(name, ink::faint);
  ImGui::SameLine();
  label(fmt::format("{:.2f}", group.indicators.*field));
  const Area box{from_imgui(ImGui::GetCursorScreenPos()), {width, ImGui::GetContentRegionAvail().y}};
  ImGui::Dummy(to_imgui(box.size));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(to_imgui(box.corner), to_imgui(box.far_corner()), ink::ground, 3);
  const auto go_to = [&](float share, const social::Indicators& indicators) {
    list.PathLineTo(to_imgui(
        box.corner +
        box.size.cwiseProduct(Vector2(share, 0.96F - 0.92F * static_cast<float>(indicators.*field)))));
  };
  go_to(0, readings_.front().indicators);
  for (const Reading& reading : readings_)
    if (reading.time > readings_.front().time && reading.time < group.time)
      go_to(progress(reading.time, readings_.front().time, group.time), reading.indicators);
  go_to(1, group.indicators);
  list.PathStroke(shaded(ink::accent, 1.4F), 0, 1.5F);
  ImGui::EndGroup();
  ImGui::SameLine(0, 10);
}

void IndicatorsView::draw(const GroupSnapshot& group) {
  constexpr float figures_width = 205;
  note(group);
  const social::Indicators& now = group.indicators;
  const float width = (ImGui::GetContentRegionAvail().x - figures_width) / 4 - 10;
  draw_curve("Cohesion", &social::Indicators::cohesion, group, width);
  draw_curve("Familiarity", &social::Indicators::familiarity, group, width);
  draw_curve("Trust", &social::Indicators::trust, group, width);
  draw_curve("Performance", &social::Indicators::performance, group, width);
  ImGui::BeginGroup();
  label(fmt::format("{} present; {}", now.members, group.group_stages[now.stage.index]));
  for (const auto& [name, spread] : {std::pair("Power", now.power), {"Prestige", now.prestige}}) {
    label(fmt::format("{} range {:.2f}, SD {:.2f}", name, spread.range, spread.deviation), ink::faint);
  }
  ImGui::EndGroup();
}

}  // namespace troupe::window
