#pragma once

#include <optional>
#include <span>

#include "runtime/motion/footsteps.h"
#include "runtime/motion/gait.h"

namespace troupe {

/// An actor's placement through a stretch of time, sampled evenly. Before and after, its ends hold.
struct Route {
  static constexpr Time interval = std::chrono::milliseconds(20);

  Time start{};
  std::vector<Placement> samples;

  Time end() const { return start + interval * static_cast<std::int64_t>(samples.size() - 1); }
  Placement at(Time time) const;
};

/// The longest way, in metres, that is stepped sideways or back from its start.
float longest_sidling(const Gait& gait);

/// Plans the route and the steps of one travel cue, a manoeuvre at a time.
class Journey {
 public:
  /// Nearer than this to a point, in metres, an actor already stands on it.
  static constexpr float same_place = 0.01F;
  static constexpr float same_heading = radians(1);

  Journey(const Gait& gait, Time start, const Placement& place);

  /// Brings an actor who is under way to rest. Of `steps`, those not begun are dropped, and one that is
  /// in the air is redirected. Only ever the first manoeuvre. `turning` is in radians a second.
  void stop(const Vector2& velocity, float turning, Footsteps& steps);

  void wait(Time length);

  /// Turns on the spot, by steps, to the left where `angle` is positive.
  void turn(float angle);

  /// Two short steps of each foot, as a sitter makes to move the chair.
  void shuffle(const Vector2& to);

  /// Walks a curve through the points, stopping to turn at sharp corners.
  void walk(std::span<const Vector2> points);

  /// Walks the points and turns to the heading. With a heading, one point near by is reached by stepping
  /// back or aside.
  void go(const WalkAction& way);

  /// Whether `go` would take a step.
  bool must_go(const WalkAction& way) const;

  /// Smooths the route and ends the journey.
  void finish();

  Time now() const { return route_.end(); }
  const Placement& place() const { return route_.samples.back(); }
  const Route& route() const { return route_; }
  const Footsteps& steps() const { return steps_; }

 private:
  void turn_by_steps(float angle, bool close);
  void sidle(const Placement& to);
  void sidle_through(std::span<const Vector2> points, float turn);
  void walk_curve(std::span<const Vector2> points);
  void add_step(Side side, Time lift, Time land, const Placement& to);
  template <class Place>
  void follow(Time until, const Place& place_at);

  Gait gait_;
  Route route_;
  Footsteps steps_;
  PerSide<Placement> feet_;
  PerSide<Time> planted_from_;    ///< Before the start, for a foot that an earlier journey had yet to move.
  std::optional<Side> trailing_;  ///< The foot that must step next, where one was left behind.
};

}  // namespace troupe
