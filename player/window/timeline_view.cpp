#include "player/window/timeline_view.h"

#include "player/window/cue_panel.h"

namespace troupe::window {
namespace {

constexpr float name_width = 90;
constexpr float ruler_height = 24;
constexpr float row_height = 21;
constexpr Time live_span = std::chrono::seconds(20);

ImU32 cue_ink(const Cue& cue) {
  if (const std::optional<social::Category> act = wordless_act_of(cue)) return shaded(ink_of(*act), 0.58F);
  const std::string_view kind = name_of(cue.action);
  if (kind == "speech") return IM_COL32(46, 125, 200, 255);
  if (kind == "expression" || kind == "attitude") return IM_COL32(168, 82, 140, 255);
  if (kind == "gaze" || kind == "point") return IM_COL32(120, 96, 196, 255);
  if (kind == "walk" || kind == "face" || kind == "sit" || kind == "stand")
    return IM_COL32(178, 116, 44, 255);
  if (kind == "wait" || kind == "reset") return ink::rule;
  return IM_COL32(40, 140, 108, 255);
}

/// A round length that leaves room for each mark's label.
Time step_for(Time least) {
  for (const int tenths : {1, 2, 5, 10, 20, 50, 100, 300, 600, 1200, 3000, 6000, 18000, 36000}) {
    if (const Time step = std::chrono::milliseconds(100) * tenths; step >= least) return step;
  }
  return std::chrono::hours(3);
}

}  // namespace

float TimelineView::x_of(Time time) const {
  const double share = std::clamp(to_seconds(time - first_) / to_seconds(span_), -0.01, 1.01);
  return left_ + width_ * static_cast<float>(share);
}

Time TimelineView::time_at(float x) const { return first_ + scaled(span_, (x - left_) / width_); }

void TimelineView::choose_span(const StagePageState& page_state) {
  if (page_state.is_live()) {
    span_ = live_span;
    first_ = std::max(page_state.now() - span_ / 4, Time());
    return;
  }
  const Time whole = std::max<Time>(page_state.program().duration, std::chrono::seconds(1));
  zoom_ = std::clamp(zoom_, 1.0, to_seconds(whole));
  span_ = scaled(whole, 1 / zoom_);
  if (!page_state.playback.is_held && (page_state.now() < first_ || page_state.now() > first_ + span_))
    first_ = page_state.now() - span_ / 10;
  first_ = std::clamp(first_, Time(), std::max(whole - span_, Time()));
}

// The playhead stays where it is on the screen.
void TimelineView::zoom(const StagePageState& page_state) {
  const double share = to_seconds(page_state.now() - first_) / to_seconds(span_);
  zoom_ *= std::pow(1.3, ImGui::GetIO().MouseWheel);
  choose_span(page_state);
  first_ = page_state.now() - scaled(span_, share);
  choose_span(page_state);
}

void TimelineView::draw_ruler(StagePageState& page_state) {
  const float top = ImGui::GetCursorScreenPos().y;
  ImGui::InvisibleButton("ruler", {ImGui::GetContentRegionAvail().x, ruler_height});
  page_state.playback.is_held = ImGui::IsItemActive() && !page_state.is_live();
  if (ImGui::IsItemHovered() && ImGui::GetIO().MouseWheel != 0) zoom(page_state);
  if (page_state.playback.is_held) {
    const FrameRate rate = page_state.playable().rate;
    const Time pointed = std::max(time_at(ImGui::GetIO().MousePos.x) - rate.time_of(1) / 2, Time());
    if (const std::int64_t frame = rate.frames_in(pointed); frame != page_state.playback.head.frame())
      page_state.playback.head.seek(rate.time_of(frame));
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left_, top}, {left_ + width_, top + ruler_height}, ink::field, 3);
  const Time step = step_for(scaled(span_, 64 / width_));
  for (Time time = (first_ + step - Time(1)) / step * step; time <= first_ + span_; time += step) {
    const float x = std::round(x_of(time));
    std::string text = precise_clock(time);
    text.resize(text.size() - (step < std::chrono::seconds(1) ? 2 : 4));
    list.AddLine({x, top + 12}, {x, top + ruler_height}, ink::faint);
    if (x + 50 < left_ + width_) list.AddText({x + 4, top + 3}, ink::faint, text.c_str());
  }
}

