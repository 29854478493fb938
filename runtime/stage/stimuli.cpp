#include "runtime/stage/stimuli.h"

#include "runtime/base/text.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/stage/act_emotions.h"
#include "runtime/stage/perception.h"

namespace troupe {
namespace {

void add_stimuli(const Cue& cue, Id<Actor> actor, const Library& library, std::vector<Stimulus>& stimuli) {
  using Kind = Stimulus::Kind;
  const auto add = [&](Kind kind, Time time, std::string what, std::vector<Id<Actor>> to = {},
                       std::optional<social::Category> act = {}, bool is_stated = false) {
    if (kind == Kind::has_spoken || time <= (cue.interruption ? cue.interruption->time : cue.end))
      stimuli.push_back({kind, time, actor, cue.arrival, std::move(what), std::move(to), act, is_stated,
                         is_of_gathering(cue), cue.start});
  };
  if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
    add(Kind::begins_to_speak, cue.start, "", speech->listeners);
    for (const Mark& mark : speech->marks) add(Kind::command, cue.start + mark.time, mark.name);
    add(Kind::has_spoken, cue.end, words_spoken(cue), speech->listeners, act_of(*speech),
        !speech->act.empty());
  } else if (const auto* touch = std::get_if<TouchAction>(&cue.action)) {
    if (touch->leads)
      add(Kind::touch, time_of(cue, Point::stroke), std::string(touch_kind_names[touch->kind]),
          {touch->partner}, social::Category::show_solidarity);
  } else if (const GestureAction* gesture = as_gesture(cue.action);
             gesture != nullptr && is_deliberate(cue)) {
    add(Kind::gesture, time_of(cue, Point::stroke), lower_case(library.gestures[gesture->gesture].name));
  }
}

}  // namespace

std::vector<Stimulus> StimulusWatch::due(const TimelineEditor& editor) {
  if (editor.timeline() != timeline_) {
    timeline_ = editor.timeline();
    std::vector<Stimulus> stimuli;
    std::set<Arrival> present;
    for (Id<Actor> actor; actor.index < editor.program().actors.size(); ++actor.index) {
      for (const Cue& cue : editor.cues(actor)) {
        present.insert(cue.arrival);
        add_stimuli(cue, actor, editor.program().library, stimuli);
      }
    }
    // A cue that has only just ended may have been folded away.
    std::ranges::copy_if(coming_, std::back_inserter(stimuli), [&](const Stimulus& stimulus) {
      return stimulus.time <= editor.now() && !present.contains(stimulus.cue);
    });
    std::erase_if(stimuli, [&](const Stimulus& stimulus) { return stimulus.time <= given_until_; });
    std::ranges::stable_sort(stimuli, {}, &Stimulus::time);
    coming_.assign(stimuli.rbegin(), stimuli.rend());
  }
  given_until_ = editor.now();
  std::vector<Stimulus> stimuli;
  for (; !coming_.empty() && coming_.back().time <= given_until_; coming_.pop_back())
    stimuli.push_back(coming_.back());
  return stimuli;
}

}  // namespace troupe
