#include "compiler/optimiser/visibility.h"

#include <fmt/core.h>
#include <set>

#include "runtime/body/body_masks.h"
#include "runtime/motion/clip_motion.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

/// Who covers whom among one actor's cues.
class Cover {
 public:
  Cover(const Actor& actor, const Library& library, const std::vector<Travel>& travels) : cues_(actor.cues) {
    const Skeleton skeleton = skeleton_of(actor, library);
    std::vector<Interval> spans;
    for (std::size_t i = 0; i < cues_.size(); ++i) {
      const Cue& cue = cues_[i];
      driven_.push_back(driven_by(cue, library, skeleton, travels[i]));
      const auto* clip = std::get_if<ClipAction>(&cue.action);
      const bool travels_too = clip != nullptr ? clip_travels(*library.clips[clip->clip].clip, cue.mask)
                                               : travels[i].outcome == TravelOutcome::made;
      if (travels_too) driven_.back() |= travel_mask();
      const bool only_steps = is_travel(cue.action) && !keeps_ground(cue.action);
      spans.push_back(only_steps ? travels[i].stepping : Interval{cue.start, cue.end});
      highest_ = std::max(highest_, cue.priority);
    }
    extend_postures(spans);
    spans_ = spans;
    index_ = IntervalIndex(spans);
  }

  const BodyMask& driven(std::size_t cue) const { return driven_[cue]; }

  /// The cues of higher priority that between them take all of `part` from `cue`, all the time; else none.
  std::set<std::size_t> hiders_of(std::size_t cue, const BodyMask& part) const {
    std::set<std::size_t> hiders;
    if (cues_[cue].priority == highest_) return hiders;
    for (Time time = cues_[cue].start; time < cues_[cue].end;) {
      BodyMask showing = part;
      Time until = Time::max();
      index_.for_each_at(time, [&](std::size_t other) {
        if (cues_[other].priority <= cues_[cue].priority || (showing & driven_[other]).none()) return;
        showing &= ~driven_[other];
        until = std::min(until, spans_[other].end);
        hiders.insert(other);
      });
      if (showing.any()) return {};
      time = until;
    }
    return hiders;
  }

 private:
  /// A lasting posture covers until the next one, or a reset.
  void extend_postures(std::vector<Interval>& spans) const {
    std::set<Time> changes = {Time::max()};
    for (const Cue& cue : cues_) {
      if (is_lasting(cue.action) || std::holds_alternative<ResetAction>(cue.action))
        changes.insert(cue.start);
    }
    for (std::size_t i = 0; i < cues_.size(); ++i) {
      if (is_lasting(cues_[i].action) && !is_cut(cues_[i]))
        spans[i].end = *changes.upper_bound(cues_[i].start);
    }
  }

  const std::vector<Cue>& cues_;
  std::vector<BodyMask> driven_;
  std::vector<Interval> spans_;
  IntervalIndex index_;
  double highest_ = 0;
};

/// The joints without which a cue does not read, if it is one that can be hidden. A gesture or a point is
/// in its arms, whatever its head and face add.
std::optional<BodyMask> telling_part(const Cue& cue, const BodyMask& driven, const Library& library) {
  if (const GestureAction* gesture = as_gesture(cue.action)) {
    const KeyPose& key = last_key(library.gestures[gesture->gesture]);
    if (is_lasting(cue.action) || (key.face && mask_of(key, gesture->hands).none())) return std::nullopt;
    return key.main_hand ? driven & arms_mask() & ~shoulder_girdle_mask() : driven;
  }
  if (std::holds_alternative<PointAction>(cue.action)) return driven & arms_mask();
  const auto* clip = std::get_if<ClipAction>(&cue.action);
  if (clip == nullptr) return std::nullopt;
  const bool shows_face =
      !library.clips[clip->clip].clip->face.empty() && (cue.mask & mask_from(Joint::skullbase)).any();
  return shows_face ? std::nullopt : std::optional(driven);
}

