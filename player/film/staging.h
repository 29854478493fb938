#pragma once

#include "player/render/renderer.h"
#include "runtime/motion/performance.h"

/// A performance, in a renderer's terms.
namespace troupe {

/// All that one picture shows.
struct PictureOrder {
  Camera camera;
  std::vector<Pose> poses;
  Time time{};
  std::vector<PropPose> props;
  std::vector<std::size_t> absent;
  std::vector<SecondaryMotion> secondary;
};

StageSetting setting_of(const Performance& performance);

PictureOrder picture_order(const Performance& performance, const Camera& camera, Time time);

}  // namespace troupe
