#include "compiler/optimiser/timing_checks.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/time_text.h"
#include "runtime/motion/clip_motion.h"

namespace troupe {
namespace {

constexpr std::string_view other_modes = R"(send it with the mode "append" or "replace")";

/// The synthesised speeches whose lengths move the end of a cue: itself, and all that it waits for.
std::vector<SpeechFits::Speech> speeches_behind(const LinkedScript& linked, CueId last) {
  constexpr std::size_t most_links = 10'000;
  std::vector<SpeechFits::Speech> speeches;
  bool counts = true;
  std::optional<CueId> id = last;
  for (std::size_t links = 0; id && links < most_links; ++links) {
    const auto* speech = std::get_if<SpeechAction>(&linked.cue(*id).action);
    const DraftCue& draft = linked.draft(*id);
    if (counts && speech != nullptr && speech->request && !speech->recording && !draft.is_kept)
      speeches.push_back({draft.span, draft.actor, &*speech->request, speech->timing.length});
    const Constraint& constraint = linked.script.constraints[id->actor][id->cue];
    // A mark or a word is an offset from its speech's start.
    counts = constraint.after_point != Point::start || constraint.offset > Time();
    id = constraint.after;
  }
  return speeches;
}

void check_start(const LinkedScript& linked, CueId id, Diagnostics& diagnostics) {
  const Cue& cue = linked.cue(id);
  const Constraint& constraint = linked.script.constraints[id.actor][id.cue];
  // What only follows an early cue is not a second mistake.
  const Time origin = linked.script.origin;
  if (cue.start >= origin || (constraint.after && linked.cue(*constraint.after).start < origin)) return;
  Diagnostic& diagnostic = diagnostics.report(Code::negative_start, linked.draft(id).start_span,
                                              fmt::format("{} would start at {}, before the performance does",
                                                          linked.name(id), format_time(cue.start - origin)));
  linked.note_chain(id, diagnostic);
  if (constraint.own != Point::start) {
    diagnostic.hint(fmt::format("it needs {} to reach its {}; make that at least {} later",
                                format_time(cue.phases[constraint.own]), point_names[constraint.own],
                                format_time(origin - cue.start)));
  }
}

void check_cut(const LinkedScript& linked, CueId id, SpeechFits& fits, Diagnostics& diagnostics) {
  const Cue& cue = linked.cue(id);
  if (!is_cut(cue)) return;
  const DraftCue& draft = linked.draft(id);
  const bool by_scene = cue.end == linked.duration;
  const std::string_view whole = by_scene ? "the scene" : "its part";
  Diagnostic& diagnostic =
      diagnostics
          .report(
              by_scene && std::holds_alternative<SpeechAction>(cue.action) ? Code::cut_speech : Code::cut_cue,
              draft.span,
              cue.end <= cue.start
                  ? fmt::format("{} is dropped: it would start at {}, but {} ends at {}", linked.name(id),
                                format_time(cue.start), whole, format_time(cue.end))
                  : fmt::format("{} is cut short: it would end at {}, but {} ends at {}", linked.name(id),
                                format_time(time_of(cue, Point::end)), whole, format_time(cue.end)))
          .note(by_scene ? linked.duration_span : linked.parts[draft.part].duration_span,
                by_scene ? "this duration ends the scene" : "this duration ends the part");
  if (diagnostic.code == Code::cut_speech) linked.note_chain(id, diagnostic);
  // An author may well mean to cut what only goes with a speech.
  if (std::holds_alternative<SpeechAction>(cue.action))
    fits.absorb(speeches_behind(linked, id), time_of(cue, Point::end) - cue.end, diagnostic);
}

/// Whether a step that nobody wrote may be why a cue has nothing to do. An author cannot know whether a
/// handshake stood an actor up, nor see that a use has picked a thing up.
bool follows_unwritten_step(const LinkedScript& linked, CueId id) {
  const Cue& cue = linked.cue(id);
  const auto* own = std::get_if<HandleAction>(&cue.action);
  const auto is_seat_change = [](const Cue& each) {
    return traits_of(each.action).footwork == Footwork::changes_seat;
  };
  if (own == nullptr && !is_seat_change(cue)) return false;
  const Cue* latest = nullptr;
  for (const Cue& other : linked.script.program.actors[id.actor].cues) {
    const auto* handle = std::get_if<HandleAction>(&other.action);
    const bool counts = own != nullptr ? handle != nullptr && handle->prop == own->prop &&
                                             handle->kind == own->kind && !handle->is_needless
                                       : is_seat_change(other) || keeps_ground(other.action);
    if (counts && other.start < cue.start && (latest == nullptr || other.start > latest->start))
      latest = &other;
  }
  if (latest == nullptr) return false;
  return own != nullptr ? std::get<HandleAction>(latest->action).is_implied : !is_seat_change(*latest);
}

void check_travel(const LinkedScript& linked, CueId id, const Travel& travel, SpeechFits& fits,
                  Diagnostics& diagnostics) {
  const CueId rival{id.actor, static_cast<std::uint32_t>(travel.rival)};
  const Cue& cue = linked.cue(id);
  if (travel.outcome == TravelOutcome::clashes && !linked.draft(rival).broken) {
    Diagnostic& diagnostic =
        diagnostics
            .report(Code::travel_conflict, linked.draft(id).span,
                    fmt::format("{} starts at {}, during {} of the same priority; travel cannot blend",
                                linked.name(id), format_time(cue.start), linked.name(rival)))
            .note(linked.draft(rival).span,
                  fmt::format("this lasts from {} to {}", format_time(linked.cue(rival).start),
                              format_time(linked.cue(rival).end)));
    linked.note_chain(id, diagnostic);
    diagnostic.hint(linked.draft(rival).is_kept
                        ? std::string(other_modes)
                        : "start it later, or give it a higher <Priority> so that it takes over");
    fits.absorb(speeches_behind(linked, rival), linked.cue(rival).end - cue.start, diagnostic);
  }
  if (travel.outcome == TravelOutcome::made && travel.interrupts && !is_travel(cue.action) &&
      !linked.draft(rival).is_kept) {
    diagnostics
        .report(Code::cut_cue, linked.draft(rival).span,
                fmt::format("{} is cut short at {}", linked.name(rival), format_time(cue.start)))
        .note(linked.draft(id).span,
              "this has a higher priority and its target is behind, so the actor stops and turns");
  }
  if (const auto* handle = std::get_if<HandleAction>(&cue.action); handle != nullptr && handle->is_needless &&
                                                                   !handle->is_implied &&
                                                                   !follows_unwritten_step(linked, id)) {
    diagnostics.report(Code::already_there, linked.draft(id).span,
                       fmt::format("{} takes no time: {}", linked.name(id),
                                   handle->kind == Handling::take   ? "the actor already holds it"
                                   : handle->kind == Handling::open ? "it is already open"
                                                                    : "it is already shut"));
  }
  if (travel.outcome == TravelOutcome::already_there && !keeps_ground(cue.action) &&
      !linked.draft(id).is_implied && !follows_unwritten_step(linked, id)) {
    const std::string_view state = std::holds_alternative<WalkAction>(cue.action) ? "stands there"
                                   : std::holds_alternative<FaceAction>(cue.action)
                                       ? "faces that way, or stands on the target"
                                   : std::holds_alternative<SitAction>(cue.action) ? "sits"
                                                                                   : "stands";
    diagnostics.report(Code::already_there, linked.draft(id).span,
                       fmt::format("{} takes no time: the actor already {}", linked.name(id), state));
  }
}

/// Travel that a live stage has yet to make was planned from where the actor would have stood.
void check_kept_travel(const LinkedScript& linked, const Schedule& solved, Diagnostics& diagnostics) {
  const Program& program = linked.script.program;
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    std::optional<CueId> last;
    Time needs_ground{};
    for (CueId id{actor, 0}; id.cue < program.actors[actor].cues.size(); ++id.cue) {
      const Cue& cue = linked.cue(id);
      if (linked.draft(id).is_kept) {
        const Time until = keeps_ground(cue.action) ? cue.end : sets_off(cue) + Time(1);
        if (!is_travel(cue.action) || cue.interruption || until <= needs_ground) continue;
        last = id;
        needs_ground = until;
        continue;
      }
      const auto* clip = std::get_if<ClipAction>(&cue.action);
      const bool moves = clip != nullptr ? clip_travels(*program.library.clips[clip->clip].clip, cue.mask)
                                         : solved.travels[actor][id.cue].outcome == TravelOutcome::made;
      if (!last || !moves || sets_off(cue) >= needs_ground || linked.draft(id).broken) continue;
      diagnostics
          .report(Code::travel_conflict, linked.draft(id).span,
                  fmt::format("{} would move '{}' before {} is made", linked.name(id),
                              program.actors[actor].id, linked.name(*last)))
          .note(linked.draft(*last).span, "this is already planned")
          .hint(std::string(other_modes));
      break;
    }
  }
}

Time speaking_end(const Cue& speech) { return speech.interruption ? speech.interruption->time : speech.end; }

void report_overlap(const LinkedScript& linked, CueId earlier, CueId later, SpeechFits& fits,
                    Diagnostics& diagnostics) {
  const std::string starts = format_time(linked.cue(later).start);
  const std::string ends = format_time(linked.cue(earlier).end);
  if (linked.draft(later).is_kept) {
    if (linked.draft(earlier).is_kept) return;
    diagnostics
        .report(Code::overlapping_speech, linked.draft(earlier).start_span,
                fmt::format("{} lasts until {}, into the actor's next speech", linked.name(earlier), ends))
        .note(linked.draft(later).span, fmt::format("this starts at {}", starts))
        .hint(std::string(other_modes));
    return;
  }
  Diagnostic& diagnostic = diagnostics
                               .report(Code::overlapping_speech, linked.draft(later).start_span,
                                       fmt::format("{} starts at {}, while the actor is still speaking",
                                                   linked.name(later), starts))
                               .note(linked.draft(earlier).span, fmt::format("this lasts until {}", ends));
  linked.note_chain(later, diagnostic);
  if (linked.draft(earlier).is_kept) diagnostic.hint(std::string(other_modes));
  fits.absorb(speeches_behind(linked, earlier), speaking_end(linked.cue(earlier)) - linked.cue(later).start,
              diagnostic);
}

void check_speech(const LinkedScript& linked, std::vector<CueId> speeches, SpeechFits& fits,
                  Diagnostics& diagnostics) {
  std::ranges::sort(speeches, {},
                    [&](CueId id) { return std::tuple(id.actor, linked.cue(id).start, id.cue); });
  std::optional<CueId> latest;
  for (const CueId id : speeches) {
    const Cue& cue = linked.cue(id);
    if (latest && latest->actor != id.actor) latest.reset();
    if (latest && cue.start < speaking_end(linked.cue(*latest)))
      report_overlap(linked, *latest, id, fits, diagnostics);
    if (!latest || speaking_end(cue) > speaking_end(linked.cue(*latest))) latest = id;
  }
}

}  // namespace

