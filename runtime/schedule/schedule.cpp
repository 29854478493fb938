#include "runtime/schedule/schedule.h"

#include <map>

#include "runtime/schedule/floor_checks.h"
#include "runtime/schedule/routing.h"

namespace troupe {
namespace {

constexpr int most_passes = 6;

const Constraint& constraint_of(const Script& script, CueId id) {
  return script.constraints[id.actor][id.cue];
}

/// The cues, each after the one that it waits for. A cue waits for at most one, so following those links
/// from any cue ends at a cue already placed, at a fixed time, or in a cycle.
std::vector<CueId> waiting_order(const Script& script, std::vector<Cycle>& cycles) {
  enum class Visit : std::uint8_t { not_yet, on_chain, placed };
  std::vector<std::vector<Visit>> visits;
  visits.reserve(script.constraints.size());
  for (const auto& constraints : script.constraints) visits.emplace_back(constraints.size(), Visit::not_yet);
  std::vector<CueId> order;
  std::vector<CueId> chain;
  for (std::uint32_t actor = 0; actor < visits.size(); ++actor) {
    for (std::uint32_t cue = 0; cue < visits[actor].size(); ++cue) {
      std::optional<CueId> next = CueId{actor, cue};
      for (; next && visits[next->actor][next->cue] == Visit::not_yet;
           next = constraint_of(script, *next).after) {
        visits[next->actor][next->cue] = Visit::on_chain;
        chain.push_back(*next);
      }
      if (next && visits[next->actor][next->cue] == Visit::on_chain)
        cycles.emplace_back(std::ranges::find(chain, *next), chain.end());
      for (; !chain.empty(); chain.pop_back()) {
        visits[chain.back().actor][chain.back().cue] = Visit::placed;
        order.push_back(chain.back());
      }
    }
  }
  return order;
}

/// The target whose point decides where an actor turns, or which hand it uses.
Target* target_of(Action& action) {
  return std::visit(
      [](auto& any) -> Target* {
        if constexpr (requires { any.target; }) return &any.target;
        if constexpr (std::same_as<decltype(any), AttitudeAction&>) return &any.partner;
        return nullptr;
      },
      action);
}

/// Settles what depends on other actors, and stores it in the cues.
class Coordinator {
 public:
  Coordinator(Script& script, const std::vector<CueId>& order) : plan_(script, order) {
    for (const CueId id : order) {
      if (constraint_of(script, id).is_kept) continue;
      Action& action = script.program.actors[id.actor].cues[id.cue].action;
      const auto* walk = std::get_if<WalkAction>(&action);
      const auto* touch = std::get_if<TouchAction>(&action);
      const std::optional<CueId> after = constraint_of(script, id).after;
      if (const Target* target = target_of(action); target != nullptr && target->actor) aimed_.push_back(id);
      if (walk != nullptr && walk->goal) headings_.emplace(id, walk->heading);
      if (touch != nullptr && !touch->leads && after &&
          std::holds_alternative<TouchAction>(plan_.cue(*after).action))
        followers_.emplace(*after, id);
    }
  }

  void run(Schedule& result) {
    aim();
    const bool depends = !aimed_.empty() || !headings_.empty() || !followers_.empty();
    for (int pass = 0; depends && pass < most_passes; ++pass) {
      const std::vector<Time> before = times();
      result.hindrances = route();
      if (!aim() && times() == before) break;
    }
    result.unsettled = plan_.settle();
    find_faulty_touches(plan_, followers_, result.hindrances);
    if (plan_.program().scenery || plan_.cast().size() > 1) find_blocked_walks(plan_, result.hindrances);
    if (plan_.program().scenery) find_taken_seats(plan_, result.hindrances);
    result.travels = plan_.take_travels();
  }

 private:
  std::vector<Time> times() const {
    std::vector<Time> all;
    for (const Actor& actor : plan_.program().actors) {
      for (const Cue& cue : actor.cues) all.insert(all.end(), {cue.start, cue.end});
    }
    return all;
  }

  /// Puts each target that is an actor where that actor is. Returns whether any moved.
  bool aim() {
    bool moved = false;
    for (const CueId id : aimed_) {
      Cue& cue = plan_.edit(id);
      Target& target = *target_of(cue.action);
      const Vector3 eyes = plan_.cast()[target.actor->index].eyes_at(cue.start);
      moved = moved || target.point != eyes;
      target.point = eyes;
    }
    return moved;
  }

  void forget_way(CueId id) {
    Action& action = plan_.edit(id).action;
    auto* touch = std::get_if<TouchAction>(&action);
    WalkAction& walk = touch != nullptr ? touch->approach : std::get<WalkAction>(action);
    walk.points.clear();
    walk.heading.reset();
    walk.halt.reset();
  }

  /// Finds the ways in order of time, so that whoever sets off later gives way.
  std::vector<Hindrance> route() {
    std::vector<CueId> open;
    open.reserve(headings_.size() + 2 * followers_.size());
    for (const auto& walk : headings_) open.push_back(walk.first);
    for (const auto& [leader, follower] : followers_) open.insert(open.end(), {leader, follower});
    for (const CueId id : open) forget_way(id);
    plan_.open(open);
    std::vector<Hindrance> hindrances;
    while (const std::optional<CueId> next = plan_.next_open()) {
      const CueId id = *next;
      const std::optional<Hindrance> hindrance =
          headings_.contains(id) ? route_walk(plan_, id, headings_.at(id))
                                 : route_touch(plan_, leader_of(id), followers_.at(leader_of(id)));
      if (hindrance) hindrances.push_back(*hindrance);
    }
    return hindrances;
  }

  CueId leader_of(CueId touch) const {
    return followers_.contains(touch) ? touch : *constraint_of(plan_.script(), touch).after;
  }

  CastPlan plan_;
  std::vector<CueId> aimed_;                        ///< At an actor.
  std::map<CueId, std::optional<float>> headings_;  ///< As the author gave them, for each walk with a goal.
  std::map<CueId, CueId> followers_;                ///< For the leader's cue of each touch.
};

}  // namespace

Schedule schedule(Script& script) {
  Program& program = script.program;
  Schedule result;
  result.order = waiting_order(script, result.cycles);
  if (!result.cycles.empty()) return result;
  Coordinator(script, result.order).run(result);
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) program.duration = std::max(program.duration, cue.end);
  }
  return result;
}

}  // namespace troupe
