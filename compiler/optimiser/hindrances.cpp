#include "compiler/optimiser/hindrances.h"

#include <fmt/core.h>
#include <set>

#include "runtime/base/time_text.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/stowing.h"

namespace troupe {
namespace {

struct Complaint {
  Code code;
  std::string message;
  std::string hint;
};

bool is_same_pair(const LinkedScript& linked, const Hindrance& hindrance) {
  const auto pair_of = [&](CueId id) {
    return std::set{id.actor, std::get<TouchAction>(linked.cue(id).action).partner.index};
  };
  return hindrance.rival && pair_of(hindrance.cue) == pair_of(*hindrance.rival);
}

/// Whether the giver neither starts with the prop nor is ever given it, which no timing can change.
bool never_holds(const Program& program, const Hindrance& hindrance) {
  const Prop* prop = prop_named(program.scenery.get(), hindrance.prop);
  const Id<Actor> giver{hindrance.cue.actor};
  return prop != nullptr && prop->holder != giver &&
         std::ranges::none_of(program.actors[giver.index].cues, [&](const Cue& cue) {
           const auto* touch = std::get_if<TouchAction>(&cue.action);
           return touch != nullptr && !touch->leads && touch->prop == prop->id;
         });
}

std::string putting_away(const Program& program, std::string_view actor, std::string_view prop) {
  return fmt::format(R"(<Put by="{}" prop="{}"{}/>)", actor, prop,
                     fits_in_pocket(*prop_named(program.scenery.get(), prop)) ? R"( on="pocket")" : "");
}

std::string putting_down(const Program& program, std::string_view actor, std::string_view prop) {
  return "first free a hand, as with " + putting_away(program, actor, prop);
}

/// It names what has been held longest, and the other thing too if only that one would go in a pocket.
std::string freeing_a_hand(const Program& program, const Hindrance& full) {
  const std::string& actor = program.actors[full.cue.actor].id;
  const auto is_small = [&](const std::string& id) {
    return fits_in_pocket(*prop_named(program.scenery.get(), id));
  };
  return putting_down(program, actor, full.what) + (is_small(full.prop) && !is_small(full.what)
                                                        ? " or " + putting_away(program, actor, full.prop)
                                                        : "");
}

/// What is said of an actor in the way, or else of the furniture.
std::pair<std::string, std::string> obstruction_of(const Hindrance& hindrance) {
  if (hindrance.what.empty())
    return {"",
            "furniture leaves no gap wide enough; name another goal, or move a prop that stands in the way"};
  return {
      fmt::format(", since '{}' is in the way", hindrance.what),
      fmt::format(R"(first have that actor go elsewhere, as with <Walk by="{}" to="..."/>)", hindrance.what)};
}

Complaint handling_complaint(const LinkedScript& linked, const Hindrance& hindrance,
                             const HandleAction& handle) {
  using Kind = Hindrance::Kind;
  const std::string& actor = linked.script.program.actors[hindrance.cue.actor].id;
  const auto because = [&](const std::string& reason, std::string hint, Code code = Code::bad_handling) {
    const char* verb = handle.kind == Handling::put      ? "put down"
                       : handle.kind == Handling::attend ? "use"
                                                         : handling_names[handle.kind].data();
    return Complaint{code, fmt::format("'{}' cannot {} '{}': {}", actor, verb, handle.prop, reason),
                     std::move(hint)};
  };
  switch (hindrance.kind) {
    case Kind::hands_full:
      return because(fmt::format("the hands are full, with '{}' and '{}'", hindrance.what, hindrance.prop),
                     freeing_a_hand(linked.script.program, hindrance));
    case Kind::shut_away:
      return because(fmt::format("'{}' is shut", hindrance.what),
                     fmt::format(R"(first write <Open by="{}" prop="{}"/>)", actor, hindrance.what));
    case Kind::hand_full:
      return because(fmt::format("'{}' is in that hand", hindrance.prop),
                     "leave the hand out, so that the free one is used");
    case Kind::held_by_another:
      if (hindrance.prop != handle.prop)
        return because(fmt::format("'{}' holds '{}'", hindrance.what, hindrance.prop),
                       putting_down(linked.script.program, hindrance.what, hindrance.prop));
      return because(fmt::format("'{}' holds it", hindrance.what),
                     fmt::format(R"(first write <Give by="{}" prop="{}" to="{}"/>)", hindrance.what,
                                 handle.prop, actor));
    case Kind::not_holding:
      return because("it is in no hand then", "let this follow the taking of it, and not run beside that");
    case Kind::no_room:
      return because(hindrance.what.empty() || hindrance.what == "floor"
                         ? "there is no free floor here"
                         : fmt::format("there is no room on '{}'", hindrance.what),
                     R"(name another top, or write on="floor")");
    case Kind::out_of_reach:
      return because(
          "there is nowhere to stand from which the hand reaches",
          "it is too high, or too far in; choose lower furniture with 'on', or have another actor give it");
    default:
      return because("no way leads there" + obstruction_of(hindrance).first, obstruction_of(hindrance).second,
                     Code::no_way);
  }
}

Complaint touch_complaint(const LinkedScript& linked, const Hindrance& hindrance, const TouchAction& touch) {
  using Kind = Hindrance::Kind;
  const std::vector<Actor>& actors = linked.script.program.actors;
  const std::string& leader = actors[hindrance.cue.actor].id;
  const std::string& partner = actors[touch.partner.index].id;
  const std::string other_hand = touch.is_any_hand && hindrance.kind == Kind::hand_full
                                     ? putting_down(linked.script.program, hindrance.what, hindrance.prop)
                                     : fmt::format("write <Hand>{0}</Hand>, or hand=\"{0}\" between lines",
                                                   side_names[opposite(touch.hand)]);
  const auto because = [&](const std::string& reason, std::string hint, Code code = Code::bad_touch) {
    return Complaint{code, fmt::format("{} cannot be made: {}", linked.name(hindrance.cue), reason),
                     std::move(hint)};
  };
  switch (hindrance.kind) {
    case Kind::out_of_reach:
      return because(
          fmt::format("'{}' cannot reach '{}'", leader, partner),
          "one is too much the taller for it, or furniture or other actors keep them too far apart");
    case Kind::moves_away:
      return because(fmt::format("other travel has '{}' at {}", hindrance.what, format_time(hindrance.time)),
                     "give the touch an id, and start that travel at its end");
    case Kind::hand_busy:
      return because(
          fmt::format("'{}' is in another touch at {}", hindrance.what, format_time(hindrance.time)),
          is_same_pair(linked, hindrance) ? "a touch moves both actors, so only one of them needs to write it"
                                          : "give that touch an id, and start this one at its end");
    case Kind::not_holding:
      return because(fmt::format("'{}' does not hold '{}' then", leader, hindrance.prop),
                     "another actor holds it; first have that one <Give> it to the giver, or <Put> it down");
    case Kind::hands_full:
      return because(fmt::format("both hands of '{}' are full, with '{}' and '{}'", leader, hindrance.what,
                                 hindrance.prop),
                     freeing_a_hand(linked.script.program, hindrance));
    case Kind::other_hand:
      return because(fmt::format("'{}' has '{}' in the other hand", leader, hindrance.prop), other_hand);
    case Kind::hand_full:
      return because(fmt::format("'{}' has '{}' in the hand that this needs", hindrance.what, hindrance.prop),
                     other_hand);
    default:
      return because(
          fmt::format("no way leads '{}' to '{}'{}", leader, partner, obstruction_of(hindrance).first),
          obstruction_of(hindrance).second, Code::no_way);
  }
}

Complaint complaint_of(const LinkedScript& linked, const Hindrance& hindrance) {
  using Kind = Hindrance::Kind;
  const Action& action = linked.cue(hindrance.cue).action;
  const std::string name = linked.name(hindrance.cue);
  const std::string what = hindrance.what.empty() ? "the set" : fmt::format("'{}'", hindrance.what);
  const std::string meeting = fmt::format("through {} at {}", what, format_time(hindrance.time));
  const std::string own_way = "move its control points, or give it a <Target> so that it finds its own way";
  if (hindrance.kind == Kind::not_present) {
    return {Code::not_present, fmt::format("{} needs {}, who is not present then", name, what),
            fmt::format(R"(first write <Enter by="{}"/>)", hindrance.what)};
  }
  if (hindrance.kind == Kind::already_present) {
    return {Code::not_present, fmt::format("{} cannot enter, and is already present", what),
            R"(write present="false" on the <Actor>, or an <Exit> before this)"};
  }
  if (const auto* handle = std::get_if<HandleAction>(&action);
      handle != nullptr && hindrance.kind != Kind::through_actor)
    return handling_complaint(linked, hindrance, *handle);
  if (hindrance.kind == Kind::no_room) {
    return {Code::no_way, fmt::format("there is no room to lie down here, because of {}", what),
            R"(first <Walk> to open floor such as 'middle', or lie on a bed or a sofa with on="...")"};
  }
  if (hindrance.kind == Kind::through_furniture)
    return {Code::blocked_path, name + " goes " + meeting, own_way};
  if (hindrance.kind == Kind::gives_way)
    return {Code::blocked_path, fmt::format("{} would go {}, so it waits or goes round", name, meeting),
            own_way};
  if (hindrance.kind == Kind::clip_through_actor)
    return {Code::blocked_path, name + " goes " + meeting,
            "a clip travels as it was recorded; move one of the two"};
  if (hindrance.kind == Kind::through_actor) {
    return {Code::no_way, fmt::format("{} would go {}", name, meeting),
            "there is no room to pass or to step aside; move one of them, or let one set off later"};
  }
  if (hindrance.kind == Kind::seat_laden) {
    return {Code::bad_placing, fmt::format("{} is not free: '{}' lies on it", what, hindrance.prop),
            fmt::format(R"(choose another seat, or first write <Take by="{}" prop="{}"/>)",
                        linked.script.program.actors[hindrance.cue.actor].id, hindrance.prop)};
  }
  if (hindrance.kind == Kind::seat_taken) {
    return {
        Code::bad_placing,
        fmt::format("'{}' is already taken: {} sits there", std::get<WalkAction>(action).goal->name, what),
        hindrance.prop.empty()
            ? R"(a seat holds one actor, and none is free; add a <Prop kind="chair">)"
            : fmt::format("a seat holds one actor; the nearest free one is '{}'", hindrance.prop)};
  }
  if (const auto* touch = std::get_if<TouchAction>(&action))
    return touch_complaint(linked, hindrance, *touch);
  if (hindrance.kind == Kind::goal_in_furniture) {
    return {Code::no_way, fmt::format("{} would end in {}", name, what),
            "choose a point on the open floor, or name a place or a prop"};
  }
  return {Code::no_way, fmt::format("{} finds no way{}", name, obstruction_of(hindrance).first),
          obstruction_of(hindrance).second};
}

}  // namespace

void report_hindrances(LinkedScript& linked, const Schedule& solved, Diagnostics& diagnostics) {
  const bool follows_errors = diagnostics.error_count() > 0;
  // One written action may be several cues, and gets one message.
  std::set<std::pair<const SourceFile*, std::size_t>> refused;
  for (const Hindrance& hindrance : solved.hindrances) {
    DraftCue& draft = linked.draft(hindrance.cue);
    // An earlier error may have lost the prop's holder.
    if (hindrance.kind == Hindrance::Kind::not_holding)
      draft.broken = follows_errors || (draft.broken && !never_holds(linked.script.program, hindrance));
    Complaint complaint = complaint_of(linked, hindrance);
    if (!draft.broken &&
        (complaint.code == Code::blocked_path || refused.emplace(draft.span.file, draft.span.begin).second)) {
      Diagnostic& diagnostic = diagnostics.report(complaint.code, draft.span, std::move(complaint.message));
      if (hindrance.rival) diagnostic.note(linked.draft(*hindrance.rival).span, "this is the other touch");
      diagnostic.hint(std::move(complaint.hint));
    }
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
