#pragma once

#include "player/export/glb_scenery.h"
#include "runtime/base/output_file.h"
#include "runtime/formats/motion_frames.h"

namespace troupe {

/// The actors and the scenery of a take, which must outlast it.
struct TakeScene {
  TakeScene(const Take& take, Walls walls);

  GlbScene scene;

 private:
  std::shared_ptr<void> figures_;  ///< The scene refers to their models.
};

/// Writes a take as an animated `.glb`: every actor, the set, the props, the stools and the camera.
Result<> write_glb(const Take& take, OutputFile& file);

/// Writes bare motion as an animated `.glb` of the default figure, whose skeleton is
/// `skeleton_of(Appearance{})`. The frames are read in order from 0, twice over.
Result<> write_glb_motion(const MotionFrames& motion, const RenderRequest& request, OutputFile& file);

}  // namespace troupe
