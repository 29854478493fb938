#include "compiler/scene/dialogue_lowering.h"

#include <fmt/core.h>

#include "compiler/xml/listed_words.h"

namespace troupe {
namespace {

using std::chrono::milliseconds;

struct TurnTaking {
  Time lead_in = milliseconds(1000);
  Time answer = milliseconds(300);  ///< After a question.
  Time change = milliseconds(400);
  Time going_on = milliseconds(500);  ///< Between two lines of one speaker.
  Time between_dialogues = milliseconds(1000);
  Time lead_out = milliseconds(1200);
};

constexpr TurnTaking turn_taking;

struct ScriptedLine {
  const XmlElement* element;
  const XmlElement* opens;  ///< The `<Dialogue>` whose first line it is, or null.
  bool is_cast;
};

std::vector<Id<Actor>> listeners_of(const XmlElement& line, Lowering& lowering) {
  std::vector<Id<Actor>> listeners;
  for (const XmlValue& name : listed_words(line.value("to"))) {
    if (lower_case(name.text) == "all" && !lowering.names.contains(name.text)) return {};
    const std::optional<Id<Actor>> listener = lowering.find_actor(name);
    if (listener == lowering.actor) {
      lowering.diagnostics.report(
          Code::conflicting_values, name.span,
          fmt::format("'{}' is the speaker; leave out 'to' for a line to everyone", name.text));
    } else if (listener) {
      listeners.push_back(*listener);
    }
  }
  return listeners;
}

Time natural_gap(const DraftCue& before, const DraftCue& line) {
  if (before.actor == line.actor) return turn_taking.going_on;
  const auto* speech = std::get_if<SpeechAction>(&before.cue.action);
  return speech != nullptr && speech->request && speech->request->text.ends_with('?') ? turn_taking.answer
                                                                                      : turn_taking.change;
}

void time_line(const ScriptedLine& line, Time lead_in, DraftCue& cue, Lowering& lowering) {
  using Base = TimeExpression::Base;
  const XmlValue* start = line.element->value("start");
  const XmlValue* gap = line.element->value("gap");
  if (start != nullptr && gap != nullptr)
    lowering.diagnostics.report(Code::conflicting_values, gap->span,
                                "this line has both a 'start' and a 'gap'; keep one");
  if (start == nullptr && line.opens != nullptr) start = line.opens->value("start");
  const XmlValue* written = start != nullptr ? start : gap;
  if (written == nullptr) {
    cue.start.offset = !cue.previous           ? lead_in
                       : line.opens != nullptr ? turn_taking.between_dialogues
                                               : natural_gap(lowering.draft.cues[*cue.previous], cue);
    return;
  }
  const std::optional<TimeExpression> expression = read_time_expression(*written, lowering.diagnostics);
  cue.start = expression.value_or(TimeExpression());
  cue.start_span = written->span;
  cue.broken = cue.broken || !expression;
  if (written != gap || !expression) return;
  if (expression->base != Base::part_start) {
    lowering.diagnostics
        .report(Code::bad_value, gap->span, "a gap is a length of time, such as 0.5s or -0.2s")
        .hint("to wait for another cue, write start=\"...\"");
  }
  cue.start.base = Base::autoafter;
}

/// Returns the place of the last line among the draft's cues, if there is one.
template <class Dialogues>
std::optional<std::size_t> lower_lines(Dialogues dialogues, const XmlElement& root, Time lead_in,
                                       Lowering& lowering) {
  std::vector<ScriptedLine> lines;
  std::vector<SpeechSource> sources;
  for (const XmlElement& dialogue : dialogues) {
    const XmlElement* opens = &dialogue;
    for (const XmlElement& line : dialogue.children_named("Line")) {
      const XmlValue* by = line.value("by");
      const std::optional<Id<Actor>> speaker = by != nullptr ? lowering.find_actor(*by) : std::nullopt;
      lines.push_back({&line, std::exchange(opens, nullptr), speaker.has_value()});
      sources.push_back({&line, speaker ? &line : nullptr, speaker.value_or(Id<Actor>())});
    }
  }
  if (lines.empty()) return std::nullopt;
  lowering.draft.parts.emplace_back();
  const std::vector<std::size_t> cues =
      lower_speeches(sources, "dialogue", lowering.search_path(root), lowering);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    DraftCue& cue = lowering.draft.cues[cues[i]];
    time_line(lines[i], lead_in, cue, lowering);
    lowering.actor = sources[i].actor;
    std::vector<Id<Actor>> listeners =
        lines[i].is_cast ? listeners_of(*lines[i].element, lowering) : std::vector<Id<Actor>>();
    if (auto* speech = std::get_if<SpeechAction>(&cue.cue.action)) {
      speech->listeners = std::move(listeners);
      speech->act = lines[i].element->text_or("act");
    }
  }
  return cues.back();
}

}  // namespace

void lower_dialogue(const XmlElement& scene, Lowering& lowering) {
  const std::optional<std::size_t> last =
      lower_lines(scene.children_named("Dialogue"), scene, turn_taking.lead_in, lowering);
  if (!last || lowering.draft.duration) return;
  // A scene does not stop dead on its last word.
  const XmlElement ending{.name_span = lowering.draft.cues[*last].span};
  Track(lowering, "dialogue").add(ending, WaitAction{turn_taking.lead_out}).previous = last;
}

void lower_live_dialogue(const XmlElement& dialogue, Lowering& lowering) {
  lower_lines(std::span(&dialogue, 1), dialogue, Time(), lowering);
}

}  // namespace troupe
