#include "compiler/scene/dialogue_lowering.h"

#include <fmt/core.h>
#include <deque>

#include "compiler/aml/mood_lowering.h"
#include "compiler/scene/dead_air.h"
#include "compiler/scene/directions.h"
#include "compiler/scene/narration.h"
#include "compiler/scene/turning_back.h"
#include "compiler/xml/listed_words.h"

namespace troupe {
namespace {

using std::chrono::milliseconds;

struct TurnTaking {
  Time lead_in = milliseconds(1000);
  Time answer = milliseconds(300);  ///< After a question.
  Time change = milliseconds(400);
  Time going_on = milliseconds(500);  ///< Between two lines of one speaker.
  Time around_actions = milliseconds(150);
  Time through_one_door = milliseconds(1400);  ///< Between two who enter together.
  Time between_dialogues = milliseconds(1000);
  Time lead_out = milliseconds(1200);
};

constexpr TurnTaking turn_taking;

bool is_to_camera(const XmlElement& line) { return lower_case(line.text_or("to")) == "camera"; }

std::vector<Id<Actor>> listeners_of(const XmlElement& line, Lowering& lowering) {
  std::vector<Id<Actor>> listeners;
  if (is_to_camera(line) || !lowering.performer().has_body) return listeners;
  for (const XmlValue& name : listed_words(line.value("to"))) {
    if (lower_case(name.text) == "camera") {
      lowering.diagnostics.report(Code::conflicting_values, name.span,
                                  "a line is to the camera or to actors, and not to both");
      continue;
    }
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

Time natural_gap(const ScriptedBeat& before, const ScriptedBeat& beat, const Draft& draft) {
  if (beat.opens != nullptr) return turn_taking.between_dialogues;
  if (beat.element->name == "Mood" || beat.element->name == "Wait" || before.element->name == "Wait")
    return {};
  if (before.element->name == "Mood") return turn_taking.change;
  if (!before.is_line() || !beat.is_line()) return turn_taking.around_actions;
  const DraftCue& line = draft.cues[before.last];
  if (line.actor == draft.cues[beat.first].actor) return turn_taking.going_on;
  const auto* speech = std::get_if<SpeechAction>(&line.cue.action);
  return speech != nullptr && speech->request && speech->request->text.ends_with('?') ? turn_taking.answer
                                                                                      : turn_taking.change;
}

/// Replaces the natural start of a beat with what the author wrote, if anything.
void read_start(const ScriptedBeat& beat, DraftCue& cue, Lowering& lowering) {
  using Base = TimeExpression::Base;
  const XmlValue* start = beat.element->value("start");
  const XmlValue* gap = beat.element->value("gap");
  if (const XmlValue* other = beat.is_meanwhile() && gap == nullptr ? beat.element->value("meanwhile") : gap;
      start != nullptr && other != nullptr)
    lowering.diagnostics.report(
        Code::conflicting_values, other->span,
        fmt::format("this {} has both a 'start' and a '{}'; keep one", beat.is_line() ? "line" : "action",
                    other == gap ? "gap" : "meanwhile"));
  if (start == nullptr && beat.opens != nullptr) start = beat.opens->value("start");
  const XmlValue* written = start != nullptr ? start : gap;
  if (written == nullptr) return;
  const Base natural = cue.start.base;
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
  cue.start.base = natural;
}

/// Whether a beat may start before the actions that it follows are quite over. An action that is to start
/// with it might need them to be.
bool may_overlap(std::span<const ScriptedBeat> rest) {
  const auto is_talk = [](const ScriptedBeat& beat) {
    return beat.is_line() || beat.element->name == "Mood";
  };
  const auto later = std::find_if_not(rest.begin() + 1, rest.end(), std::mem_fn(&ScriptedBeat::is_meanwhile));
  return !rest.front().is_timed() && rest.front().opens == nullptr &&
         std::all_of(rest.begin(), later, is_talk);
}

/// Each beat follows all that ran together before it. Returns the cues that may be the last to end.
std::vector<std::size_t> time_beats(std::span<const ScriptedBeat> beats, Time lead_in,
                                    std::optional<Track>& actions, Lowering& lowering) {
  std::vector<DraftCue>& cues = lowering.draft.cues;
  std::size_t together = 0;              // The first of the beats that ran together last.
  std::vector<std::size_t> talked_over;  // The last cues of actions that no other has waited for yet.
  const auto ends_before = [&](std::size_t next) {
    std::vector<std::size_t> ends = std::exchange(talked_over, {});
    for (std::size_t i = together; i < next; ++i) ends.push_back(beats[i].last);
    return ends;
  };
  const auto cues_for_talk = [&](std::size_t next) {
    std::vector<std::size_t> awaited;
    for (const ScriptedBeat& before : beats.subspan(together, next - together)) {
      const std::vector<std::size_t> own =
          before.is_line() ? std::vector{before.last}
                           : cues_to_talk_after(before, cues[beats[next].first].actor, *actions, lowering);
      if (own.back() != before.last) talked_over.push_back(before.last);
      awaited.insert(awaited.end(), own.begin(), own.end());
    }
    return awaited;
  };
  for (std::size_t i = 0; i < beats.size(); ++i) {
    const ScriptedBeat& beat = beats[i];
    std::vector<std::size_t> awaited;
    if (i > 0 && !beat.is_meanwhile()) {
      awaited = may_overlap(beats.subspan(i)) ? cues_for_talk(i) : ends_before(i);
      together = i;
    }
    DraftCue& cue = cues[beat.first];
    cue.previous.reset();
    cue.start.offset = lead_in;
    if (i == 0 && beat.is_meanwhile()) {
      lowering.diagnostics.report(Code::conflicting_values, beat.element->value("meanwhile")->span,
                                  "nothing is written before this, for it to start with");
    } else if (beat.is_meanwhile()) {
      const bool queues = beat.element->name == "Enter" && beats[i - 1].element->name == "Enter";
      cue.start = {TimeExpression::Base::autosynch, queues ? turn_taking.through_one_door : Time()};
      cue.previous = beats[i - 1].first;
    } else if (i > 0) {
      cue.start.offset = natural_gap(beats[i - 1], beat, lowering.draft);
      cue.previous = awaited.back();
      awaited.pop_back();
      cue.also_after = std::move(awaited);
    }
    read_start(beat, cue, lowering);
    if (beat.is_timed() && cue.start.base == TimeExpression::Base::autosynch) cue.also_after.clear();
  }
  return ends_before(beats.size());
}

void address_line(const XmlElement& line, std::size_t place, bool is_cast, Lowering& lowering) {
  DraftCue& cue = lowering.draft.cues[place];
  lowering.actor = {cue.actor};
  std::vector<Id<Actor>> listeners = is_cast ? listeners_of(line, lowering) : std::vector<Id<Actor>>();
  if (auto* speech = std::get_if<SpeechAction>(&cue.cue.action)) {
    speech->listeners = std::move(listeners);
    speech->act = line.text_or("act");
    speech->is_to_camera = is_to_camera(line);
  }
}

/// Returns the cues that the dialogues end with.
template <class Dialogues>
std::vector<std::size_t> lower_beats(Dialogues dialogues, const XmlElement& root, Time lead_in,
                                     Lowering& lowering) {
  std::vector<ScriptedBeat> beats;
  std::vector<SpeechSource> sources;
  std::map<std::string, const XmlElement*> moods;  // The latest of each actor.
  std::deque<XmlElement> moody_lines;
  for (const XmlElement& dialogue : dialogues) {
    const XmlElement* opens = &dialogue;
    for (const XmlElement& element : dialogue.children) {
      if (element.name == "Mood") moods[element.text_or("by")] = &element;
      if (!beats.emplace_back(ScriptedBeat{&element, std::exchange(opens, nullptr)}).is_line()) continue;
      const std::optional<Id<Actor>> speaker = speaker_of(element, lowering);
      const XmlElement* mood = moods[element.text_or("by")];
      sources.push_back({mood != nullptr ? &moody_lines.emplace_back(said_in_mood(element, *mood)) : &element,
                         speaker ? &element : nullptr, speaker.value_or(Id<Actor>())});
    }
  }
  if (beats.empty()) return {};
  lowering.draft.parts.emplace_back();
  const std::vector<std::size_t> lines =
      lower_speeches(sources, "dialogue", lowering.search_path(root), lowering);
  std::optional<Track> actions;
  std::size_t line = 0;
  moods.clear();
  for (ScriptedBeat& beat : beats) {
    if (beat.is_line()) {
      beat.first = beat.last = lines[line];
      address_line(*beat.element, beat.first, sources[line++].text != nullptr, lowering);
      continue;
    }
    if (!actions) actions.emplace(lowering, "actions");
    beat.first = lowering.draft.cues.size();
    lower_direction_element(*beat.element, root, *actions, lowering);
    beat.last = lowering.draft.cues.size() - 1;
    const XmlElement*& mood = moods[beat.element->text_or("by")];
    if (beat.element->name == "Mood") mood = beat.element;
    walk_in_mood(mood != nullptr ? said_in_mood(*beat.element, *mood) : *beat.element,
                 std::span(lowering.draft.cues).subspan(beat.first), lowering);
  }
  std::vector<std::size_t> last = time_beats(beats, lead_in, actions, lowering);
  add_turns_to_partners(beats, root, lowering);
  if (root.name == "Scene") review_silences(beats, lowering);
  return last;
}

}  // namespace

void lower_dialogue(const XmlElement& scene, Lowering& lowering) {
  std::vector<std::size_t> last =
      lower_beats(scene.children_named("Dialogue"), scene, turn_taking.lead_in, lowering);
  if (last.empty() || lowering.draft.duration) return;
  // A scene does not stop dead on its last word.
  const XmlElement ending{.name_span = lowering.draft.cues[last.back()].span};
  DraftCue& wait = Track(lowering, "dialogue").add(ending, WaitAction{turn_taking.lead_out});
  wait.previous = last.back();
  last.pop_back();
  wait.also_after = std::move(last);
}

void lower_live_dialogue(const XmlElement& dialogue, Lowering& lowering) {
  lower_beats(std::span(&dialogue, 1), dialogue, Time(), lowering);
}

}  // namespace troupe
