#pragma once

#include "runtime/motion/carrying.h"

namespace troupe {

struct Ball {
  Vector3 centre;
  float radius = 0;
};

/// The room that one actor takes at one moment, in the world.
struct Silhouette {
  Placement place;
  float facing = 0;           ///< The heading of the face.
  Ball head;                  ///< With hair, and with room for the turns that a stand-in does not make.
  std::array<Ball, 3> trunk;  ///< Hips, waist and chest.
  std::array<Ball, 2> shoulders;
  std::array<Ball, 2> hands;
  std::array<bool, 2> gestures{};  ///< Whether each hand is away from where it hangs.
  std::array<Ball, 2> feet;
};

/// The cast without idle life or automatic gaze. Cameras are set for these, so that scenes which differ only
/// in gaze or liveliness are filmed alike.
class StandIns {
 public:
  StandIns(const Program& program, bool in_place);

  const Program& program() const { return performance_.program(); }

  Silhouette at(Id<Actor> actor, Time time) const;
  JointFrame at(const Prop& prop, Time time) const { return prop_pose(performance_, prop, time).frame; }

  /// Where the actors' hips are on average, over the moments around `time`, so that a camera glides after
  /// them.
  Vector3 followed(std::span<const Id<Actor>> actors, Time time) const;

 private:
  Performance performance_;
};

}  // namespace troupe
