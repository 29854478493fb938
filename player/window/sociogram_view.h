#pragma once

#include "player/preview/orbit.h"
#include "player/simulation/group_snapshot.h"
#include "player/window/display.h"
#include "player/window/widgets.h"
#include "runtime/social/groups/sociogram.h"

namespace troupe::window {

/// A group in space: those who like each other lie near, and each act is a striped line that runs to its
/// receiver.
class SociogramView {
 public:
  explicit SociogramView(const Display& display);

  /// A click on a member chooses it.
  void draw(const GroupSnapshot& group, const Area& area, float seconds, Id<social::Member>& chosen);

  bool is_enriched = true;  ///< Size shows power and prestige, and leaders are dodecahedra.
  bool turns = true;

 private:
  void settle(const GroupSnapshot& group, float seconds);
  void steer(const Area& area, float seconds);

  Texture ball_;
  social::SpatialSociogram springs_{0};
  float unsettled_seconds_ = 0;
  std::vector<Vector3> places_;  ///< They glide after the springs'.
  std::vector<float> presence_;  ///< From 0 to 1, as a member comes or goes.
  float reach_ = 1;              ///< Of the farthest member.
  preview::Orbit orbit_{.target = {0, -0.2F, 0}, .distance = 4.8F, .pitch = 0.3F};
  bool has_dragged_ = false;
};

}  // namespace troupe::window
