#include "compiler/scene/dialogue_lowering.h"

#include <fmt/core.h>
#include <deque>

#include "compiler/aml/mood_lowering.h"
#include "compiler/scene/directions.h"
#include "compiler/scene/narration.h"
#include "compiler/xml/listed_words.h"

namespace troupe {
namespace {

using std::chrono::milliseconds;

struct TurnTaking {
  Time lead_in = milliseconds(1000);
  Time answer = milliseconds(300);  ///< After a question.
  Time change = milliseconds(400);
  Time going_on = milliseconds(500);  ///< Between two lines of one speaker.
  Time glance = milliseconds(400);
  Time around_actions = milliseconds(150);
  Time through_one_door = milliseconds(1400);  ///< Between two who enter together.
  Time between_dialogues = milliseconds(1000);
  Time lead_out = milliseconds(1200);
};

constexpr TurnTaking turn_taking;

/// A line or an action, with the places among the draft's cues of the cue that it starts with and the one
/// that it ends with.
struct ScriptedBeat {
  const XmlElement* element;
  const XmlElement* opens;  ///< The `<Dialogue>` whose first beat it is, or null.
  std::size_t first = 0;
  std::size_t last = 0;

  bool is_line() const { return element->name == "Line"; }
  bool is_meanwhile() const { return element->text_or("meanwhile") == "true"; }
};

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

/// Each beat follows all that ran together before it. Returns the last cues of the beats that run together
/// last.
std::vector<std::size_t> time_beats(std::span<const ScriptedBeat> beats, Time lead_in, Lowering& lowering) {
  std::vector<std::size_t> together;
  const ScriptedBeat* before = nullptr;
  for (const ScriptedBeat& beat : beats) {
    DraftCue& cue = lowering.draft.cues[beat.first];
    cue.previous.reset();
    cue.start.offset = lead_in;
    if (before == nullptr && beat.is_meanwhile()) {
      lowering.diagnostics.report(Code::conflicting_values, beat.element->value("meanwhile")->span,
                                  "nothing is written before this, for it to start with");
    } else if (before != nullptr && beat.is_meanwhile()) {
      const bool queues = beat.element->name == "Enter" && before->element->name == "Enter";
      cue.start = {TimeExpression::Base::autosynch, queues ? turn_taking.through_one_door : Time()};
      cue.previous = before->first;
    } else if (before != nullptr) {
      cue.start.offset = natural_gap(*before, beat, lowering.draft);
      cue.previous = before->last;
      together.pop_back();
      cue.also_after = std::exchange(together, {});
    }
    read_start(beat, cue, lowering);
    together.push_back(beat.last);
    before = &beat;
  }
  return together;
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

/// Whom a line is mainly for: its first addressee, or else whoever speaks nearest to it in the script.
std::optional<Target> addressee_of(std::span<const ScriptedBeat> beats, std::size_t place, const Draft& draft) {
  const DraftCue& line = draft.cues[beats[place].first];
  const auto* speech = std::get_if<SpeechAction>(&line.cue.action);
  if (speech == nullptr) return std::nullopt;
  const auto target = [&](Id<Actor> actor) { return Target{Vector3::Zero(), actor, draft.program.actors[actor.index].id}; };
  if (speech->is_to_camera) return Target();
  if (!speech->listeners.empty()) return target(speech->listeners.front());
  for (std::size_t away = 1; away < beats.size(); ++away) {
    for (const std::size_t other : {place - away, place + away}) {
      const std::uint32_t actor = other < beats.size() && beats[other].is_line() ? draft.cues[beats[other].first].actor : line.actor;
      if (actor != line.actor && draft.program.actors[actor].has_body) return target({actor});
    }
  }
  return std::nullopt;
}

/// One who has gone to a thing or a place looks round to speak, and so turns if the addressee is behind.
void turn_back_to_speak(std::span<const ScriptedBeat> beats, const XmlElement& scene, Track& track, Lowering& lowering) {
  constexpr std::array<std::string_view, 7> errands = {"Take", "Put", "Use", "Open", "Close", "Walk", "Enter"};
  std::set<std::string> turned_away;
  for (const XmlElement& actor : scene.children_named("Actor")) {
    if (actor.value("at") != nullptr && actor.value("heading") == nullptr) turned_away.insert(actor.text_or("id"));
  }
  for (std::size_t i = 0; i < beats.size(); ++i) {
    const XmlElement& element = *beats[i].element;
    const std::string by = element.text_or("by");
    const auto* use = std::get_if<UseAction>(&lowering.draft.cues[beats[i].last].cue.action);
    if (element.name == "Turn" || element.name == "Exit" || element.name == "Sit" || (use != nullptr && use->purpose == Purpose::call)) {
      turned_away.erase(by);
    } else if (std::ranges::count(errands, element.name) > 0) {
      turned_away.insert(by);
    }
    const bool is_busy = beats[i].is_meanwhile() || (i + 1 < beats.size() && beats[i + 1].is_meanwhile() && beats[i + 1].element->text_or("by") == by);
    if (!beats[i].is_line() || is_busy || element.child("gaze") != nullptr || turned_away.erase(by) == 0) continue;
    const std::optional<Target> addressee = addressee_of(beats, i, lowering.draft);
    if (!addressee) continue;
    lowering.actor = {lowering.draft.cues[beats[i].first].actor};
    DraftCue& look = track.add({.name_span = element.name_span}, GazeAction{*addressee, 1, turn_taking.glance});
    look.start = {TimeExpression::Base::autosynch};
    look.previous = beats[i].first;
    look.is_implied = true;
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
  }
  if (actions) turn_back_to_speak(beats, root, *actions, lowering);
  return time_beats(beats, lead_in, lowering);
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
