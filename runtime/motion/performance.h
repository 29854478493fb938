#pragma once

#include <memory>

#include "runtime/motion/ground_track.h"
#include "runtime/program/program.h"

namespace troupe {

struct PerformanceOptions {
  bool idle = true;       ///< Without idle life, what no cue drives is the neutral pose.
  bool in_place = false;  ///< Leaves position and heading out of the poses.
};

/// A program made ready to play. It never changes, so any thread may ask for any moment.
class Performance {
 public:
  explicit Performance(Program program, const PerformanceOptions& options = {});
  Performance(Performance&&) noexcept;
  ~Performance();

  const Program& program() const { return *program_; }
  const Skeleton& skeleton(std::size_t actor) const;
  const GroundTrack& ground(std::size_t actor) const;

  const Presence& presence(std::size_t actor) const { return cast_[actor]; }

  /// Where the actor is shown: on its ground track, or at the origin when it performs in place.
  Placement place_at(std::size_t actor, Time time) const;

  /// A pure function of the program and the time.
  Pose pose_at(std::size_t actor, Time time) const;

 private:
  struct Performer;

  std::unique_ptr<const Program> program_;
  PerformanceOptions options_;
  std::vector<Presence> cast_;
  std::vector<Performer> performers_;
};

}  // namespace troupe
