#include "runtime/stage/folding.h"

#include <map>

#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/held_poses.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/mood.h"
#include "runtime/motion/travel.h"
#include "runtime/motion/using.h"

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
        tracks_(prop_tracks(program)),
        dropped_(actor_.cues.size()) {
    // How a speaker stands through a speech follows from what it did and felt as that began.
    for (const Cue& each : actor_.cues) {
      if (std::holds_alternative<SpeechAction>(each.action) && each.end + 2 * aftermath > shown)
        shown_ = std::min(shown_, each.start);
    }
  }

  void run() {
    std::vector<std::size_t> chained;
    std::vector<std::size_t> moods;
    std::map<int, std::vector<std::size_t>> faces;
    for (std::size_t i = 0; i < actor_.cues.size(); ++i) {
      if (is_chained(cue(i))) {
        chained.push_back(i);
      } else if (std::holds_alternative<ExpressionAction>(cue(i).action)) {
        faces[cue(i).track_number].push_back(i);
      } else if (std::holds_alternative<MoodAction>(cue(i).action)) {
        moods.push_back(i);
      } else {
        dropped_[i] = is_old(i) && !is_still_on_phone(i);
      }
    }
    for (auto& [track, cues] : faces) fold_faces(std::move(cues));
    fold_moods(std::move(moods));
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

  /// Each lasts until the next has eased in.
  void fold_moods(std::vector<std::size_t> moods) {
    static_assert(mood_feel.easing <= aftermath);
    sort_by_start(moods);
    for (std::size_t i = 1; i < moods.size() && is_old(moods[i]); ++i) dropped_[moods[i - 1]] = true;
  }

  Time link_start(std::size_t i) const { return changes_holds(cue(i)) ? cue(i).start : sets_off(cue(i)); }

  /// No cue that starts before this can do without cue `i`.
  Time link_end(std::size_t i) const {
    const Travel& travel = plan_.travels[i];
    // An exit waits for the last step of the walk before it, and so may show only after its cue has ended.
    const bool is_presence = std::holds_alternative<PresenceAction>(cue(i).action);
    if (is_presence && travel.outcome == TravelOutcome::made)
      return std::max(cue(i).end, plan_.ground.next_presence_change(cue(i).start - Time(1)));
    const bool whole = is_presence || changes_holds(cue(i)) || keeps_ground(cue(i).action);
    return std::max(travel.stepping.end + Time(travel.taken_over ? 1 : 0), whole ? cue(i).end : Time());
  }

  bool is_still_on_phone(std::size_t i) const {
    const auto* call = std::get_if<UseAction>(&cue(i).action);
    const Prop* phone =
        call != nullptr && is_lasting_call(*call) ? prop_named(program_.scenery.get(), call->prop) : nullptr;
    if (phone == nullptr) return false;
    const PropTrack& track = tracks_[index_of(*phone, program_)];
    const auto has_lapsed = [&](Time time) { return time > cue(i).start && time + aftermath <= shown_; };
    const auto is_later_use = [&](const Cue& other) {
      const auto* use = std::get_if<UseAction>(&other.action);
      return use != nullptr && use->prop == call->prop && has_lapsed(other.start);
    };
    return change_at(track, cue(i).start).state.holder == id_ &&
           std::ranges::none_of(track, has_lapsed, &PropChange::time) &&
           std::ranges::none_of(actor_.cues, is_later_use);
  }

  /// The prop that a cue changes, and the change's place in its track.
  std::optional<std::pair<std::size_t, std::size_t>> change_by(std::size_t i) const {
    for (std::size_t prop = 0; prop < tracks_.size(); ++prop) {
      const auto change = std::ranges::find(tracks_[prop], CueId{id_.index, static_cast<std::uint32_t>(i)},
                                            &PropChange::cause);
      if (change != tracks_[prop].end())
        return std::pair(prop, static_cast<std::size_t>(change - tracks_[prop].begin()));
    }
    return std::nullopt;
  }

  /// A thing is used, or given, by whoever held it then, which must stay known for as long as that cue is
  /// kept.
  bool is_awaited(std::size_t prop, Time changed) const {
    return std::ranges::any_of(program_.actors, [&](const Actor& actor) {
      return std::ranges::any_of(actor.cues, [&](const Cue& other) {
        const auto* use = std::get_if<UseAction>(&other.action);
        return use != nullptr && use->prop == program_.scenery->props[prop].id && other.start < changed;
      });
    });
  }

  /// Folds the longest run of old cues from the first that nothing later overlaps.
  void fold_chain(std::vector<std::size_t> chain) {
    std::ranges::stable_sort(chain, {}, [&](std::size_t i) { return link_start(i); });
    std::size_t count = 0;
    Time reach{};
    Time rested{};
    std::map<std::size_t, std::size_t> changes;
    for (std::size_t i = 0; i < chain.size() && is_old(chain[i]); ++i) {
      // A prop's changes fold in the order that they were made, whoever made them.
      if (const auto change = change_by(chain[i]); change && (change->second != ++changes[change->first] ||
                                                              is_awaited(change->first, cue(chain[i]).start)))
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
    for (const std::size_t i : chain) dropped_[i] = true;
    keep_props(chain, rested);
    keep_posture(chain);
    keep_held_clips(chain);
  }

  /// Props start as the folded cues left them.
  void keep_props(const std::vector<std::size_t>& folded, Time rested) {
    if (!program_.scenery) return;
    std::optional<Scenery> scenery;
    const auto state_of = [&](std::size_t prop) -> PropState& {
      if (!scenery) scenery = *program_.scenery;
      return scenery->props[prop];
    };
    for (const std::size_t i : folded) {
      if (const auto change = change_by(i))
        state_of(change->first) = tracks_[change->first][change->second].state;
    }
    for (const SeatChange& change : plan_.ground.seat_changes) {
      const Prop* chair =
          change.start <= rested ? prop_named(program_.scenery.get(), change.sit.seat) : nullptr;
      if (chair != nullptr && chair->pull > 0 && !chair->is_open)
        state_of(index_of(*chair, program_)).is_open = true;
    }
    if (scenery) program_.scenery = std::make_shared<const Scenery>(std::move(*scenery));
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
  std::vector<PropTrack> tracks_;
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
  actor.is_present = ground.is_present_at(time);
  actor.seated.reset();
  if (seating.depth == 0) return;
  SitAction& sit = actor.seated.emplace(ground.seat_change_at(time)->sit);
  sit.seat_height = seating.seat_height;
  sit.tuck = std::max(sit.tuck - seating.tuck_left, 0.0F);
  if (sit.stance == Stance::lie && seating.recline == 0 && !sit.seat.empty()) sit.stance = Stance::sit;
}

}  // namespace troupe
