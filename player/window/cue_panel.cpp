#include "player/window/cue_panel.h"

#include <fmt/core.h>

#include "player/window/widgets.h"
#include "runtime/base/text.h"

namespace troupe::window {
namespace {

void cue_fact(std::string_view name, std::string_view value) {
  label(name, ink::faint);
  ImGui::SameLine(76);
  paragraph(value, ink::text);
}

void show_source(const SourceFile& file, int line) {
  constexpr int lines_before = 2;
  constexpr int lines_after = 4;
  constexpr std::size_t longest = 600;
  const int last = std::min(line + lines_after, file.line_at(file.text().size()));
  for (int number = std::max(line - lines_before, 1); number <= last; ++number) {
    label(std::to_string(number), number == line ? ink::mark : ink::faint);
    ImGui::SameLine(40);
    paragraph(trim(text_of(file.line(number))).substr(0, longest), number == line ? ink::mark : ink::faint);
  }
}

void show_reason(const Reason& reason, const preview::SourceTexts& sources) {
  if (!reason.director.empty()) {
    heading("Reason");
    cue_fact("Director", reason.director);
    cue_fact("Rule", reason.rule);
  }
  if (reason.file.empty()) return;
  const std::string name = reason.file.filename().string();
  if (name.starts_with('<')) return paragraph("It was added while playing, and is in no file.");
  heading(reason.line > 0 ? fmt::format("{}, line {}", name, reason.line) : name);
  if (const auto source = sources.find(reason.file); source != sources.end() && reason.line > 0)
    show_source(source->second, reason.line);
}

}  // namespace

std::optional<social::Category> wordless_act_of(const Cue& cue) {
  const auto* speech = std::get_if<SpeechAction>(&cue.action);
  if (speech == nullptr || speech->request || speech->recording) return std::nullopt;
  return find_name(social::category_names, speech->act);
}

std::string caption_of(const Cue& cue, const Library& library) {
  if (const std::optional<social::Category> act = wordless_act_of(cue)) return words_of(*act);
  const std::string what = describe(cue, library);
  const bool speaks_for_itself = traits_of(cue.action).label == CueLabel::detail;
  return speaks_for_itself && !what.empty() ? what : fmt::format("{} {}", name_of(cue.action), what);
}

void draw_cue_panel(const StagePageState& page_state) {
  if (!page_state.cue) {
    paragraph("Click a cue in the timeline to see the line that wrote it, or the rule that chose it.");
    if (!page_state.is_live()) paragraph("Drag the ruler to scrub, and turn the wheel over it to zoom.");
    paragraph("Drag the picture to look round.");
    return;
  }
  const Cue& cue = *page_state.cue;
  const Program& program = page_state.cue_playable->program();
  paragraph(caption_of(cue, program.library), ink::text);
  ImGui::Separator();
  cue_fact("Kind", name_of(cue.action));
  cue_fact("Actor", program.actors[page_state.cue_actor.index].id);
  if (!cue.id.empty()) cue_fact("Id", cue.id);
  cue_fact("Time", fmt::format("{} to {}{}", precise_clock(cue.start), precise_clock(cue.end),
                               is_cut(cue) || cue.interruption ? ", cut short" : ""));
  cue_fact("Stroke", precise_clock(time_of(cue, Point::stroke)));
  if (!cue.track.empty()) cue_fact("Track", cue.track);
  cue_fact("Priority", fmt::format("{:g}", cue.priority));
  show_reason(cue.reason, *page_state.cue_playable->sources);
}

}  // namespace troupe::window
