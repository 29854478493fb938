#pragma once

#include "runtime/camera/attendance.h"
#include "runtime/motion/affect.h"
#include "runtime/motion/carrying.h"

namespace troupe {

struct Ball {
  Vector3 centre;
  float radius = 0;
};

/// The room that one actor takes at one moment, in the world.
struct Silhouette {
  Placement place;
  Vector3 facing = Vector3::UnitZ();  ///< A unit vector, out of the face.
  float recline = 0;                  ///< From upright (0) to lying (1).
  bool is_seen = true;                ///< One who is not hides nothing.
  Ball head;                  ///< With hair, and with room for the turns that a stand-in does not make.
  std::array<Ball, 3> trunk;  ///< Hips, waist and chest.
  std::array<Ball, 2> shoulders;
  std::array<Ball, 2> hands;
  std::array<bool, 2> gestures{};  ///< Whether each hand is away from where it hangs.
  std::array<Ball, 2> feet;
};

/// `frames` are those of the actor's pose at that time.
Silhouette silhouette_of(const Performance& performance, Id<Actor> actor, const JointFrames& frames,
                         Time time);

/// The cast without idle life or automatic gaze, and not yet turned to any lens. Cameras are set for these,
/// so that scenes which differ only in gaze or liveliness are filmed alike. They do bend with what they feel.
class StandIns {
 public:
  StandIns(const Program& program, bool in_place);

  const Program& program() const { return performance_.program(); }
  const Attendance& attendance() const { return attendance_; }

  /// All of the set that can hide a face then: its obstacles, whatever else stands or hangs in the room, and
  /// the doors that are open.
  std::vector<Obstacle> blockers(Time time) const;

  Silhouette at(Id<Actor> actor, Time time) const;
  Vector3 eyes_of(Id<Actor> actor, Time time) const {
    return performance_.presence(actor.index).eyes_at(time);
  }
  JointFrame at(const Prop& prop, Time time) const { return prop_pose(performance_, prop, time).frame; }

  /// Where the actors' hips are on average, over the moments around `time`, so that a camera glides after
  /// them.
  Vector3 followed(std::span<const Id<Actor>> actors, Time time) const;

  /// Likewise for the middle of a prop's base.
  Vector3 followed(const Prop& prop, Time time) const;

 private:
  Performance performance_;
  Attendance attendance_;
  std::vector<AffectTrack> affects_;
  std::vector<Obstacle> blockers_;
};

}  // namespace troupe
