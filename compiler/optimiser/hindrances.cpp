#include "compiler/optimiser/hindrances.h"

#include <fmt/core.h>

#include "runtime/base/time_text.h"

namespace troupe {
namespace {

struct Complaint {
  Code code;
  std::string message;
  std::string hint;
};

Complaint touch_complaint(const LinkedScript& linked, const Hindrance& hindrance, const TouchAction& touch) {
  using Kind = Hindrance::Kind;
  const std::vector<Actor>& actors = linked.script.program.actors;
  const std::string& leader = actors[hindrance.cue.actor].id;
  const std::string& partner = actors[touch.partner.index].id;
  const std::string other_hand = fmt::format("write <Hand>{}</Hand>", side_names[opposite(touch.hand)]);
  const auto because = [&](const std::string& reason, std::string hint, Code code = Code::bad_touch) {
    return Complaint{code, fmt::format("{} cannot be made: {}", linked.name(hindrance.cue), reason),
                     std::move(hint)};
  };
  switch (hindrance.kind) {
    case Kind::out_of_reach:
      return because(fmt::format("'{}' cannot reach '{}'", leader, partner),
                     "one is too much the taller for it, or furniture keeps them too far apart");
    case Kind::moves_away:
      return because(fmt::format("other travel has '{}' at {}", hindrance.what, format_time(hindrance.time)),
                     "give the touch an id, and start that travel at its end");
    case Kind::hand_busy:
      return because(
          fmt::format("'{}' is in another touch at {}", hindrance.what, format_time(hindrance.time)),
          "a touch moves both actors, so only one of them needs to write it");
    case Kind::not_holding:
      return because(
          fmt::format("'{}' does not hold '{}' then", leader, hindrance.prop),
          "a prop starts with the actor whom its 'in_hand' names, and goes to whoever is given it");
    case Kind::other_hand:
      return because(fmt::format("'{}' has '{}' in the other hand", leader, hindrance.prop), other_hand);
    case Kind::hand_full:
      return because(fmt::format("'{}' has '{}' in that hand", hindrance.what, hindrance.prop), other_hand);
    default:
      return because(fmt::format("no way leads '{}' to '{}'", leader, partner),
                     "furniture or other actors are all round one of them", Code::no_way);
  }
}

Complaint complaint_of(const LinkedScript& linked, const Hindrance& hindrance) {
  using Kind = Hindrance::Kind;
  const Action& action = linked.cue(hindrance.cue).action;
  const std::string name = linked.name(hindrance.cue);
  const std::string what = hindrance.what.empty() ? "the set" : fmt::format("'{}'", hindrance.what);
  if (hindrance.kind == Kind::through_actor || hindrance.kind == Kind::through_furniture) {
    const auto* walk = std::get_if<WalkAction>(&action);
    return {Code::blocked_path,
            fmt::format("{} goes through {} at {}", name, what, format_time(hindrance.time)),
            walk != nullptr && !walk->goal
                ? "move its control points, or give it a <Target> so that it finds its own way"
                : "there is no room to pass or to step aside; let one of them set off later"};
  }
  if (const auto* touch = std::get_if<TouchAction>(&action))
    return touch_complaint(linked, hindrance, *touch);
  if (hindrance.kind == Kind::goal_in_furniture) {
    return {Code::no_way, fmt::format("{} would end in {}", name, what),
            "choose a point on the open floor, or name a place or a prop"};
  }
  return {Code::no_way, fmt::format("{} finds no way", name),
          "someone else is there, or furniture and other actors leave no gap wide enough"};
}

}  // namespace

void report_hindrances(LinkedScript& linked, const Schedule& solved, Diagnostics& diagnostics) {
  const bool follows_errors = diagnostics.error_count() > 0;
  for (const Hindrance& hindrance : solved.hindrances) {
    DraftCue& draft = linked.draft(hindrance.cue);
    // An earlier error may have lost the prop's holder.
    if (follows_errors && hindrance.kind == Hindrance::Kind::not_holding) draft.broken = true;
    Complaint complaint = complaint_of(linked, hindrance);
    if (!draft.broken)
      diagnostics.report(complaint.code, draft.span, std::move(complaint.message))
          .hint(std::move(complaint.hint));
    draft.broken = draft.broken || complaint.code != Code::blocked_path;
  }
  // The partner's part in a touch fails with the leader's.
  for (const CueId id : solved.order) {
    const auto* touch = std::get_if<TouchAction>(&linked.cue(id).action);
    const std::optional<CueId> leader = linked.script.constraints[id.actor][id.cue].after;
    if (touch != nullptr && !touch->leads && leader && linked.draft(*leader).broken)
      linked.draft(id).broken = true;
  }
}

}  // namespace troupe
