#include "runtime/stage/folding.h"

#include <map>
#include <set>

#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/held_poses.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/travel.h"

namespace troupe {
namespace {

/// Longer than anything goes on fading after its cue.
constexpr Time aftermath = std::chrono::seconds(1);

bool changes_holds(const Cue& cue) { return traits_of(cue.action).changes_held_poses; }

/// Whether a cue bears on later ones, or rests on the ground track that earlier ones left.
bool is_chained(const Cue& cue) {
  return may_travel(cue.action) || changes_holds(cue) || is_lasting(cue.action) ||
         std::holds_alternative<AttitudeAction>(cue.action);
}

/// Folds one actor's cues.
class Folder {
 public:
  Folder(Program& program, Id<Actor> id, Time shown)
      : program_(program),
        id_(id),
        actor_(program.actors[id.index]),
        shown_(shown),
        plan_(plan_travel(actor_, program.library)),
        dropped_(actor_.cues.size()) {}

  void run() {
    std::vector<std::size_t> chained;
    std::map<int, std::vector<std::size_t>> faces;
    for (std::size_t i = 0; i < actor_.cues.size(); ++i) {
      if (is_chained(cue(i))) {
        chained.push_back(i);
      } else if (std::holds_alternative<ExpressionAction>(cue(i).action)) {
        faces[cue(i).track_number].push_back(i);
      } else {
        dropped_[i] = is_old(i);
      }
    }
    for (auto& [track, cues] : faces) fold_faces(std::move(cues));
    fold_chain(std::move(chained));
    std::vector<Cue> left;
    for (std::size_t i = 0; i < actor_.cues.size(); ++i) {
      if (!dropped_[i]) left.push_back(std::move(cue(i)));
    }
    actor_.cues = std::move(left);
  }

 private:
  Cue& cue(std::size_t i) const { return actor_.cues[i]; }

  bool is_old(std::size_t i) const {
    const Travel& travel = plan_.travels[i];
    return std::max(cue(i).end, travel.stepping.end) + aftermath + from_seconds(travel.gait.step_seconds) <=
           shown_;
  }

  void sort_by_start(std::vector<std::size_t>& cues) const {
    std::ranges::stable_sort(cues, {}, [&](std::size_t i) { return cue(i).start; });
  }

  /// Each ends the one before it in its track, and the last may stay.
  void fold_faces(std::vector<std::size_t> track) {
    sort_by_start(track);
    for (std::size_t i = 0; i < track.size() && is_old(track[i]); ++i) {
      const std::vector<EnvelopePoint>& envelope = std::get<ExpressionAction>(cue(track[i]).action).envelope;
      const bool stays = !is_cut(cue(track[i])) && !envelope.empty() && envelope.back().intensity != 0;
      if (stays && (i + 1 == track.size() || cue(track[i + 1]).start + aftermath > shown_)) return;
      dropped_[track[i]] = true;
    }
  }

  Time link_start(std::size_t i) const { return changes_holds(cue(i)) ? cue(i).start : sets_off(cue(i)); }

  /// No cue that starts before this can do without cue `i`.
  Time link_end(std::size_t i) const {
    const Travel& travel = plan_.travels[i];
    const bool whole = changes_holds(cue(i)) || std::holds_alternative<TouchAction>(cue(i).action);
    return std::max(travel.stepping.end + Time(travel.taken_over ? 1 : 0), whole ? cue(i).end : Time());
  }

  const Prop* prop_given_by(std::size_t i) const {
    const auto* touch = std::get_if<TouchAction>(&cue(i).action);
    if (touch == nullptr || touch->kind != TouchKind::give || !touch->leads ||
        time_of(cue(i), Point::stroke) >= cue(i).end)
      return nullptr;
    return prop_named(program_, touch->prop);
  }

