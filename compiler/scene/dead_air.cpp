#include "compiler/scene/dead_air.h"

#include <fmt/core.h>

#include "runtime/motion/plan.h"
#include "runtime/program/direction.h"

namespace troupe {
namespace {

/// Seconds before an action's end at which its own actor, and another, may start to speak.
struct TalkLead {
  double own = 0;
  double other = 0;
};

struct TalkingOver {
  TalkLead walk{1.5, 2};
  TalkLead entrance{2.5, 2.5};
  TalkLead exit{0, 2};
  TalkLead sitting{1, 3.5};
  TalkLead turn{0.4, 1};    ///< And standing up.
  double through_door = 2;  ///< Seconds from the start of an entrance until the actor is seen.
  Time longest_silence = std::chrono::seconds(20);
};

constexpr TalkingOver talking_over;

TalkLead lead_of(const ScriptedBeat& beat, const Action& action, const Library& library) {
  if (beat.element->name == "React") return {};
  if (beat.element->name == "Enter") return talking_over.entrance;
  if (beat.element->name == "Exit") return talking_over.exit;
  if (std::holds_alternative<WalkAction>(action)) return talking_over.walk;
  if (std::holds_alternative<SitAction>(action)) return talking_over.sitting;
  if (std::holds_alternative<FaceAction>(action) || std::holds_alternative<StandAction>(action))
    return talking_over.turn;
  const auto* touch = std::get_if<TouchAction>(&action);
  const auto* point = std::get_if<PointAction>(&action);
  // People speak while they point or shake hands.
  const bool is_held = (touch != nullptr && !touch->hold && touch->kind != TouchKind::give) ||
                       (point != nullptr && !point->hold);
  const Phases phases = phases_of(action, library, Time());
  const double lead = to_seconds(phases[Point::end] - phases[is_held ? Point::stroke : Point::relax]);
  // One who is busy with a thing may have to turn back first, or to swallow.
  const bool has_thing =
      std::holds_alternative<HandleAction>(action) || std::holds_alternative<UseAction>(action);
  return {has_thing ? 0 : lead, lead};
}

/// A line that follows actions of whose length the author has said nothing.
struct LineAfterActions {
  std::uint32_t speaker;
  std::size_t ordinal;  ///< Among the speaker's lines.
  Span span;
  Time asked;  ///< The sum of the actions' `for`.
};

bool is_spoken_line(const Cue& cue) {
  return cue.track == "dialogue" && std::holds_alternative<SpeechAction>(cue.action);
}

void warn_of_silences(std::span<const LineAfterActions> lines, const Program& program,
                      Diagnostics& diagnostics) {
  // A gathering talks on between the written lines.
  if (program.direction && !program.direction->gatherings.empty()) return;
  std::vector<std::vector<Time>> starts(program.actors.size());
  std::map<Time, Time> heard_until = {{Time::min(), Time()}};  // By the start of each speech.
  for (std::size_t actor = 0; actor < starts.size(); ++actor) {
    for (const Cue& cue : program.actors[actor].cues) {
      if (is_spoken_line(cue)) starts[actor].push_back(cue.start);
      if (std::holds_alternative<SpeechAction>(cue.action))
        heard_until[cue.start] = std::max(heard_until[cue.start], cue.end);
    }
  }
  Time latest{};
  for (auto& [start, end] : heard_until) end = latest = std::max(latest, end);
  for (const LineAfterActions& line : lines) {
    if (line.ordinal >= starts[line.speaker].size()) continue;
    const Time start = starts[line.speaker][line.ordinal];
    const Time silence = start - std::prev(heard_until.lower_bound(start))->second;
    if (silence - line.asked <= talking_over.longest_silence) continue;
    diagnostics
        .report(Code::long_silence, line.span,
                fmt::format("nobody speaks for {:.0f} s before this line, while the actions are done",
                            to_seconds(silence)))
        .hint(
            R"(let talk go on over them: put a line with meanwhile="true" after one of them, or leave some out)")
        .hint(R"(if the silence is meant, give this line a gap, as in gap="0.5s")");
  }
}

}  // namespace

std::vector<std::size_t> cues_to_talk_after(const ScriptedBeat& action, std::uint32_t speaker, Track& track,
                                            Lowering& lowering) {
  std::vector<DraftCue>& cues = lowering.draft.cues;
  const std::uint32_t actor = cues[action.first].actor;
  const TalkLead leads = lead_of(action, cues[action.last].cue.action, lowering.assets.library());
  const double lead = speaker == actor ? leads.own : leads.other;
  if (lead == 0 || action.element->name == "Posture") return {action.last};
  const auto add_moment = [&](std::size_t previous, TimeExpression::Base base, double seconds) {
    const Id<Actor> present = std::exchange(lowering.actor, {actor});
    DraftCue& moment = track.add({.name_span = action.element->name_span}, WaitAction());
    lowering.actor = present;
    moment.start = {base, from_seconds(seconds)};
    moment.previous = previous;
    moment.may_be_late = moment.is_implied = true;
    return cues.size() - 1;
  };
  // However short the action turns out to be, the line does not come before it.
  const std::size_t begun = add_moment(action.first, TimeExpression::Base::autosynch,
                                       action.element->name == "Enter" ? talking_over.through_door : 0);
  return {begun, add_moment(action.last, TimeExpression::Base::autoafter, -lead)};
}

void review_silences(std::span<const ScriptedBeat> beats, Lowering& lowering) {
  std::vector<LineAfterActions> lines;
  std::vector<std::size_t> spoken(lowering.draft.program.actors.size());
  bool has_actions = false;
  bool is_asked = false;
  Time asked{};
  for (const ScriptedBeat& beat : beats) {
    is_asked = is_asked || beat.is_timed() || beat.element->name == "Wait";
    if (!beat.is_line()) {
      has_actions = true;
      asked += beat.element->time("for").value_or(Time());
      continue;
    }
    const DraftCue& line = lowering.draft.cues[beat.first];
    if (has_actions && !is_asked) lines.push_back({line.actor, spoken[line.actor], line.span, asked});
    ++spoken[line.actor];
    // What a line is said over may outlast it.
    if (!beat.is_meanwhile()) std::tie(has_actions, is_asked, asked) = std::tuple(false, false, Time());
  }
  if (lines.empty()) return;
  lowering.draft.reviews.emplace_back([lines, &diagnostics = lowering.diagnostics](const Program& program) {
    if (diagnostics.error_count() == 0) warn_of_silences(lines, program, diagnostics);
  });
}

}  // namespace troupe
