#include <fmt/core.h>

#include "compiler/bml/repertoire.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// The `<text>` as AML writes it. Its marks are numbered, since BML allows names that AML does not.
XmlElement with_numbered_marks(const XmlElement& text) {
  XmlElement numbered = text;
  for (std::size_t i = 0; i < numbered.children.size(); ++i) {
    XmlElement& mark = numbered.children[i];
    mark.name = "mark";
    mark.attributes = {{"name", mark.name_span, {std::to_string(i), mark.name_span}}};
  }
  return numbered;
}

void name_marks(const XmlElement& text, std::vector<Mark>& marks, Diagnostics& diagnostics) {
  std::set<std::string> names = {"start", "end"};
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const XmlValue& id = *text.children[i].value("id");
    marks[i].name = id.text;
    if (!names.insert(id.text).second)
      diagnostics.report(Code::duplicate_id, id.span,
                         fmt::format("this speech already has a point '{}'", excerpt(id.text)));
  }
}

}  // namespace

void plan_speeches(std::span<Behaviour* const> speeches, Lowering& lowering) {
  std::deque<XmlElement> texts;
  std::vector<SpeechSource> sources;
  for (const Behaviour* speech : speeches) {
    const XmlElement* text = speech->element->child("text");
    sources.push_back({speech->element,
                       text != nullptr ? &texts.emplace_back(with_numbered_marks(*text)) : nullptr,
                       lowering.actor});
  }
  // The cues are only borrowed: those that are kept are added once their times are known.
  std::vector<DraftCue>& cues = lowering.draft.cues;
  const std::size_t cues_before = cues.size();
  const int tracks_before = lowering.tracks;
  const std::vector<std::size_t> places = lower_speeches(sources, "speech", {}, lowering);
  for (std::size_t i = 0; i < speeches.size(); ++i) {
    Behaviour& behaviour = *speeches[i];
    behaviour.channel = Channel::speech;
    behaviour.name_points({"start", "end"});
    auto* speech = std::get_if<SpeechAction>(&cues[places[i]].cue.action);
    behaviour.phases = {fixed_phase(speech != nullptr ? speech->timing.length : Time())};
    behaviour.dropped = speech == nullptr;
    if (speech == nullptr) continue;
    name_marks(*behaviour.element->child("text"), speech->marks, lowering.diagnostics);
    behaviour.marks = speech->marks;
    behaviour.spoken = speech->recording ? std::nullopt : speech->request;
    behaviour.speaker = lowering.actor;
    if (const std::vector<TimedWord>& words = speech->timing.words; !words.empty()) {
      // SmartBody gives a speech these too.
      behaviour.marks.insert(
          behaviour.marks.end(),
          {{"ready", words.front().start}, {"stroke", words.front().start}, {"relax", words.back().end}});
    }
    behaviour.perform = [action = std::move(*speech)](const Behaviour& solved) {
      return std::vector<TimedAction>{{action, solved.start()}};
    };
  }
  cues.resize(cues_before);
  lowering.tracks = tracks_before;
}

}  // namespace troupe
