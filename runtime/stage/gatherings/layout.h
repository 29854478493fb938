#pragma once

#include "runtime/stage/gatherings/floor_plan.h"

/// Where people are to stand. Each person is given as an index into the program's actors.
namespace troupe::gatherings {

/// The metres to spare at a point, beyond the room that must be left round furniture, resting actors and
/// pairs who talk. The actors in `own` are ignored.
float spare_room(const FloorPlan& floor, std::size_t actor, const Vector2& point,
                 std::span<const std::size_t> own);

/// From 0 to 1: how far an actor at that point would be in front of another, or behind, as the audience sees
/// them.
float hiding_at(const FloorPlan& floor, std::size_t actor, const Vector2& point);

/// Whether the actor is seated, and cannot turn its head to that point.
bool is_behind_seat(const FloorPlan& floor, std::size_t actor, const Vector2& point);

/// Where a host who is hemmed in by others would do better to receive the mover, if anywhere.
std::optional<Vector2> roomier_spot(const FloorPlan& floor, std::size_t host, std::size_t mover);

struct PairWish {
  std::size_t mover = 0;
  std::size_t host = 0;
  float distance = 0;
  float retreat = 0;    ///< Of that distance, what the host makes by stepping back.
  social::Turns turns;  ///< The mover's, then the host's.
  std::array<float, 2> deviations{};
  bool host_stays = false;  ///< It is not for the gathering to move.
};

struct PairLayout {
  Placement mover;
  Placement host;
  std::optional<Vector2> via;
};

/// The ways for a pair to stand, best first: near to the mover, with little turning, and open to the
/// audience. A host who is seated, or stays, is met from the front.
std::vector<PairLayout> pair_layouts(const FloorPlan& floor, const PairWish& wish);

struct RingWish {
  std::vector<std::size_t> actors;
  std::vector<float> mobility;                              ///< From staying (0) to making all the way (1).
  std::function<float(std::size_t, std::size_t)> distance;  ///< Between two places in `actors`.
  bool is_between_neighbours = false;  ///< Otherwise that distance is wished for between any two.
};

/// Places the actors in a ring, by simulating springs between them. Nothing where the ring would not fit.
std::optional<std::vector<Vector2>> ring_layout(const FloorPlan& floor, const RingWish& wish);

}  // namespace troupe::gatherings
