#include "player/window/messages_view.h"

#include <fmt/core.h>

namespace troupe::window {
namespace {

constexpr float overlay_margin = 12;

void show_diagnostic(const Diagnostic& diagnostic) {
  const bool is_error = info_of(diagnostic.code).severity == Severity::error;
  const Location& place = diagnostic.location;
  const std::string file = place.file.filename().string();
  ImGui::Separator();
  paragraph(
      fmt::format(
          "{}: {}",
          place.begin.line > 0 ? fmt::format("{}:{}:{}", file, place.begin.line, place.begin.column) : file,
          diagnostic.message),
      is_error ? ink::error : ink::mark);
  ImGui::Indent();
  if (place.begin.line > 0) {
    label(std::string_view(place.before)
              .substr(std::min(place.before.find_first_not_of(" \t"), place.before.size())),
          ink::faint);
    ImGui::SameLine(0, 0);
    label(place.marked);
    ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y},
                                        ImGui::GetItemRectMax(), is_error ? ink::error : ink::mark);
    ImGui::SameLine(0, 0);
    label(place.after, ink::faint);
  }
  for (const Note& note : diagnostic.notes) {
    const int line = note.location.begin.line;
    paragraph(line > 0 ? fmt::format("{}:{}: {}", note.location.file.filename().string(), line, note.message)
                       : note.message,
              ink::text);
  }
  ImGui::Unindent();
}

}  // namespace

std::size_t count_of(const preview::ShowState& state, Severity severity) {
  return (state.diagnostics ? count(*state.diagnostics, severity) : 0) +
         (state.failure && severity == Severity::error ? 1 : 0);
}

std::string tally_of(const preview::ShowState& state, Severity severity) {
  const std::size_t found = count_of(state, severity);
  if (found == 0) return "";
  return fmt::format("{} {}{}", found, severity == Severity::error ? "error" : "warning",
                     found > 1 ? "s" : "");
}

void MessagesView::tell(std::string notice) {
  constexpr std::size_t most_notices = 4;
  std::erase_if(notices_, [&](const auto& other) { return other.first == notice; });
  notices_.emplace_back(std::move(notice), ImGui::GetTime());
  if (notices_.size() > most_notices) notices_.pop_front();
}

void MessagesView::hide_or_show(const preview::ShowState& state) {
  hidden_ = hidden_ == state.diagnostics ? nullptr : state.diagnostics;
}

void MessagesView::draw_notices(const Area& area) {
  std::erase_if(notices_, [](const auto& notice) {
    return ImGui::GetTime() > notice.second + 2 + 0.06 * static_cast<double>(notice.first.size());
  });
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  const Vector2 margin(8, 4);
  const float widest = area.size.x() - 4 * overlay_margin;
  Vector2 corner(area.corner.x() + overlay_margin + margin.x(), area.far_corner().y());
  for (const auto& [text, since] : notices_) {
    const Vector2 size = from_imgui(ImGui::CalcTextSize(text.c_str(), nullptr, false, widest));
    corner.y() -= size.y() + overlay_margin;
    list.AddRectFilled(to_imgui(corner - margin), to_imgui(corner + size + margin), ink::scrim, 5);
    list.AddText(nullptr, 0, to_imgui(corner), ink::text, text.c_str(), nullptr, widest);
  }
}

void MessagesView::draw(const preview::ShowState& state, const Area& area) {
  draw_notices(area);
  const bool has_errors = count_of(state, Severity::error) > 0;
  if (!has_errors && !state.playable)
    tag(*ImGui::GetForegroundDrawList(), area.middle(), "Compiling…", ink::faint);
  if (!has_errors && (!shows_warnings || count_of(state, Severity::warning) == 0)) return;
  if (has_errors && hidden_ && hidden_ == state.diagnostics) return;
  const float width = area.size.x() - 2 * overlay_margin;
  ImGui::SetNextWindowPos(to_imgui(area.corner + Vector2::Constant(overlay_margin)));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, area.size.y() * (state.playable ? 0.55F : 0.95F)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink::scrim);
  ImGui::Begin("diagnostics", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  if (state.failure) paragraph(*state.failure, ink::error);
  if (has_errors && !state.live_time)
    paragraph(state.playable ? "This is the last good version. Save the file again to reload it."
                             : "Save the file again to play it.",
              ink::text);
  if (!has_errors) label(tally_of(state, Severity::warning));
  for (const Diagnostic& each :
       state.diagnostics ? std::span(*state.diagnostics) : std::span<const Diagnostic>()) {
    if (shows_warnings || info_of(each.code).severity == Severity::error) show_diagnostic(each);
  }
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace troupe::window
