#pragma once

#include "runtime/gltf_out/glb_writer.h"

namespace troupe::gltf {

/// Every number that can be animated, at one moment: for each actor its bones' frames and then its
/// weights, then each prop's frame, then each actor's and each prop's scale, and last the camera's frame and
/// field of view. A frame is a translation and then a quaternion.
using Row = std::vector<float>;

inline constexpr std::size_t translation_columns = 3;
inline constexpr std::size_t rotation_columns = 4;
inline constexpr std::size_t frame_columns = translation_columns + rotation_columns;

/// Whether two values of a column differ by more than rounding makes them.
inline bool differ(float a, float b) { return std::abs(a - b) > 1e-5F; }

/// Turns a scene's frames into rows.
class FrameRows {
 public:
  explicit FrameRows(const GlbScene& scene);

  /// Each model as it is modelled, and the props and the camera at the first frame.
  const Row& rest() const { return rest_; }

  std::size_t bone_column(std::size_t actor, std::size_t bone) const {
    return starts_[actor] + bone * frame_columns;
  }
  std::size_t weight_column(std::size_t actor, Id<FaceShape> shape) const {
    return bone_column(actor, bone_count) + shape.index;
  }
  std::size_t prop_column(std::size_t prop) const { return starts_.back() + prop * frame_columns; }
  std::size_t actor_scale_column(std::size_t actor) const { return prop_column(scene_.props.size()) + actor; }
  std::size_t prop_scale_column(std::size_t prop) const {
    return actor_scale_column(scene_.actors.size()) + prop;
  }
  std::size_t camera_column() const { return prop_scale_column(scene_.props.size()); }

  std::size_t lens_column() const { return camera_column() + frame_columns; }

  /// Frames are asked for in order from 0, since each quaternion takes the sign nearer to the one before.
  const Row& at(std::int64_t frame);

 private:
  void put_actor(std::size_t actor);
  void put_props(std::int64_t frame, Row& row) const;
  void put_scales(std::int64_t frame);
  void put_camera(std::int64_t frame, Row& row) const;

  const GlbScene& scene_;
  std::vector<std::size_t> starts_;
  Row rest_;
  Row row_;
  ModelPose pose_;
};

}  // namespace troupe::gltf
