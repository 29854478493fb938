#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/motion/ground_track.h"
#include "runtime/program/program.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// The moment at which one who enters or leaves is in the doorway.
struct ThresholdCrossing {
  Id<Actor> actor;
  Time time{};
  bool is_entrance = false;
  const Place* way = nullptr;  ///< Null for the side of the stage.
};

/// Who is there for the camera to show. That is whoever is present, but for the first steps of an entrance
/// and the last of an exit, which are beyond the door. The program must outlive it.
class Attendance {
 public:
  explicit Attendance(const Program& program);

  bool is_in_view(Id<Actor> actor, Time time) const;

  /// At any time of the span.
  bool is_in_view(Id<Actor> actor, const Interval& span) const;

  std::vector<Id<Actor>> in_view_at(Time time) const;

  Vector2 position(Id<Actor> actor, Time time) const { return grounds_[actor.index].place_at(time).position; }

  /// In order of time.
  std::span<const ThresholdCrossing> crossings() const { return crossings_; }

 private:
  std::vector<std::vector<Interval>> stays_;  ///< These two are by actor.
  std::vector<GroundTrack> grounds_;
  std::vector<ThresholdCrossing> crossings_;
};

}  // namespace troupe
