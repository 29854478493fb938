#include "runtime/motion/stowing.h"

#include "runtime/motion/handling.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Stowing {
  float least_depth = 0.06F;  ///< Of a container that can be lifted.
  float give = 1.15F;  ///< By how much a thing may be the larger, since bags stretch and bins need not close.
  float below_handle = 0.72F;  ///< The height of a bag's mouth, as a share of its own.
  float dipped = 0.3F;         ///< The share of a thing that is inside as it is let go.
  std::array<float, 3> across_shelf = {0, -0.27F, 0.27F};  ///< Shares of the width and the depth.
  float forward_on_shelf = 0.24F;
  float longest_in_pocket = 0.18F;
  float thickest_in_pocket = 0.06F;
  float beside_hip = 0.02F;
  float ahead_of_hip = 0.05F;
};

constexpr Stowing stowing;

Vector3 sorted_measures(Vector3 size) {
  std::sort(size.begin(), size.end());
  return size;
}

}  // namespace

bool is_container(const Prop& prop) {
  return prop.tray_height && (!prop.grip || prop.size.y() - *prop.tray_height > stowing.least_depth);
}

bool has_shelf(const Prop& prop) { return prop.tray_height && !prop.grip && has_leaf(prop); }

bool fits_in(const Prop& thing, const Prop& container) {
  return thing.grip &&
         (sorted_measures(thing.size).array() <= stowing.give * sorted_measures(container.size).array())
             .all();
}

bool fits_in_pocket(const Prop& thing) {
  const bool is_food =
      thing.purpose == Purpose::drink || thing.purpose == Purpose::eat || thing.purpose == Purpose::dine;
  return thing.grip && !thing.tray_height && !is_food && thing.size.maxCoeff() <= stowing.longest_in_pocket &&
         thing.size.minCoeff() <= stowing.thickest_in_pocket;
}

float handover_height(const Prop& thing, const Prop& carrier) {
  const float floor = carrier.tray_height.value_or(0);
  if (!is_container(carrier) || has_shelf(carrier)) return floor;
  const bool hangs = carrier.grip && carrier.grip->style == GripStyle::handle;
  return std::max(carrier.size.y() * (hangs ? stowing.below_handle : 1) - stowing.dipped * thing.size.y(),
                  floor);
}

std::vector<Vector3> spots_with(const Prop& thing, const Prop& carrier, const PropState& state,
                                std::span<const PropState> riders) {
  if (!state.rides_on.empty() || (!is_container(carrier) && !riders.empty())) return {};
  const Vector3 middle = state.position + Vector3(0, handover_height(thing, carrier), 0);
  if (!has_shelf(carrier)) return {middle};
  std::vector<Vector3> spots;
  for (const float across : stowing.across_shelf) {
    const Vector3 spot = middle + turn_about(Vector3::UnitY(), state.heading) *
                                      Vector3(across, 0, stowing.forward_on_shelf).cwiseProduct(carrier.size);
    if (std::ranges::none_of(riders, [&](const PropState& rider) {
          return (rider.position - spot).norm() < Journey::same_place;
        }))
      spots.push_back(spot);
  }
  return spots;
}

std::string pocket_of(const Actor& actor) { return "the pocket of " + actor.id; }

std::optional<Id<Actor>> pocket_owner(const PropState& state, const Program& program) {
  for (Id<Actor> actor; !state.rides_on.empty() && actor.index < program.actors.size(); ++actor.index) {
    if (state.rides_on == pocket_of(program.actors[actor.index])) return actor;
  }
  return std::nullopt;
}

Vector3 pocket_at(const Skeleton& skeleton, const Seating& seating, const Placement& place, Side side) {
  const Vector2 spot =
      place.position +
      turned({outward(side) * (skeleton.outline.trunk[TrunkLevel::hips].half_width + stowing.beside_hip),
              stowing.ahead_of_hip - seating.depth * seat_distance(skeleton)},
             place.heading);
  // The seated reach in from above, clear of the seat.
  return {spot.x(),
          skeleton.centre[Joint::l_hip].y() - seated_drop(skeleton, seating) +
              seating.depth * stowing.ahead_of_hip,
          spot.y()};
}

}  // namespace troupe