  /// Folds the longest run of old cues from the first that nothing later overlaps.
  void fold_chain(std::vector<std::size_t> chain) {
    std::ranges::stable_sort(chain, {}, [&](std::size_t i) { return link_start(i); });
    std::size_t count = 0;
    Time reach{};
    Time rested{};
    std::set<const Prop*> given;
    for (std::size_t i = 0; i < chain.size() && is_old(chain[i]); ++i) {
      // Gifts fold in the order that they were made, whoever made them.
      if (const Prop* prop = prop_given_by(chain[i]);
          prop != nullptr && (prop->holder != id_ || !given.insert(prop).second))
        break;
      reach = std::max(reach, link_end(chain[i]));
      if (i + 1 < chain.size() && link_start(chain[i + 1]) < reach) continue;
      count = i + 1;
      rested = reach;
    }
    chain.resize(count);
    if (chain.empty()) return;
    start_from(plan_.ground, rested, actor_);
    sort_by_start(chain);
    for (const std::size_t i : chain) {
      dropped_[i] = true;
      if (prop_given_by(i) != nullptr) hand_over(std::get<TouchAction>(cue(i).action));
    }
    keep_posture(chain);
    keep_held_clips(chain);
  }

  void hand_over(const TouchAction& gift) {
    Scenery scenery = *program_.scenery;
    std::ranges::find(scenery.props, gift.prop, &Prop::id)->holder = gift.partner;
    program_.scenery = std::make_shared<const Scenery>(std::move(scenery));
  }

  void keep_posture(const std::vector<std::size_t>& folded) {
    const auto last = std::find_if(folded.rbegin(), folded.rend(), [&](std::size_t i) {
      return is_lasting(cue(i).action) || std::holds_alternative<ResetAction>(cue(i).action);
    });
    if (last != folded.rend() && is_lasting(cue(*last).action)) dropped_[*last] = false;
  }

  /// A clip that is held keeps only the joints that nothing has taken from it since, and none of its travel.
  void keep_held_clips(std::vector<std::size_t> folded) {
    std::erase_if(folded, [&](std::size_t i) { return !changes_holds(cue(i)); });
    const auto last_face = std::find_if(folded.rbegin(), folded.rend(),
                                        [&](std::size_t i) { return takes_face(cue(i), program_.library); });
    const std::size_t face = last_face != folded.rend() ? *last_face : actor_.cues.size();
    std::ranges::stable_sort(folded, {}, [&](std::size_t i) { return hold_changes_at(as_planned(i)); });
    std::vector<std::size_t> held;
    for (const std::size_t i : folded) {
      if (cue(i).interruption && hold_changes_at(as_planned(i)) > cue(i).interruption->time) continue;
      auto* clip = std::get_if<ClipAction>(&cue(i).action);
      const bool holds = clip != nullptr && clip->hold;
      if (clip != nullptr) cue(i).mask &= program_.library.clips[clip->clip].clip->body_mask & ~travel_mask();
      for (const std::size_t earlier : held) {
        if (!holds || cue(earlier).end != cue(i).end) cue(earlier).mask &= ~cue(i).mask;
      }
      if (!holds) continue;
      clip->shows_face = i == face;
      held.push_back(i);
    }
    for (const std::size_t i : held) dropped_[i] = cue(i).mask.none() && i != face;
  }

  Cue as_planned(std::size_t i) const {
    Cue planned = cue(i);
    if (planned.interruption) planned.end = planned.interruption->planned_end;
    return planned;
  }

  Program& program_;
  Id<Actor> id_;
  Actor& actor_;
  Time shown_;
  TravelPlan plan_;
  std::vector<bool> dropped_;
};

}  // namespace

void fold_cues(Program& program, Time shown) {
  for (Id<Actor> actor; actor.index < program.actors.size(); ++actor.index)
    Folder(program, actor, shown).run();
}

void start_from(const GroundTrack& ground, Time time, Actor& actor) {
  actor.start = ground.place_at(time);
  const Seating seating = ground.seating_at(time);
  // A seat with a name is as high as it is said to be.
  actor.seated = seating.depth > 0
                     ? std::optional(SitAction{.seat_height = seating.seat_height, .seat = "seat"})
                     : std::nullopt;
}

}  // namespace troupe
