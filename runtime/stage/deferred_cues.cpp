#include "runtime/stage/deferred_cues.h"

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"

namespace troupe {
namespace {

struct Cueing {
  Time notice = std::chrono::seconds(3);  ///< Of a line, so that roles and clients can leave room for it.
  Time between_tries = std::chrono::seconds(1);
  Time patience = std::chrono::seconds(12);  ///< With someone who is in the way.
  Time overlap =
      std::chrono::milliseconds(1500);  ///< A line that follows an action may begin before its end.
};
constexpr Cueing cueing;

Time first_gathering_of(const Program& program) {
  Time first = Time::max();
  if (!program.direction) return first;
  for (const auto& gathering : program.direction->gatherings) first = std::min(first, gathering->start);
  return first;
}

/// It only makes a scene last as long as its gathering, and must hold up no client's script.
bool marks_length(const Cue& cue) {
  return cue.track == "gathering" && std::holds_alternative<WaitAction>(cue.action);
}

/// It has a time of its own, so it and what follows it wait for nothing earlier.
bool opens_passage(const Cue& cue) {
  return !cue.anchor && (is_travel(cue.action) || std::holds_alternative<SpeechAction>(cue.action));
}

bool is_partners_part(const Cue& cue) {
  const auto* touch = std::get_if<TouchAction>(&cue.action);
  return touch != nullptr && !touch->leads;
}

}  // namespace

Program without_deferred_cues(Program program) {
  const Time first = first_gathering_of(program);
  for (Actor& actor : program.actors)
    std::erase_if(actor.cues, [&](const Cue& cue) { return cue.start > first || marks_length(cue); });
  return program;
}

DeferredCues::DeferredCues(const Program& opening) : duration_(opening.duration) {
  const Time first = first_gathering_of(opening);
  for (Id<Actor> actor; actor.index < opening.actors.size(); ++actor.index) {
    for (const Cue& cue : opening.actors[actor.index].cues) {
      if (cue.start > first && !marks_length(cue)) cues_.push_back({actor, &cue});
    }
  }
  std::ranges::stable_sort(cues_, {}, [](const Pending& each) { return each.cue->start; });
  for (const Pending& each : cues_) {
    if (opens_passage(*each.cue)) passages_.push_back(each.cue->start);
  }
}

Time DeferredCues::next_passage(Time time) const {
  const auto next = std::ranges::upper_bound(passages_, time);
  return next != passages_.end() ? *next : Time::max();
}

Time DeferredCues::start_of(const Cue& cue) const {
  Time by{};
  for (const Lateness& lateness : latenesses_) {
    if (cue.anchor && cue.start >= lateness.from && cue.start < lateness.until)
      by = std::max(by, lateness.by);
  }
  return cue.start + by;
}

void DeferredCues::note_added(const Cue& cue, Time start, Time end) {
  const Time until = next_passage(cue.start);
  if (start > start_of(cue) + director_tick) latenesses_.push_back({cue.start, until, start - cue.start});
  if (end - start > cue.end - cue.start)
    latenesses_.push_back({std::max(cue.start + Time(1), cue.end - cueing.overlap), until, end - cue.end});
  if (cue.end <= duration_ && traits_of(cue.action).occupies) last_end_ = std::max(last_end_, end);
}

std::vector<Move> DeferredCues::moves_of(const Pending& pending) const {
  const Cue& cue = *pending.cue;
  Action action = cue.action;
  if (auto* walk = std::get_if<WalkAction>(&action)) {
    walk->halt.reset();
    if (walk->goal && walk->goal->actor) walk->heading.reset();
  }
  Move move{.track = cue.track, .priority = cue.priority, .mask = cue.mask, .id = cue.id};
  if (is_cut(cue)) move.cut_at = cue.end - cue.start;
  std::vector<Move> moves;
  add_in_turn(std::move(move), {std::move(action)}, pending.actor, moves);
  if (moves.size() > 1) moves.back().id.clear();
  return moves;
}

bool DeferredCues::plan_next(TimelineEditor& editor, roles::Trace& trace) {
  const Pending pending = cues_[next_];
  const Cue& cue = *pending.cue;
  const Time due = start_of(cue);
  const std::vector<Move> moves = moves_of(pending);
  Time start = std::max(due, editor.now());
  for (const Move& move : moves) {
    if (is_travel(cue.action))
      start = std::max(start, editor.travels_until(move.actor.value_or(pending.actor)));
  }
  if (start > editor.now() + 2 * director_tick || editor.now() < next_try_) return false;
  const Result<AddedScript> added = editor.add(pending.actor, moves, cue.reason, start);
  if (!added && start < due + cueing.patience) {
    next_try_ = editor.now() + cueing.between_tries;
    return false;
  }
  ++next_;
  note_added(cue, start, added ? added->end : start);
  if (added) return true;
  failures_.push_back({pending, added.error().message});
  trace.push_back({editor.now(), editor.opening().actors[pending.actor.index].id, roles::Happening::fails, "",
                   "what is written on line " + std::to_string(cue.reason.line), added.error().message});
  // Nobody sits down on a seat that has not been reached.
  const auto own = std::ranges::find(cues_.begin() + std::ssize(cues_) - std::ssize(this->pending()),
                                     cues_.end(), pending.actor, &Pending::actor);
  if (own != cues_.end() && std::holds_alternative<SitAction>(own->cue->action)) cues_.erase(own);
  return true;
}

// A line is added together with the gestures and faces that go with it.
bool DeferredCues::add_next_run(TimelineEditor& editor) {
  const Cue& first = *cues_[next_].cue;
  if (start_of(first) > editor.now() + cueing.notice) return false;
  Amendment amendment;
  for (Time until = first.end; next_ < cues_.size(); ++next_) {
    const auto [actor, written] = cues_[next_];
    if (written != &first &&
        (may_travel(written->action) || written->start >= until || written->start < first.start))
      break;
    Cue& cue = amendment.cues.emplace_back(actor, *written).second;
    cue.start = std::max(start_of(*written), editor.now() + Time(1));
    cue.end += cue.start - written->start;
    note_added(*written, cue.start, cue.end);
    if (!std::holds_alternative<SpeechAction>(cue.action)) continue;
    until = std::max(until, written->end);
    amendment.withdrawals.push_back({actor, cue.start - director_tick, [start = cue.start](const Cue& other) {
                                       return std::holds_alternative<SpeechAction>(other.action) &&
                                              other.end > start + director_tick;
                                     }});
  }
  editor.amend(amendment);
  return true;
}

void DeferredCues::add_due(TimelineEditor& editor, roles::Trace& trace) {
  for (bool goes_on = true; goes_on && next_ < cues_.size();) {
    const Cue& cue = *cues_[next_].cue;
    if (is_partners_part(cue)) {
      ++next_;
    } else {
      goes_on = may_travel(cue.action) ? plan_next(editor, trace) : add_next_run(editor);
    }
  }
}

void DeferredCues::release(TimelineEditor& editor, roles::Trace& trace) {
  if (cues_.empty()) return;
  const auto written_start = [](const Pending& each) { return each.cue->start; };
  add_due(editor, trace);
  // A passage that is late holds up none after it.
  for (Time passage{}; next_ < cues_.size();) {
    passage = next_passage(std::max(passage, cues_[next_].cue->start));
    if (passage > editor.now() + cueing.notice) break;
    const auto rest = [&] { return std::span(cues_).subspan(next_); };
    std::ranges::rotate(rest(), std::ranges::lower_bound(rest(), passage, {}, written_start));
    add_due(editor, trace);
    std::ranges::stable_sort(rest(), {}, written_start);
  }
  for (Id<Actor> actor; actor.index < editor.opening().actors.size(); ++actor.index)
    editor.custody(actor).written_from = editor.custody(actor).written_travel_from = Time::max();
  for (const auto& [actor, cue] : pending()) {
    if (cue->start > editor.now() + cueing.patience) break;
    Custody& custody = editor.custody(actor);
    if (traits_of(cue->action).occupies)
      custody.written_from = std::min(custody.written_from, start_of(*cue));
    if (is_travel(cue->action))
      custody.written_travel_from = std::min(custody.written_travel_from, start_of(*cue));
  }
}

}  // namespace troupe
