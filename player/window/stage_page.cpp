#include "player/window/stage_page.h"

#include <fmt/core.h>

#include "player/window/cue_panel.h"

namespace troupe::window {

StagePage::StagePage(Desk& desk, const Display& display, const Compiler& compiler,
                     const preview::Options& options)
    : desk_(desk), display_(display), palette_(display, compiler) {
  desk.sight.shows_acts = options.picture.overlay;
  desk.playback.is_mute = options.is_mute;
  desk.playback.head.loops = options.loops;
  options.picture.at ? desk.playback.head.seek(*options.picture.at) : desk.playback.head.play();
}

Result<bool> StagePage::update(Time elapsed) {
  const Result<bool> has_slide = desk_.playback.update(desk_.state, desk_.sight, elapsed);
  if (!has_slide) return has_slide.error();
  if (*has_slide) picture_.take_slide(display_, *desk_.playback.slide());
  return *has_slide;
}

void StagePage::walk(const Vector2& way) {
  constexpr float stride = 1.2F;
  if (!desk_.reel().user) return;
  const Vector2 here = desk_.reel().performance->place_at(desk_.reel().user->index, desk_.now()).position;
  desk_.attempt(preview::Sent{here + stride * turned(way, desk_.orbit().heading)});
}

void StagePage::play_or_pause() {
  preview::Playhead& head = desk_.playback.head;
  head.is_playing() ? head.pause() : head.play();
}

void StagePage::press(const Shortcut& shortcut) {
  if (!desk_.state.reel) return;
  const auto flip = [](bool& is_on) { is_on = !is_on; };
  switch (shortcut.key) {
    case SDLK_c: return desk_.switch_camera();
    case SDLK_k: return flip(desk_.sight.shows_skeleton);
    case SDLK_o: return flip(desk_.sight.shows_acts);
    case SDLK_t: return flip(desk_.sight.shows_subtitles);
    case SDLK_m: return flip(desk_.playback.is_mute);
    case SDLK_w: return walk({0, -1});
    case SDLK_a: return walk({-1, 0});
    case SDLK_s: return walk({0, 1});
    case SDLK_d: return walk({1, 0});
    default: break;
  }
  if (desk_.is_live()) return;
  preview::Playhead& head = desk_.playback.head;
  const std::int64_t frames = shortcut.shift ? desk_.reel().rate.frames_in(std::chrono::seconds(1)) : 1;
  switch (shortcut.key) {
    case SDLK_SPACE: return play_or_pause();
    case SDLK_LEFT: return head.step(-frames);
    case SDLK_RIGHT: return head.step(frames);
    case SDLK_HOME: return head.seek(Time());
    case SDLK_END: return head.seek(desk_.program().duration);
    case SDLK_l: return flip(head.loops);
    default: break;
  }
}

void StagePage::draw_grip(const Area& timeline) {
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos(to_imgui(timeline.corner));
  ImGui::InvisibleButton("grip", {timeline.size.x(), 7});
  if (ImGui::IsItemActive()) timeline_height_ = timeline.far_corner().y() - ImGui::GetIO().MousePos.y + 3;
  const Vector2 middle(timeline.middle().x(), timeline.corner.y() + 3);
  ImGui::GetWindowDrawList()->AddLine(to_imgui(middle - Vector2(20, 0)), to_imgui(middle + Vector2(20, 0)),
                                      ImGui::IsItemHovered() || ImGui::IsItemActive() ? ink::text : ink::rule,
                                      2);
  ImGui::SetCursorScreenPos(cursor);
}

void StagePage::draw_transport() {
  preview::Playhead& head = desk_.playback.head;
  ImGui::AlignTextToFramePadding();
  if (!desk_.is_live()) {
    if (lit_button(head.is_playing() ? "Pause###play" : "Play###play", true, "Space", 64)) play_or_pause();
    ImGui::SameLine();
    if (lit_button("◀", false, "A frame back (←); a second with Shift")) head.step(-1);
    ImGui::SameLine();
    if (lit_button("▶", false, "A frame on (→); a second with Shift")) head.step(1);
    ImGui::SameLine();
    toggle("Loop", head.loops, "Start again at the end (L)");
  }
  const float clock_left = ImGui::GetCursorPosX();
  const std::string clock = precise_clock(desk_.reel().rate.time_of(head.frame()));
  label(desk_.is_live() ? (desk_.state.failure ? "Ended  " : "Live  ") + clock
                        : fmt::format("{} / {}", clock, precise_clock(desk_.program().duration)));
  ImGui::SameLine(clock_left + 150);
  toggle("Automatic", timeline_.shows_automatic, "Show the body language that the directors chose");
  toggle("Mute", desk_.playback.is_mute, "M");
  if (desk_.state.trials > 0 && lit_button("Reset", false, "Forget all that you have tried"))
    desk_.show.start_over(desk_.reel().user.has_value());
  if (desk_.state.trials == 0) ImGui::NewLine();
}

void StagePage::draw_switches() {
  if (!desk_.state.reel) return;
  if (lit_button("Orbit", desk_.sight.orbit.has_value(), "A camera of your own, or the scene's (C)"))
    desk_.switch_camera();
  ImGui::SameLine();
  toggle("Skeleton", desk_.sight.shows_skeleton, "Show the joints (K)");
  toggle("Subtitles", desk_.sight.shows_subtitles, "Show what is said (T)");
  toggle("Acts", desk_.sight.shows_acts, "Name each act in the picture (O)");
}

void StagePage::draw_panels() {
  if (!ImGui::BeginTabBar("panels")) return;
  const bool has_user = desk_.reel().user.has_value();
  const bool has_joined = !std::exchange(had_user_, has_user) && has_user;
  tab(
      "Cue", [&] { draw_cue_panel(desk_); }, std::exchange(desk_.has_new_cue, false));
  tab("Palette", [&] { palette_.draw(desk_); });
  tab("Talk", [&] { talk_.draw(desk_); });
  if (!desk_.reel().members.empty())
    tab(
        "Gathering", [&] { guest_.draw(desk_); }, has_joined);
  ImGui::EndTabBar();
}

Area StagePage::draw(Area area) {
  if (!desk_.state.reel) return area;
  pane("panels", area.cut_right(panel_width), Backing::panel, [&] { draw_panels(); });
  const float spare = area.size.y() - std::round(area.size.x() * 9 / 16);
  const float height = std::clamp(timeline_height_.value_or(spare), 170.0F, area.size.y() - 180);
  const Area strip = area.cut_bottom(height);
  pane("timeline", strip, Backing::panel, [&] {
    draw_grip(strip);
    draw_transport();
    timeline_.draw(desk_);
  });
  pane("picture", area, Backing::bare, [&] { picture_.draw(desk_, area); });
  return area;
}

std::string StagePage::status() const {
  const Slide* slide = desk_.playback.slide();
  if (slide == nullptr) return "";
  if (desk_.is_live()) return desk_.state.failure ? "ended" : "live";
  return desk_.playback.head.is_playing() ? "playing" : "paused at " + precise_clock(slide->order.time);
}

}  // namespace troupe::window
