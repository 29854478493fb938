#pragma once

#include "tests/staging/staging.h"

namespace troupe::testing {

/// A child, a short adult and a tall adult.
inline const std::array<std::string, 3> figures = {R"(<Figure age="child"/>)", R"(<Figure height="1.5"/>)",
                                                   R"(<Figure gender="male" height="1.98"/>)"};

/// The most that any joint turns between two frames at 25 frames/s, in degrees.
inline float largest_turn(const Performance& performance) {
  const FrameRate rate;
  float largest = 0;
  BodyPose before = performance.pose_at(0, {}).body;
  for (std::int64_t frame = 1; frame <= rate.frames_in(performance.program().duration); ++frame) {
    const BodyPose now = performance.pose_at(0, rate.time_of(frame)).body;
    for (const Joint joint : all_joints)
      largest = std::max(largest, rotation_of(joint, now).angularDistance(rotation_of(joint, before)));
    before = now;
  }
  return degrees(largest);
}

}  // namespace troupe::testing
