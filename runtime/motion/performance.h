#pragma once

#include <memory>

#include "runtime/motion/layer.h"
#include "runtime/motion/prop_tracks.h"

namespace troupe {

struct PerformanceOptions {
  bool idle = true;       ///< Without idle life, what no cue drives is the neutral pose.
  bool in_place = false;  ///< Leaves position and heading out of the poses.
};

/// A hinge that opens for a while: a door for one who passes, or a book while it is read.
struct PropSwing {
  Fade fade;
  float angle = 0;  ///< Radians.
};

/// From sitting down on a chair until getting up from it.
struct Sitting {
  Id<Actor> actor;
  Interval span;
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

  /// Each takes one of the program's own props. Only a chair that is pulled out has sittings.
  const PropTrack& track(const Prop& prop) const { return tracks_[index_of(prop, *program_)]; }
  std::span<const PropSwing> swings(const Prop& prop) const { return swings_[index_of(prop, *program_)]; }
  std::span<const Sitting> sittings(const Prop& prop) const { return sittings_[index_of(prop, *program_)]; }

  /// Where the actor is shown: on its ground track, or at the origin when it performs in place.
  Placement place_at(std::size_t actor, Time time) const;

  /// A pure function of the program and the time.
  Pose pose_at(std::size_t actor, Time time) const;

 private:
  struct Performer;

  void note_books_and_chairs(Id<Actor> actor);

  std::unique_ptr<const Program> program_;
  PerformanceOptions options_;
  std::vector<Presence> cast_;
  std::vector<Performer> performers_;
  std::vector<PropTrack> tracks_;  ///< These three are by prop.
  std::vector<std::vector<PropSwing>> swings_;
  std::vector<std::vector<Sitting>> sittings_;
};

}  // namespace troupe
