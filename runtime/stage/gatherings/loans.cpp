#include "runtime/stage/gatherings/loans.h"

#include "runtime/stage/act_emotions.h"
#include "runtime/stage/perception.h"

namespace troupe::gatherings {
namespace {

constexpr Time foresight = std::chrono::seconds(20);
constexpr Time hush = std::chrono::seconds(2);
constexpr Time offenders_hush = std::chrono::seconds(7);
/// The group decides a tick ahead, and must first have felt a line.
constexpr Time sinking_in = 2 * director_tick;

bool overlaps(const Loans::Loan& loan, const Interval& span) {
  return loan.span.start < span.end && span.start < loan.span.end;
}

}  // namespace

Loans::Loans(Id<Actor> actor, const TimelineEditor& editor, const DeferredCues& deferred) : actor_(actor) {
  const Time now = editor.now();
  for (Id<Actor> owner; owner.index < editor.program().actors.size(); ++owner.index) {
    for (const Cue& cue : editor.cues(owner)) {
      if (cue.end + offenders_hush > now && cue.start < now + foresight && is_deliberate(cue))
        note(owner, cue, cue.start, editor);
    }
  }
  for (const auto& [owner, cue] : deferred.pending()) {
    if (cue->start > now + foresight) break;
    note(owner, *cue, std::max(deferred.start_of(*cue), now), editor);
  }
  const Custody& custody = editor.custody(actor);
  const Interval this_tick{now, now + 2 * director_tick};
  if (custody.is_intent && !custody.is_promised) loans_.push_back({Kind::action, this_tick, "its role"});
  if (custody.is_awaited && !custody.is_promised) loans_.push_back({Kind::line, this_tick, "a role"});
  std::ranges::stable_sort(loans_, {}, [](const Loan& loan) { return loan.span.start; });
}

void Loans::note(Id<Actor> owner, const Cue& cue, Time start, const TimelineEditor& editor) {
  const bool is_written = !is_automatic(cue) && !cue.reason.file.filename().string().starts_with('<');
  const std::string_view borrower = is_written ? "a script" : is_automatic(cue) ? "a role" : "a client";
  const Interval span{start, start + cue.end - cue.start};
  const bool is_own = owner == actor_;
  if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
    const bool is_for_all = speech->listeners.empty() && !speech->is_to_camera &&
                            editor.opening().actors[owner.index].has_body &&
                            (is_written || editor.is_in_earshot(owner, actor_));
    // An insult hushes the room for a while.
    if (speech->act == social::category_names[social::Category::show_antagonism] &&
        editor.is_in_earshot(owner, actor_))
      loans_.push_back({Kind::line, {span.start, span.end + (is_own ? offenders_hush : hush)}, borrower});
    if (is_own || is_for_all || std::ranges::count(speech->listeners, actor_) > 0)
      loans_.push_back({Kind::line, {span.start, span.end + sinking_in}, borrower});
    if (is_own && speech->listeners.size() == 1 && start > editor.now() &&
        (!appointment_ || start < appointment_->at))
      appointment_ = {speech->listeners.front(), start,
                      act_of(*speech).value_or(social::Category::give_opinion)};
  } else if (const auto* walk = std::get_if<WalkAction>(&cue.action); walk != nullptr && !is_own) {
    if (walk->goal && walk->goal->actor == actor_) loans_.push_back({Kind::waiting, span, borrower});
  } else if (is_own && traits_of(cue.action).occupies) {
    loans_.push_back({Kind::action, span, borrower});
  }
}

const Loans::Loan* Loans::during(const Interval& span) const {
  const auto found = std::ranges::find_if(
      loans_, [&](const Loan& loan) { return loan.kind != Kind::waiting && overlaps(loan, span); });
  return found != loans_.end() ? &*found : nullptr;
}

bool Loans::has_line(const Interval& span) const {
  return std::ranges::any_of(
      loans_, [&](const Loan& loan) { return loan.kind == Kind::line && overlaps(loan, span); });
}

bool Loans::keeps_feet(const Interval& span) const {
  return std::ranges::any_of(loans_, [&](const Loan& loan) { return overlaps(loan, span); });
}

Time Loans::back_at(Time time) const {
  for (const Loan& loan : loans_) {
    if (loan.kind != Kind::waiting && loan.span.start <= time) time = std::max(time, loan.span.end);
  }
  return time;
}

}  // namespace troupe::gatherings
