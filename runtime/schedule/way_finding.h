#pragma once

#include "runtime/schedule/hindrance.h"
#include "runtime/schedule/shortest_way.h"
#include "runtime/schedule/traffic.h"

namespace troupe {

/// Somewhere that a walk might end.
struct Spot {
  Vector2 position;
  std::optional<float> heading;
  float cost = 0;    ///< The metres that are worth walking to end somewhere better.
  float leeway = 0;  ///< Radians off the heading that are not worth turning for.
  bool is_tight =
      false;  ///< At furniture or a thing. From near by, one sidles to it and does not turn twice.
};

/// Finds ways for one open cue, from where and when its actor sets off.
class WayFinder {
 public:
  /// A way passes through those of the points `via` that are free, in order.
  WayFinder(const CastPlan& plan, CueId id, DepartureDelay departure_delay,
            std::span<const Vector2> via = {});

  /// Where the actor stands, once it is on its feet.
  const Placement& origin() const { return origin_; }
  std::span<const Obstacle> obstacles() const { return obstacles_; }
  bool has_via() const { return !via_.empty(); }

  /// About when the actor would get there.
  Time arrival_at(const Vector2& point) const;

  /// Whether the actor can stand at a point without being in furniture.
  bool has_room(const Vector2& point) const;

  /// The way to one spot, if it needs no long wait.
  std::optional<WalkAction> prompt_way_to(const Spot& spot) const;

  /// Whether the furniture leaves a way to a point.
  bool can_reach(const Vector2& point) const;

  /// Whether no furniture lies between two points.
  bool is_open_between(const Vector2& from, const Vector2& to) const;

  /// Whether something that cannot be seen over lies between two points.
  bool is_walled_off(const Vector2& from, const Vector2& to) const;

  /// The actor whom the ways tried so far have most often run into.
  std::optional<std::size_t> most_in_the_way() const;

  /// The cue's walk, with the points and the heading that lead to the best of the spots. The curve that is
  /// walked keeps clear of furniture and of everyone else.
  std::optional<WalkAction> way_to(std::vector<Spot> spots) const;

 private:
  struct Way {
    WalkAction walk;
    Route route;
    float cost = 0;
    Spot spot;
    bool brushes = false;  ///< Against someone who walks. It is never taken, but shows that waiting may help.
  };

  /// Where the actor stands to let others pass: where it is, or a step or two away.
  struct Standstill {
    Vector2 position;
    Time from{};
    Time length{};
  };

  /// Each adds to `searches` the number of shortest ways that it tried. No wait is tried that costs over
  /// `most_cost`.
  std::optional<Way> way_to(const Spot& spot, float most_cost, int& searches) const;
  std::optional<Way> way_after(const Standstill& standstill, const Spot& spot, int& searches) const;
  /// In place of a way that is clear, one that also keeps social distances, if that is not much longer.
  WalkAction courteous(Way way) const;
  std::optional<Way> way_by_waiting(const Vector2& position, const Spot& spot, float most_cost,
                                    int& searches) const;

  float cost_of(const Standstill& standstill) const;
  std::vector<Vector2> corners_of(const Crossing& crossing, float margin) const;
  std::optional<Way> walk_along(const Standstill& standstill, const Crossing& crossing,
                                std::span<const Vector2> corners, const Spot& spot) const;
  std::vector<Vector2> lay_bys(const Spot& spot) const;

  const WalkAction& walk_;
  std::span<const Vector2> via_;
  Traffic traffic_;
  Gait gait_;
  Placement origin_;
  Time sets_off_{};
  std::vector<Obstacle> obstacles_;
  std::vector<FloorPatch> furniture_;
  mutable std::vector<int> times_met_;  ///< By actor.
};

/// Why a finder has found no way. It names whoever was in the way, if anyone was.
Hindrance no_way_for(const CastPlan& plan, CueId id, const WayFinder& finder);

/// Adds spots all round a point, each facing it, beginning with the one nearest to `from`.
void add_ring(const Vector2& middle, float radius, const Vector2& from, float cost, std::vector<Spot>& spots);

}  // namespace troupe
