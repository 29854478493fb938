#include "compiler/optimiser/optimiser.h"

#include <fmt/core.h>

#include "compiler/optimiser/hindrances.h"
#include "compiler/optimiser/timing_checks.h"
#include "compiler/optimiser/visibility.h"
#include "runtime/base/limits.h"
#include "runtime/base/time_text.h"
#include "runtime/motion/turning_back.h"

namespace troupe {
namespace {

void report_cycle(const Cycle& cycle, const LinkedScript& linked, Diagnostics& diagnostics) {
  const CueId first = cycle.front();
  Diagnostic& diagnostic = diagnostics.report(
      Code::timing_cycle, linked.draft(first).start_span,
      cycle.size() == 1
          ? fmt::format("{} waits for itself", linked.name(first))
          : fmt::format("{} cues wait for each other in a circle, so none can start: {} waits for {}",
                        cycle.size(), linked.name(first), linked.name(cycle[1])));
  for (std::size_t i = 1; i < cycle.size(); ++i) {
    diagnostic.note(
        linked.draft(cycle[i]).start_span,
        fmt::format("{} waits for {}", linked.name(cycle[i]), linked.name(cycle[(i + 1) % cycle.size()])));
  }
}

/// Marks as broken each cue whose time rests on a broken cue, or on an estimate, so that one mistake gives
/// one message.
void spread_doubt(LinkedScript& linked, const std::vector<CueId>& order, bool estimated_speech) {
  for (const CueId id : order) {
    const std::optional<CueId> after = linked.script.constraints[id.actor][id.cue].after;
    const auto* speech = std::get_if<SpeechAction>(&linked.cue(id).action);
    if ((after && linked.draft(*after).broken) || (estimated_speech && speech != nullptr && speech->request))
      linked.draft(id).broken = true;
  }
}

/// Where an action between lines leads depends on every body, seat and prop, and an error may have lost any
/// of them.
void doubt_actions(LinkedScript& linked) {
  for (std::uint32_t actor = 0; actor < linked.drafts.size(); ++actor) {
    for (CueId id{actor, 0}; id.cue < linked.drafts[actor].size(); ++id.cue)
      linked.draft(id).broken |= linked.cue(id).track == "actions";
  }
}

/// Whether a dialogue has added a cue of its own accord: a turn, or a moment for a line to wait for.
bool is_blocking(const LinkedScript& linked, CueId id) {
  const Cue& cue = linked.cue(id);
  return linked.draft(id).is_implied &&
         (is_implied_turn(cue) || std::holds_alternative<WaitAction>(cue.action));
}

void drop_idle_cues(LinkedScript& linked, const Schedule& solved) {
  for (std::uint32_t actor = 0; actor < linked.drafts.size(); ++actor) {
    std::vector<Cue>& cues = linked.script.program.actors[actor].cues;
    std::vector<Cue> kept;
    for (CueId id{actor, 0}; id.cue < cues.size(); ++id.cue) {
      Cue& cue = cues[id.cue];
      const auto* handle = std::get_if<HandleAction>(&cue.action);
      const bool is_idle =
          (is_cut(cue) && cue.end <= cue.start) || (handle != nullptr && handle->is_needless) ||
          (is_blocking(linked, id) && solved.travels[actor][id.cue].outcome != TravelOutcome::made);
      if (!is_idle) kept.push_back(std::move(cue));
    }
    cues = std::move(kept);
  }
}

Time anchor_time(const LinkedScript& linked, const Constraint& constraint) {
  return constraint.after ? time_of(linked.cue(*constraint.after), constraint.after_point) : Time();
}

void settle_moments(const LinkedScript& linked, Diagnostics& diagnostics) {
  for (const auto& [moment, constraint] : linked.moments) {
    const Time time = anchor_time(linked, constraint) + constraint.offset;
    if (time < Time() && !(constraint.after && linked.draft(*constraint.after).broken)) {
      Diagnostic& diagnostic = diagnostics.report(
          Code::negative_start, moment.span,
          fmt::format("this comes to {}, before the performance starts", format_time(time)));
      if (const std::optional<CueId> other = constraint.after) {
        diagnostic.note(linked.draft(*other).start_span,
                        fmt::format("the {} of {} is at {}", point_names[constraint.after_point],
                                    linked.name(*other), format_time(anchor_time(linked, constraint))));
        linked.note_chain(*other, diagnostic);
      }
    }
    moment.settle(std::max(time, Time()));
  }
}

/// Keeps in each cue what it waited for, so that a drawing of the schedule can show it.
void note_anchors(LinkedScript& linked, const std::vector<CueId>& order) {
  for (const CueId id : order) {
    const Constraint& constraint = linked.script.constraints[id.actor][id.cue];
    if (!constraint.after) continue;
    const Cue& other = linked.cue(*constraint.after);
    Cue& cue = linked.script.program.actors[id.actor].cues[id.cue];
    // A mark or a word is an offset into its speech.
    const Time within = constraint.after_point == Point::start
                            ? std::clamp(constraint.offset, Time(), other.phases[Point::end])
                            : Time();
    cue.anchor = {{constraint.after->actor},
                  other.track_number,
                  std::max(anchor_time(linked, constraint) + within, Time()),
                  constraint.own};
  }
}

}  // namespace

Program optimise(Draft draft, const CompileOptions& options, SpeechFits& fits, Diagnostics& diagnostics) {
  if (draft.cues.size() > limits::cues) {
    diagnostics.report(Code::limit_exceeded, draft.cues[limits::cues].span,
                       "the script is past the limit of 1,000,000 cues");
    return {};
  }
  const auto reviews = std::move(draft.reviews);
  const bool follows_errors = diagnostics.error_count() > 0;
  LinkedScript linked = link(std::move(draft), diagnostics);
  if (follows_errors) doubt_actions(linked);
  Schedule solved = schedule(linked.script);
  if (!solved.cycles.empty()) {
    for (const Cycle& cycle : solved.cycles) {
      report_cycle(cycle, linked, diagnostics);
      Constraint& first = linked.script.constraints[cycle.front().actor][cycle.front().cue];
      first.after.reset();
      first.also_after.clear();
      linked.draft(cycle.front()).broken = true;
    }
    solved = schedule(linked.script);
  }
  spread_doubt(linked, solved.order, options.estimated_speech);
  // The author is told nothing of cues that are not the author's.
  for (const CueId id : solved.order) linked.draft(id).broken |= is_blocking(linked, id);
  report_hindrances(linked, solved, diagnostics);
  check_timing(linked, solved, fits, diagnostics);
  // After an error, cues may lie where they were never meant to.
  if (diagnostics.error_count() == 0) warn_of_hidden_cues(linked, solved, diagnostics);
  settle_moments(linked, diagnostics);
  note_anchors(linked, solved.order);
  Program& program = linked.script.program;
  drop_idle_cues(linked, solved);
  for (const auto& review : reviews) review(program);
  return std::move(program);
}

}  // namespace troupe
