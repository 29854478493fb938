#include "player/window/stage_page.h"

#include <fmt/core.h>

#include "player/window/cue_panel.h"

namespace troupe::window {

StagePage::StagePage(StagePageState& page_state, const Display& display, const Compiler& compiler,
                     const preview::Options& options)
    : page_state_(page_state), display_(display), palette_(display, compiler) {
  page_state.view_settings.shows_acts = options.picture.overlay;
  page_state.playback.is_mute = options.is_mute;
  page_state.playback.head.loops = options.loops;
  options.picture.at ? page_state.playback.head.seek(*options.picture.at) : page_state.playback.head.play();
}

Result<bool> StagePage::update(Time elapsed) {
  const preview::Playhead& head = page_state_.playback.head;
  const std::uint64_t laps = head.laps();
  const Result<bool> has_new_frame =
      page_state_.playback.update(page_state_.state, page_state_.view_settings, elapsed);
  if (!has_new_frame) return has_new_frame.error();
  page_state_.show.follow_playhead(page_state_.now(), head.is_playing() && !head.loops);
  if (head.laps() != laps && !page_state_.playable().scenes.empty()) {
    const std::size_t next = (page_state_.playable().scene + 1) % page_state_.playable().scenes.size();
    if (next > 0 || head.loops) page_state_.turn_to(next);
  }
  if (*has_new_frame) picture_.show_frame(display_, *page_state_.playback.drawn_frame());
  return *has_new_frame;
}

void StagePage::walk(const Vector2& way) {
  constexpr float stride = 1.2F;
  if (!page_state_.playable().user) return;
  const Vector2 here = page_state_.playable()
                           .performance->place_at(page_state_.playable().user->index, page_state_.now())
                           .position;
  page_state_.attempt(preview::Sent{here + stride * turned(way, page_state_.orbit().heading)});
}

void StagePage::play_or_pause() {
  preview::Playhead& head = page_state_.playback.head;
  head.is_playing() ? head.pause() : head.play();
}

void StagePage::press(const Shortcut& shortcut) {
  if (!page_state_.state.playable) return;
  const auto flip = [](bool& is_on) { is_on = !is_on; };
  switch (shortcut.key) {
    case SDLK_c: return page_state_.switch_camera();
    case SDLK_k: return flip(page_state_.view_settings.shows_skeleton);
    case SDLK_o: return flip(page_state_.view_settings.shows_acts);
    case SDLK_t: return flip(page_state_.view_settings.shows_subtitles);
    case SDLK_m: return flip(page_state_.playback.is_mute);
    case SDLK_w: return walk({0, -1});
    case SDLK_a: return walk({-1, 0});
    case SDLK_s: return walk({0, 1});
    case SDLK_d: return walk({1, 0});
    default: break;
  }
  if (page_state_.is_live()) return;
  preview::Playhead& head = page_state_.playback.head;
  const std::int64_t frames =
      shortcut.shift ? page_state_.playable().rate.frames_in(std::chrono::seconds(1)) : 1;
  switch (shortcut.key) {
    case SDLK_SPACE: return play_or_pause();
    case SDLK_LEFT: return head.step(-frames);
    case SDLK_RIGHT: return head.step(frames);
    case SDLK_HOME: return head.seek(Time());
    case SDLK_END: return head.seek(page_state_.program().duration);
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
  preview::Playhead& head = page_state_.playback.head;
  ImGui::AlignTextToFramePadding();
  if (!page_state_.is_live()) {
    if (lit_button(head.is_playing() ? "Pause###play" : "Play###play", true, "Space", 64)) play_or_pause();
    ImGui::SameLine();
    if (lit_button("◀", false, "A frame back (←); a second with Shift")) head.step(-1);
    ImGui::SameLine();
    if (lit_button("▶", false, "A frame on (→); a second with Shift")) head.step(1);
    ImGui::SameLine();
    toggle("Loop", head.loops, "Start again at the end (L)");
  }
  const float clock_left = ImGui::GetCursorPosX();
  const std::string clock = precise_clock(page_state_.playable().rate.time_of(head.frame()));
  label(page_state_.is_live() ? (page_state_.state.failure ? "Ended  " : "Live  ") + clock
                              : fmt::format("{} / {}", clock, precise_clock(page_state_.program().duration)));
  ImGui::SameLine(clock_left + 150);
  if (const std::vector<std::string>& scenes = page_state_.playable().scenes; !scenes.empty()) {
    std::size_t scene = page_state_.playable().scene;
    ImGui::SetNextItemWidth(160);
    if (choice("##scene", scene, scenes.size(), [&](std::size_t i) { return scenes[i]; }))
      page_state_.turn_to(scene);
    ImGui::SameLine();
  }
  toggle("Automatic", timeline_.shows_automatic, "Show the body language that the directors chose");
  toggle("Mute", page_state_.playback.is_mute, "M");
  if (page_state_.state.trials > 0 && lit_button("Reset", false, "Forget all that you have tried"))
    page_state_.show.start_over();
  if (page_state_.state.trials == 0) ImGui::NewLine();
}

void StagePage::draw_switches() {
  if (!page_state_.state.playable) return;
  if (lit_button("Orbit", page_state_.view_settings.orbit.has_value(),
                 "A camera of your own, or the scene's (C)"))
    page_state_.switch_camera();
  ImGui::SameLine();
  toggle("Skeleton", page_state_.view_settings.shows_skeleton, "Show the joints (K)");
  toggle("Subtitles", page_state_.view_settings.shows_subtitles, "Show what is said (T)");
  toggle("Acts", page_state_.view_settings.shows_acts, "Name each act in the picture (O)");
}

void StagePage::draw_panels() {
  if (!ImGui::BeginTabBar("panels")) return;
  const bool has_user = page_state_.playable().user.has_value();
  const bool has_joined = !std::exchange(had_user_, has_user) && has_user;
  tab(
      "Cue", [&] { draw_cue_panel(page_state_); }, std::exchange(page_state_.has_new_cue, false));
  tab("Palette", [&] { palette_.draw(page_state_); });
  tab("Talk", [&] { talk_.draw(page_state_); });
  if (!page_state_.playable().members.empty())
    tab(
        "Gathering", [&] { gathering_panel_.draw(page_state_); }, has_joined);
  ImGui::EndTabBar();
}

Area StagePage::draw(Area area) {
  if (!page_state_.state.playable) return area;
  pane("panels", area.cut_right(panel_width), Backing::panel, [&] { draw_panels(); });
  const float spare = area.size.y() - std::round(area.size.x() * 9 / 16);
  const float height = std::clamp(timeline_height_.value_or(spare), 170.0F, area.size.y() - 180);
  const Area strip = area.cut_bottom(height);
  pane("timeline", strip, Backing::panel, [&] {
    draw_grip(strip);
    draw_transport();
    timeline_.draw(page_state_);
  });
  pane("picture", area, Backing::bare, [&] { picture_.draw(page_state_, area); });
  return area;
}

std::string StagePage::status() const {
  const DrawnFrame* drawn_frame = page_state_.playback.drawn_frame();
  if (drawn_frame == nullptr) return "";
  if (page_state_.is_live()) return page_state_.state.failure ? "ended" : "live";
  return page_state_.playback.head.is_playing() ? "playing"
                                                : "paused at " + precise_clock(drawn_frame->order.time);
}

}  // namespace troupe::window
