#pragma once

#include <functional>

#include "runtime/base/output_file.h"
#include "runtime/base/time.h"
#include "runtime/camera/camera.h"
#include "runtime/mesh/body.h"
#include "runtime/program/structure.h"

namespace troupe {

/// Whether something is seen in a frame. Where it is empty, it always is.
using GlbVisibility = std::function<bool(std::int64_t frame)>;

struct GlbActor {
  std::string name;
  const Model* model = nullptr;  ///< Actors with the same model share its meshes in the file.
  std::function<void(std::int64_t frame, ModelPose& pose)> pose_at;
  GlbVisibility is_seen;
};

/// A set, a prop or a stool.
struct GlbProp {
  std::string name;
  Model model;                                             ///< Only its surfaces and pictures count.
  std::function<JointFrame(std::int64_t frame)> frame_at;  ///< With none, the model is in world space.
  GlbVisibility is_seen;
  std::vector<std::optional<Wall>> walls;  ///< Of a set that is seen from any side: one for each surface.
};

struct GlbCamera {
  float aspect = 1;  ///< Width over height.
  std::function<Camera(std::int64_t frame)> at;
  std::vector<std::int64_t> cuts = {0};  ///< The first frame of each shot.
};

struct GlbScene {
  std::string name;
  FrameRate rate;
  std::int64_t frames = 1;
  std::vector<GlbActor> actors;
  std::vector<GlbProp> props;
  std::optional<GlbCamera> camera;
  std::function<void()> on_frame;    ///< Where set, is called `glb_passes` times for each frame.
  bool keeps_unused_shapes = false;  ///< For a face that another program is to drive.
};

/// The frames are gone through in order this many times: to find what moves, then to write it.
inline constexpr int glb_passes = 2;

/// Writes a scene and its one animation as binary glTF 2.0. Memory does not grow with its length.
Result<> write_glb_scene(const GlbScene& scene, OutputFile& file);

}  // namespace troupe