void check_timing(const LinkedScript& linked, const Schedule& solved, SpeechFits& fits,
                  Diagnostics& diagnostics) {
  if (solved.unsettled && !linked.draft(*solved.unsettled).broken) {
    diagnostics
        .report(
            Code::timing_unsettled, linked.draft(*solved.unsettled).span,
            fmt::format("the length of {} depends on where the actor stands, and that depends on its length",
                        linked.name(*solved.unsettled)))
        .hint("give it, or the travel that it overlaps, a fixed start");
  }
  const Time latest_end = linked.script.origin + limits::performance;
  bool within_limit = true;
  std::vector<CueId> speeches;
  for (const CueId id : solved.order) {
    const Cue& cue = linked.cue(id);
    if (linked.draft(id).broken) continue;
    if (std::holds_alternative<SpeechAction>(cue.action) && cue.start < cue.end) speeches.push_back(id);
    if (linked.draft(id).is_kept) continue;
    if (within_limit && cue.end > latest_end) {
      linked.note_chain(
          id, diagnostics.report(Code::limit_exceeded, linked.draft(id).span,
                                 fmt::format("{} ends past the limit of 24 hours", linked.name(id))));
      within_limit = false;
    }
    // The partner in a touch has the leader's times, and so the leader's mistakes.
    if (const auto* touch = std::get_if<TouchAction>(&cue.action); touch == nullptr || touch->leads) {
      check_start(linked, id, diagnostics);
      check_cut(linked, id, fits, diagnostics);
    }
    if (!solved.unsettled) check_travel(linked, id, solved.travels[id.actor][id.cue], fits, diagnostics);
  }
  for (const ScriptPart& part : linked.parts) {
    if (!within_limit || !part.duration || part.start + *part.duration <= latest_end) continue;
    diagnostics.report(Code::limit_exceeded, part.duration_span, "this part ends past the limit of 24 hours");
  }
  check_speech(linked, std::move(speeches), fits, diagnostics);
  check_kept_travel(linked, solved, diagnostics);
}

}  // namespace troupe
