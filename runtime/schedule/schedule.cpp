#include "runtime/schedule/schedule.h"

#include <map>

#include "runtime/motion/turning_back.h"
#include "runtime/schedule/collisions.h"
#include "runtime/schedule/floor_checks.h"
#include "runtime/schedule/floor_plan.h"
#include "runtime/schedule/routing.h"

namespace troupe {
namespace {

constexpr int most_passes = 6;
constexpr int most_deferrals = 4;

/// Tried in turn, until nobody is left without a way.
constexpr std::array<DepartureDelay, 3> departure_delays = {std::chrono::milliseconds(1500),
                                                            std::chrono::seconds(5), std::nullopt};

bool stops_someone(const Hindrance& hindrance) {
  return hindrance.kind == Hindrance::Kind::no_way || hindrance.kind == Hindrance::Kind::through_actor;
}

const Constraint& constraint_of(const Script& script, CueId id) {
  return script.constraints[id.actor][id.cue];
}

/// The cues, each after those that it waits for. Following those links from any cue ends at cues already
/// placed, at a fixed time, or in a cycle.
std::vector<CueId> waiting_order(const Script& script, std::vector<Cycle>& cycles) {
  enum class Visit : std::uint8_t { not_yet, on_chain, placed };
  std::vector<std::vector<Visit>> visits;
  visits.reserve(script.constraints.size());
  for (const auto& constraints : script.constraints) visits.emplace_back(constraints.size(), Visit::not_yet);
  const auto awaited = [&](CueId id, Visit visit) -> std::optional<CueId> {
    const Constraint& constraint = constraint_of(script, id);
    const auto is_so = [&](CueId other) { return visits[other.actor][other.cue] == visit; };
    if (constraint.after && is_so(*constraint.after)) return constraint.after;
    const auto other = std::ranges::find_if(constraint.also_after, is_so);
    return other != constraint.also_after.end() ? std::optional(*other) : std::nullopt;
  };
  std::vector<CueId> order;
  std::vector<CueId> chain;
  for (std::uint32_t actor = 0; actor < visits.size(); ++actor) {
    for (std::uint32_t cue = 0; cue < visits[actor].size(); ++cue) {
      if (visits[actor][cue] == Visit::not_yet) chain.push_back({actor, cue});
      while (!chain.empty()) {
        const CueId last = chain.back();
        visits[last.actor][last.cue] = Visit::on_chain;
        if (const std::optional<CueId> next = awaited(last, Visit::not_yet)) {
          chain.push_back(*next);
          continue;
        }
        if (const std::optional<CueId> first = awaited(last, Visit::on_chain))
          cycles.emplace_back(std::ranges::find(chain, *first), chain.end());
        visits[last.actor][last.cue] = Visit::placed;
        order.push_back(last);
        chain.pop_back();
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
      if (const Target* target = target_of(action);
          target != nullptr && (target->actor || portable(*target) != nullptr))
        aimed_.push_back(id);
      if (std::holds_alternative<HandleAction>(action)) handled_.insert(id);
      if (walk != nullptr && walk->goal) routed_.emplace(id, *walk);
      if (touch != nullptr && !touch->leads && after &&
          std::holds_alternative<TouchAction>(plan_.cue(*after).action))
        followers_.emplace(*after, id);
    }
  }

  void run(Schedule& result) {
    aim();
    std::vector<std::ptrdiff_t> stopped;
    for (const DepartureDelay departure_delay : departure_delays) {
      find_ways(departure_delay, result);
      stopped.push_back(std::ranges::count_if(result.hindrances, stops_someone));
      if (stopped.back() == 0 || routed_.size() + followers_.size() + handled_.size() < 2 ||
          plan_.cast().size() < 2)
        break;
    }
    if (const auto best = std::ranges::min_element(stopped); *best < stopped.back())
      find_ways(departure_delays[static_cast<std::size_t>(best - stopped.begin())], result);
    find_absences(plan_, result.hindrances);
    find_faulty_touches(plan_, followers_, result.hindrances);
    if (plan_.program().scenery) {
      find_blocked_walks(plan_, result.hindrances);
      find_taken_seats(plan_, result.hindrances);
      find_cramped_floors(plan_, result.hindrances);
    }
    result.hindrances.insert(result.hindrances.end(), diversions_.begin(), diversions_.end());
    result.travels = plan_.take_travels();
  }

 private:
  /// A path of control points is kept as it is written, unless it turns out to run into someone.
  void find_ways(DepartureDelay departure_delay, Schedule& result) {
    for (bool has_diverted = true; std::exchange(has_diverted, false);) {
      const bool depends = !aimed_.empty() || !routed_.empty() || !followers_.empty() || !handled_.empty();
      for (int pass = 0; depends && pass < most_passes; ++pass) {
        const std::vector<Time> before = times();
        result.hindrances = route(departure_delay);
        if (!aim() && times() == before) break;
      }
      if (!depends) result.hindrances.clear();
      result.unsettled = plan_.settle();
      // One who has found no way stands where the others did not expect it, which is no second mistake.
      std::set<std::string> stranded;
      for (const Hindrance& each : result.hindrances)
        stranded.insert(plan_.program().actors[each.cue.actor].id);
      for (Hindrance& collision : find_collisions(plan_)) {
        const Cue& cue = plan_.cue(collision.cue);
        if (follows_control_points(cue) &&
            routed_.emplace(collision.cue, std::get<WalkAction>(cue.action)).second) {
          collision.kind = Hindrance::Kind::gives_way;
          diversions_.push_back(std::move(collision));
          has_diverted = true;
        } else if (!stranded.contains(collision.what)) {
          result.hindrances.push_back(std::move(collision));
        }
      }
    }
  }

  std::vector<Time> times() const {
    std::vector<Time> all;
    for (const Actor& actor : plan_.program().actors) {
      for (const Cue& cue : actor.cues) all.insert(all.end(), {cue.start, cue.end});
    }
    return all;
  }

  const Prop* portable(const Target& target) const {
    const Prop* prop = target.actor ? nullptr : prop_named(plan_.program().scenery.get(), target.name);
    return prop != nullptr && prop->grip ? prop : nullptr;
  }

  Vector3 middle_of(const Prop& prop, Time time) const {
    return resting_position(prop, plan_.program(), plan_.prop_tracks(), time) +
           Vector3(0, prop.size.y() / 2, 0);
  }

  /// Where the other will next stand still. Nobody turns to one who is only heard.
  Vector3 point_to_turn_to(CueId id, const Presence& other) const {
    const Time start = plan_.cue(id).start;
    const Placement place = plan_.cast()[id.actor].ground.place_at(start);
    constexpr float away = 1e4F;
    Vector2 spot = resting_place(other, start);
    if ((spot - place.position).norm() > away) spot = place.position + turned({0, 1}, place.heading);
    return {spot.x(), other.eyes_at(start).y(), spot.y()};
  }

  /// Puts each target that is an actor, or that can be carried, where it is. Returns whether any moved.
  bool aim() {
    bool moved = false;
    for (const CueId id : aimed_) {
      Cue& cue = plan_.edit(id);
      Target& target = *target_of(cue.action);
      const std::optional<Carrier> carrier = plan_.carrier_of(target, id);
      Vector3 point = carrier        ? carrier->point
                      : target.actor ? plan_.cast()[target.actor->index].eyes_at(cue.start)
                                     : middle_of(*portable(target), cue.start);
      if (is_implied_turn(cue) && target.actor)
        point = point_to_turn_to(id, plan_.cast()[target.actor->index]);
      if (carrier && carrier->actor.index == id.actor) {
        // What one holds is never turned to, and is pointed at with the other hand.
        const Placement place = plan_.cast()[id.actor].ground.place_at(cue.start);
        const Vector2 ahead = place.position + turned({0, 1}, place.heading);
        point = {ahead.x(), point.y(), ahead.y()};
        if (auto* pointing = std::get_if<PointAction>(&cue.action); pointing != nullptr && !pointing->hand)
          pointing->hand = opposite(carrier->hand);
      }
      moved = moved || target.point != point;
      target.point = point;
    }
    return moved;
  }

  void forget_way(CueId id) {
    Action& action = plan_.edit(id).action;
    auto* touch = std::get_if<TouchAction>(&action);
    auto* handle = std::get_if<HandleAction>(&action);
    if (touch != nullptr) touch->stays_seated = true;
    if (handle != nullptr) handle->is_needless = true;
    WalkAction& walk = touch != nullptr    ? touch->approach
                       : handle != nullptr ? handle->approach
                                           : std::get<WalkAction>(action);
    walk.points.clear();
    walk.heading.reset();
    walk.halt.reset();
    walk.sidles = false;
  }

  /// Finds the ways in order of time, so that whoever sets off later gives way.
  std::vector<Hindrance> route(DepartureDelay departure_delay) {
    std::vector<CueId> open;
    open.reserve(routed_.size() + 2 * followers_.size());
    for (const auto& walk : routed_) open.push_back(walk.first);
    for (const auto& [leader, follower] : followers_) open.insert(open.end(), {leader, follower});
    open.insert(open.end(), handled_.begin(), handled_.end());
    for (const CueId id : open) forget_way(id);
    plan_.open(open);
    std::vector<Hindrance> hindrances;
    std::map<CueId, int> deferrals;
    while (std::optional<CueId> next = plan_.next_open()) {
      std::optional<Hindrance> hindrance = route_one(*next, departure_delay);
      // Whoever is in the way may be about to leave. If their way is found first, this walk can wait for
      // them.
      if (hindrance && hindrance->kind == Hindrance::Kind::no_way && routed_.contains(*next) &&
          deferrals[*next]++ < most_deferrals) {
        if (const std::optional<CueId> other = next_of_others(*next))
          hindrance = route_one(*(next = other), departure_delay);
      }
      if (routed_.contains(*next)) plan_.close(*next);
      if (hindrance) hindrances.push_back(*hindrance);
    }
    return hindrances;
  }

  std::optional<Hindrance> route_one(CueId id, DepartureDelay departure_delay) {
    if (handled_.contains(id)) return route_handling(plan_, id, departure_delay);
    return routed_.contains(id)
               ? route_walk(plan_, id, routed_.at(id), departure_delay)
               : route_touch(plan_, leader_of(id), followers_.at(leader_of(id)), departure_delay);
  }

  /// The first open walk of another actor whose start is known.
  std::optional<CueId> next_of_others(CueId id) const {
    std::optional<CueId> first;
    for (const CueId open : plan_.open_cues()) {
      if (open.actor != id.actor && routed_.contains(open) && !plan_.waits_for_open(open) &&
          (!first || plan_.cue(open).start < plan_.cue(*first).start))
        first = open;
    }
    return first;
  }

  CueId leader_of(CueId touch) const {
    return followers_.contains(touch) ? touch : *constraint_of(plan_.script(), touch).after;
  }

  CastPlan plan_;
  std::vector<CueId> aimed_;            ///< At an actor, or at what one carries.
  std::map<CueId, WalkAction> routed_;  ///< The walks whose ways are searched for, as they were written.
  std::vector<Hindrance> diversions_;   ///< Why those of them that have control points are.
  std::map<CueId, CueId> followers_;    ///< For the leader's cue of each touch.
  std::set<CueId> handled_;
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
