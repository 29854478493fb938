#pragma once

#include "runtime/body/clip.h"
#include "runtime/fba/encoder.h"
#include "runtime/motion/performance.h"

namespace troupe {

/// The frames of one body and face, from a performance or straight from clips.
struct MotionFrames {
  std::string name;
  FrameRate rate;
  std::int64_t count = 0;
  Skeleton skeleton;
  Gender gender = Gender::female;
  bool has_face = true;
  bool has_body = true;
  FaceMask face_mask = ~FaceMask() << 2;  ///< Of the face as it is written.
  BodyMask body_mask = ~BodyMask();
  Vector2 origin = Vector2::Zero();  ///< The X and Z from which an `.fba` measures travel.
  std::function<ClipFrame(std::int64_t frame)> at;
};

/// `count` frames of one actor, from frame `first` of a performance that must outlive them.
MotionFrames motion_of(const Performance& performance, std::size_t actor, FrameRate rate, std::int64_t first,
                       std::int64_t count);

/// What the FBA encoder reads. It refers to `motion`. With no `parts`, it holds both face and body.
fba::Source fba_source(const MotionFrames& motion, Dialect dialect, std::optional<fba::Parts> parts);

}  // namespace troupe