void TimelineView::draw_row(StagePageState& page_state, const preview::CueRow& row, bool is_first) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(&row);
  const bool is_clicked = ImGui::InvisibleButton("row", {name_width + width_, row_height});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Actor& actor = page_state.program().actors[row.actor.index];
  if (is_clicked) page_state.actor = row.actor;
  if (is_first) {
    const ImVec4 clip(corner.x, corner.y, left_ - 4, corner.y + row_height);
    list.AddLine(corner, {left_ + width_, corner.y}, ink::field);
    list.AddText(nullptr, 0, {corner.x, corner.y + 3}, row.actor == page_state.actor ? ink::text : ink::faint,
                 shown_name(actor).c_str(), nullptr, 0, &clip);
  }
  const auto end_of = [&](std::uint32_t cue) { return actor.cues[cue].end; };
  float drawn_to = -HUGE_VALF;
  for (auto place = std::ranges::lower_bound(row.cues, first_, {}, end_of); place != row.cues.end();
       ++place) {
    const Cue& cue = actor.cues[*place];
    if (cue.start > first_ + span_) break;
    const ImVec2 from(std::round(std::max(x_of(cue.start), left_)), corner.y + 2);
    const ImVec2 to(std::max(std::round(std::min(x_of(cue.end), left_ + width_)) - 1, from.x + 3),
                    corner.y + row_height - 1);
    if (to.x <= std::exchange(drawn_to, to.x)) continue;
    list.AddRectFilled(from, to, shaded(cue_ink(cue), row.is_automatic ? 0.62F : 1));
    if (page_state.cue && page_state.cue_actor == row.actor && page_state.cue->start == cue.start &&
        page_state.cue->track == cue.track && page_state.cue->action.index() == cue.action.index())
      list.AddRect(from, to, ink::mark, 0, 0, 2);
    if (to.x - from.x > 24) {
      const ImVec4 clip(from.x, from.y, to.x - 2, to.y);
      list.AddText(nullptr, 13, {from.x + 4, from.y + 2}, ink::text,
                   caption_of(cue, page_state.program().library).c_str(), nullptr, 0, &clip);
    }
    if (!ImGui::IsMouseHoveringRect(from, to)) continue;
    hint(caption_of(cue, page_state.program().library));
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && !page_state.is_live())
      page_state.playback.head.seek(cue.start);
    if (is_clicked)
      std::tie(page_state.cue, page_state.cue_playable, page_state.cue_actor, page_state.has_new_cue) =
          std::tuple(cue, page_state.state.playable, row.actor, true);
  }
}

void TimelineView::draw(StagePageState& page_state) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  left_ = corner.x + name_width;
  width_ = room.x - name_width - ImGui::GetStyle().ScrollbarSize - 2;
  choose_span(page_state);
  draw_ruler(page_state);
  ImGui::BeginChild("cues");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  std::optional<Id<Actor>> last;
  // The user's own member comes first.
  for (const bool is_users : {true, false}) {
    for (const preview::CueRow& row : page_state.playable().rows) {
      if ((row.actor == page_state.playable().user) == is_users && (shows_automatic || !row.is_automatic))
        draw_row(page_state, row, std::exchange(last, row.actor) != row.actor);
    }
  }
  ImGui::PopStyleVar();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = std::round(x_of(page_state.now()));
  list.PushClipRect({left_ - 6, corner.y}, {left_ + width_ + 6, corner.y + room.y});
  list.AddLine({x, corner.y}, {x, corner.y + room.y}, ink::mark, 2);
  list.AddTriangleFilled({x - 5, corner.y}, {x + 6, corner.y}, {x + 0.5F, corner.y + 8}, ink::mark);
  list.PopClipRect();
  ImGui::EndChild();
}

}  // namespace troupe::window
