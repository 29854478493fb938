#pragma once

#include <memory>

#include "runtime/base/interval_index.h"
#include "runtime/motion/ground_track.h"
#include "runtime/program/cue.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// A weight that rises from `start` to `full`, stays at 1 until `release`, and falls until `end`.
struct Fade {
  static constexpr Time longest = std::chrono::milliseconds(250);
  static constexpr Time never = Time::max() / 2;

  Time start{};
  Time full{};
  Time release = never;
  Time end = never;
  Interval interrupted{never, never};  ///< Whatever weight there is falls to nothing through this.

  /// Fades in and out inside a span, over `length` or a third of the span. The performance's first
  /// moment has nothing before it to fade from.
  static Fade within(Time start, Time end, Time length = longest) {
    const Time fade = std::min(length, (end - start) / 3);
    return {start, start == Time() ? start : start + fade, end - fade, end};
  }

  float weight_at(Time time) const {
    return ease(progress(time, start, full)) * (1 - ease(progress(time, release, end))) *
           (1 - ease(progress(time, interrupted.start, interrupted.end)));
  }

  Interval span() const { return {start, std::min(end, interrupted.end)}; }
};

enum class Level : std::uint8_t { idle, seated, held, cue };

/// Among cues of one priority, a later tier wins over an earlier one.
enum class Tier : std::uint8_t { gait, posture, attention, action };

/// The higher rank wins; equal ranks average.
struct Rank {
  Level level = Level::cue;
  double priority = 0;
  Tier tier = Tier::action;

  auto operator<=>(const Rank&) const = default;
};

/// What a motion may read. Poses are in the actor's own frame, without its travel.
struct Moment {
  Time time;
  const Skeleton& skeleton;
  const GroundTrack& ground;
  Placement place;
  float splay;              ///< How far the feet turn out, in radians.
  float hips_height;        ///< The root's vertical offset once the trunk is mixed, before feet lower it.
  const BodyPose& beneath;  ///< The earlier passes in full, and the lower ranks of this one.
  const BodyPose& rest;     ///< The same without any cue.
  std::span<const Presence> cast;
  std::span<const Tabletop> tabletops;

  /// Where a target is now, in the actor's own frame.
  Vector3 sight_of(const Target& target) const;
};

/// Sets at least the parameters of the mask, in a pose that starts as a copy of `Moment::beneath`.
using Motion = std::function<void(const Moment&, const BodyMask&, BodyPose&)>;

/// The body is mixed in this order, so that limbs can aim from a trunk that is already in place.
enum class Pass : std::uint8_t { trunk, legs, head, arms };

struct Layer {
  Pass pass = Pass::trunk;
  Rank rank;
  Fade fade;
  BodyMask mask;
  std::shared_ptr<const Motion> motion;
};

/// Adds to the face, and takes the parameters of `rules` from expressions.
struct FaceLayer {
  Fade fade;
  std::function<FacePose(Time)> face_at;
  FaceMask rules;
  FaceMask stills;  ///< Taken from idle life.
};

/// A wish to look at something. The eyes go first, then the head, then the trunk.
struct Look {
  Target target;
  double priority = 1;
  BodyMask mask;
  Fade eyes;
  Fade head;
  Fade trunk;
  float head_share = 1;
  float trunk_share = 1;
  Vector2 offset = Vector2::Zero();
  bool is_in_own_frame = false;  ///< The target's point goes with the actor, as a page that is read does.
};

/// An actor's cues in the form that is played.
struct Layers {
  std::vector<Layer> body;
  std::vector<FaceLayer> face;
  std::vector<Look> looks;
  std::vector<std::unique_ptr<const Cue>>
      as_planned;  ///< The interrupted cues, for their layers to refer to.

  /// Adds a layer to each pass that the mask reaches into.
  void add(const Rank& rank, const Fade& fade, const BodyMask& mask, Motion motion);
  void add(const Rank& rank, const Fade& fade, const BodyMask& mask,
           const std::shared_ptr<const Motion>& motion);
};

/// The motion of no cue at all.
void rest_motion(const Moment& moment, const BodyMask& mask, BodyPose& pose);

}  // namespace troupe
