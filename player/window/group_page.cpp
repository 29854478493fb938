#include "player/window/group_page.h"

#include <fmt/core.h>

namespace troupe::window {

void GroupPage::set_speed(double speed) {
  if (speed > 0) last_speed_ = speed;
  show_.obey(group_command::SetSpeed{speed});
}

void GroupPage::press(const Shortcut& shortcut) {
  if (!group_) return;
  switch (shortcut.key) {
    case SDLK_SPACE: return set_speed(group_->speed > 0 ? 0 : last_speed_);
    case SDLK_1: return set_speed(1);
    case SDLK_2: return set_speed(10);
    case SDLK_3: return set_speed(100);
    case SDLK_e: sociogram_.is_enriched = !sociogram_.is_enriched; break;
    case SDLK_r: sociogram_.turns = !sociogram_.turns; break;
    default: break;
  }
}

void GroupPage::draw_controls() {
  struct Speed {
    const char* name;
    double speed;
    const char* key;
  };
  for (const Speed& each :
       {Speed{"Pause", 0, "Space"}, {"1×", 1, "1"}, {"10×", 10, "2"}, {"100×", 100, "3"}}) {
    if (lit_button(each.name, group_->speed == each.speed, each.key)) set_speed(each.speed);
    ImGui::SameLine();
  }
  const float clock_left = ImGui::GetCursorPosX();
  label(rough_clock(group_->time));
  ImGui::SameLine(clock_left + 76);
  constexpr EnumArray<social::Mode, std::pair<const char*, const char*>, 3> modes = {
      {{{"Control", "The given rates alone"},
        {"Simulation", "With reactions to each act"},
        {"Evolution", "With relationships that grow and fade"}}}};
  for (const social::Mode mode : all_values<social::Mode, modes.size()>()) {
    if (lit_button(modes[mode].first, group_->mode == mode, modes[mode].second))
      show_.obey(group_command::SetMode{mode});
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

void GroupPage::draw_switches() {
  toggle("Enriched", sociogram_.is_enriched,
         "Size shows power and prestige, and leaders are dodecahedra (E)");
  toggle("Rotate", sociogram_.turns, "R");
}

void GroupPage::draw_saving() {
  ImGui::SetNextItemWidth(-100);
  const bool is_entered = text_field("##file", "NAME.siml", file_);
  ImGui::SameLine();
  if (!lit_button("Save SIML", false, "The members, their relationships and the model, as they now stand",
                  -1) &&
      !is_entered)
    return;
  show_.save_group(file_);
}

Area GroupPage::draw(Area area, Time elapsed, std::uint64_t edition) {
  if (std::exchange(edition_, edition) != edition) indicators_ = {};
  group_ = show_.group_after(elapsed);
  if (!group_) return area;
  if (chosen_.index >= group_->members.size()) chosen_ = {};
  Area side = area.cut_right(panel_width);
  pane("saving", side.cut_bottom(39), Backing::panel, [&] { draw_saving(); });
  pane("group panels", side, Backing::panel, [&] { panels_.draw(*group_, chosen_); });
  pane("indicators", area.cut_bottom(130), Backing::panel, [&] {
    draw_controls();
    ImGui::Spacing();
    indicators_.draw(*group_);
  });
  pane("sociogram", area, Backing::bare,
       [&] { sociogram_.draw(*group_, area, short_seconds(elapsed), chosen_); });
  return area;
}

std::string GroupPage::status() const {
  if (!group_) return "";
  return group_->speed > 0 ? fmt::format("running at {:g}x", group_->speed)
                           : "paused at " + rough_clock(group_->time);
}

}  // namespace troupe::window