/// Whether the written mask leaves out all that the cue would move.
bool is_masked_away(const Cue& cue, const Travel& travel, const BodyMask& driven, const Library& library) {
  if (travel.outcome == TravelOutcome::masked) return true;
  if (driven.any()) return false;
  const GestureAction* gesture = as_gesture(cue.action);
  if (gesture == nullptr || !is_lasting(cue.action)) return telling_part(cue, driven, library).has_value();
  return mask_of(last_key(library.gestures[gesture->gesture]), gesture->hands).any();
}

/// The smallest of the usual parts that holds what the cue is read by.
std::string part_needed_by(Cue cue, const Actor& actor, const Travel& travel, const Library& library) {
  if (travel.outcome == TravelOutcome::masked) return "travel";
  cue.mask.set();
  const BodyMask driven = driven_by(cue, library, skeleton_of(actor, library), travel);
  const BodyMask needed = telling_part(cue, driven, library).value_or(driven);
  for (const char* name : {"head", "right_arm", "left_arm", "arms", "upper_body", "lower_body"}) {
    if ((needed & ~*mask_named(name)).none()) return name;
  }
  return "all";
}

void warn_of_empty_mask(const LinkedScript& linked, CueId id, const Travel& travel,
                        Diagnostics& diagnostics) {
  const Program& program = linked.script.program;
  diagnostics
      .report(
          Code::empty_mask, linked.draft(id).span,
          fmt::format("{} is never seen: its track's mask selects nothing that it moves", linked.name(id)))
      .note(linked.draft(id).mask_span, "this is the mask")
      .hint(fmt::format("add {} to the mask, or move the cue to another track",
                        part_needed_by(linked.cue(id), program.actors[id.actor], travel, program.library)));
}

void warn_if_hidden(const LinkedScript& linked, CueId id, const Travel& travel, const Cover& cover,
                    Diagnostics& diagnostics) {
  const auto warn = [&](std::string_view why) -> Diagnostic& {
    return diagnostics.report(Code::hidden_cue, linked.draft(id).span,
                              fmt::format("{} is never seen: {}", linked.name(id), why));
  };
  const Cue& cue = linked.cue(id);
  const bool has_mask = linked.draft(id).mask_span.file != nullptr;
  // What takes no time moves no joint, and is not meant to.
  if (cue.phases[Point::end] == Time() || std::holds_alternative<PresenceAction>(cue.action)) return;
  // A mask of nothing but zeros is warned of once, where it is read.
  if (has_mask && cue.mask.none()) return;
  std::set<std::size_t> hiders;
  if (has_mask && is_masked_away(cue, travel, cover.driven(id.cue), linked.script.program.library)) {
    warn_of_empty_mask(linked, id, travel, diagnostics);
  } else if (travel.outcome == TravelOutcome::outranked) {
    hiders = {travel.rival};
  } else if (const auto part = telling_part(cue, cover.driven(id.cue), linked.script.program.library)) {
    if (part->none()) {
      warn(cue.mask.all() ? "it drives no joint" : "its track's mask leaves out the joints that it needs");
      return;
    }
    hiders = cover.hiders_of(id.cue, *part);
  }
  if (hiders.empty()) return;
  Diagnostic& diagnostic =
      warn(is_travel(cue.action) ? "travel of higher priority is under way when it starts"
                                 : "from start to end, higher priorities take the joints that it needs");
  for (const std::size_t hider : hiders) {
    const CueId other{id.actor, static_cast<std::uint32_t>(hider)};
    if (diagnostic.notes.size() == 3) break;
    diagnostic.note(linked.draft(other).span,
                    fmt::format("{} has priority {:g}", linked.name(other), linked.cue(other).priority));
  }
}

}  // namespace

void warn_of_hidden_cues(const LinkedScript& linked, const Schedule& solved, Diagnostics& diagnostics) {
  const Program& program = linked.script.program;
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    const Cover cover(program.actors[actor], program.library, solved.travels[actor]);
    for (std::uint32_t cue = 0; cue < program.actors[actor].cues.size(); ++cue) {
      const CueId id{actor, cue};
      if (linked.draft(id).broken || linked.draft(id).is_kept || linked.cue(id).end <= linked.cue(id).start)
        continue;
      warn_if_hidden(linked, id, solved.travels[actor][cue], cover, diagnostics);
    }
  }
}

}  // namespace troupe
