#pragma once

#include "runtime/camera/composition.h"
#include "runtime/program/shots.h"

namespace troupe {

/// The prop or the place that a shot is on, at one moment.
struct Exhibit {
  std::string_view name;
  Vector3 centre;
  Vector3 half_size;
  float heading = 0;     ///< Of its front.
  bool is_flat = false;  ///< A screen, which can be read only from the front.
  bool is_portable = false;
  std::optional<Vector3> read_from;  ///< The way to one who sees its words upright, if it has any.

  /// From (-1, -1, -1) to (1, 1, 1) within it.
  Vector3 point(const Vector3& shares) const;
};

/// Whether a shot is on a prop or a place. Unless the shot is free, `Shot::look` holds that target.
inline bool has_exhibit(const Shot& shot) {
  return shot.kind < ShotKind::free && shot.look && !shot.look->actor;
}

Exhibit exhibit_of(const Prop& prop, const StandIns& stand_ins, Time time);
std::optional<Exhibit> exhibit_of(const Shot& shot, const StandIns& stand_ins, Time time);

/// Adds the exhibit to `wanted`, less `drift`, with as much of its surroundings as that kind of shot shows.
void hold_exhibit(Exhibit exhibit, const Vector3& drift, ShotKind kind, bool is_alone, Composition& wanted);

/// How much of the exhibit is hidden from `eye` by actors and obstacles, from 0 to 1.
float hidden_share(const Exhibit& exhibit, std::span<const Silhouette> cast,
                   std::span<const Obstacle* const> obstacles, const Vector3& eye);

}  // namespace troupe
