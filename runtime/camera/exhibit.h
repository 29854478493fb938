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

  /// From (-1, -1, -1) to (1, 1, 1) within it.
  Vector3 point(const Vector3& shares) const;
};

/// A shot that is not free keeps the prop or the place that its `on` names in `look`.
inline bool has_exhibit(const Shot& shot) {
  return shot.kind < ShotKind::free && shot.look && !shot.look->actor;
}

std::optional<Exhibit> exhibit_of(const Shot& shot, const StandIns& stand_ins, Time time);

/// Adds it to a picture, with as much of its surroundings as that kind of shot shows.
void hold_exhibit(const Exhibit& exhibit, ShotKind kind, bool is_alone, Composition& wanted);

/// How much of it actors and obstacles hide from `eye`, from 0 to 1.
float hidden_share(const Exhibit& exhibit, std::span<const Silhouette> cast, const Program& program,
                   const Vector3& eye);

}  // namespace troupe
