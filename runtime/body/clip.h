#pragma once

#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/pose.h"

namespace troupe {

/// Recorded motion of a body, a face or both. Every frame is a whole pose.
struct Clip {
  FrameRate rate;
  std::vector<Time> times;  ///< Of each frame, rising from zero. Across a gap the earlier frame holds.
  Time length{};            ///< The last frame lasts as long as any other.
  BodyMask body_mask;       ///< What the clip drives.
  FaceMask face_mask;
  std::vector<BodyPose> body;  ///< One for each time, or none.
  std::vector<FacePose> face;
  std::optional<float> leg_length;  ///< Where known, the root's translation is scaled to the actor's legs.
};

/// Two neighbouring frames, and how far a moment is from the first to the second.
struct FramePair {
  std::size_t first = 0;
  std::size_t second = 0;
  float share = 0;
};

/// Before the first frame and after the last, the nearest one holds.
FramePair frames_around(const Clip& clip, Time time);

/// The body at a moment, correct in the parameters of `mask`.
BodyPose body_at(const Clip& clip, Time time, const BodyMask& mask);

FacePose face_at(const Clip& clip, Time time);

/// Whether any of the parameters of `mask` changes during the clip.
bool changes(const Clip& clip, const BodyMask& mask);

}  // namespace troupe
