#pragma once

#include "runtime/motion/key_curve.h"
#include "runtime/motion/layer.h"

namespace troupe {

/// One part of a body on its way through the keys of a gesture. It is a `Motion`.
struct GestureMotion {
  KeyCurve curve;
  std::vector<std::shared_ptr<const BodyPose>> poses;  ///< Keeps alive what the curve points to.

  void add_key(Time time, std::shared_ptr<const BodyPose> pose);

  void operator()(const Moment& moment, const BodyMask& mask, BodyPose& pose) const;
};

/// For arms that a gesture leaves alone: adds to them what the keys do to keep an idle arm hanging.
Motion hanging_motion(GestureMotion motion, const BodyPose& relaxed);

/// Keys are clear of the body and within limits, but the way between them and a blend with another cue
/// need not be. This mends the arms beneath it where they need it; limits, only in those that are `driven`.
Motion guarding_motion(const BodyMask& driven);

}  // namespace troupe
