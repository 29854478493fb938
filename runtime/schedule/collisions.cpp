#include "runtime/schedule/collisions.h"

#include <map>

#include "runtime/base/map_to_vector.h"
#include "runtime/motion/clip_motion.h"
#include "runtime/motion/obstruction.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct CollisionChecks {
  Time interval = std::chrono::milliseconds(60);
  float closest = least_apart + 0.04F;  ///< With room for two bodies to sway.
  float drift = 0.02F;                  ///< How much nearer two may come who begin too close.
  float fastest = 12;                   ///< Metres a second at which two are taken to close a gap.
};

constexpr CollisionChecks collision_checks;

struct Movement {
  CueId cue;
  Interval span;
};

class CollisionSearch {
 public:
  explicit CollisionSearch(const CastPlan& plan) : plan_(plan), new_travel_(plan.cast().size()) {
    for (std::uint32_t actor = 0; actor < plan.cast().size(); ++actor) {
      for (CueId id{actor, 0}; id.cue < plan.program().actors[actor].cues.size(); ++id.cue) note(id);
      std::ranges::stable_sort(new_travel_[actor], {}, [](const Movement& each) { return each.span.start; });
    }
  }

  std::vector<Hindrance> run() {
    for (const Movement& movement : movements_) {
      for (std::uint32_t other = 0; other < plan_.cast().size(); ++other) {
        if (other == movement.cue.actor || (plan_.is_kept(movement.cue) && new_travel_[other].empty()))
          continue;
        if (const std::optional<Time> time = first_contact(movement, other))
          blame(movement.cue, other, *time);
      }
    }
    return map_to_vector(blamed_, [](const auto& entry) { return entry.second; });
  }

 private:
  void note(CueId id) {
    const Cue& cue = plan_.cue(id);
    const auto* clip = std::get_if<ClipAction>(&cue.action);
    if (clip != nullptr && clip_travels(*plan_.program().library.clips[clip->clip].clip, cue.mask))
      movements_.push_back({id, {cue.start, cue.end}});
    if (const Interval& stepping = plan_.travel(id).stepping;
        is_travel(cue.action) && stepping.start < stepping.end) {
      movements_.push_back({id, stepping});
      if (!plan_.is_kept(id)) new_travel_[id.actor].push_back(movements_.back());
    }
  }

  std::optional<Time> first_contact(const Movement& movement, std::uint32_t actor) const {
    const Presence& own = plan_.cast()[movement.cue.actor];
    const Presence& other = plan_.cast()[actor];
    const auto apart = [&](Time time) { return (hips_at(own, time) - hips_at(other, time)).norm(); };
    const float least =
        std::min(collision_checks.closest, apart(movement.span.start) - collision_checks.drift);
    for (Time time = movement.span.start;;) {
      const float gap = apart(time) - least;
      if (gap < 0 && other.ground.is_present_at(time)) return time;
      if (time == movement.span.end) return std::nullopt;
      time =
          std::min({time + std::max(collision_checks.interval, from_seconds(gap / collision_checks.fastest)),
                    other.ground.next_presence_change(time), movement.span.end});
    }
  }

  /// Control points give way before a way that has been searched for, and then whoever set off later.
  std::tuple<bool, Time, std::uint32_t> readiness_to_yield(CueId id) const {
    return {follows_control_points(plan_.cue(id)), plan_.travel(id).stepping.start, id.actor};
  }

  void blame(CueId mover, std::uint32_t other, Time time) {
    const std::vector<Movement>& others = new_travel_[other];
    const auto next =
        std::ranges::upper_bound(others, time, {}, [](const Movement& each) { return each.span.start; });
    const Movement* latest = next != others.begin() ? &next[-1] : nullptr;
    const bool is_clip = !is_travel(plan_.cue(mover).action);
    const bool other_yields =
        latest != nullptr &&
        (plan_.is_kept(mover) || (time <= latest->span.end &&
                                  (is_clip || readiness_to_yield(latest->cue) > readiness_to_yield(mover))));
    if (!other_yields && plan_.is_kept(mover)) return;
    const Hindrance hindrance{
        is_clip && !other_yields ? Hindrance::Kind::clip_through_actor : Hindrance::Kind::through_actor,
        other_yields ? latest->cue : mover, plan_.program().actors[other_yields ? mover.actor : other].id,
        time};
    Hindrance& first = blamed_.try_emplace(hindrance.cue, hindrance).first->second;
    if (time < first.time) first = hindrance;
  }

  const CastPlan& plan_;
  std::vector<Movement> movements_;
  std::vector<std::vector<Movement>> new_travel_;  ///< By actor, in order: all but clips and what is kept.
  std::map<CueId, Hindrance> blamed_;
};

}  // namespace

std::vector<Hindrance> find_collisions(const CastPlan& plan) { return CollisionSearch(plan).run(); }

bool follows_control_points(const Cue& cue) {
  const auto* walk = std::get_if<WalkAction>(&cue.action);
  return walk != nullptr && !walk->goal && !walk->points.empty();
}

}  // namespace troupe
