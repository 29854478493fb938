#include "runtime/gltf_out/frame_rows.h"

#include "runtime/gltf_out/bone_tree.h"

namespace troupe::gltf {
namespace {

/// Of a quaternion's two signs, takes the one nearer to what the row holds.
void put_frame(const JointFrame& frame, std::size_t column, Row& row) {
  std::ranges::copy(frame.position, &row[column]);
  Eigen::Map<Eigen::Vector4f> turn(&row[column + translation_columns]);
  turn = (turn.dot(frame.rotation.coeffs()) < 0 ? -1.0F : 1.0F) * frame.rotation.coeffs();
}

/// A glTF camera looks along its -Z, with +Y up.
JointFrame camera_frame(const Camera& camera) {
  const Vector3 back = camera.eye - camera.target;
  const float heading = std::atan2(back.x(), back.z());
  const float dip = std::atan2(back.y(), std::hypot(back.x(), back.z()));
  return {camera.eye, turn_about(Vector3::UnitY(), heading) * turn_about(Vector3::UnitX(), -dip)};
}

}  // namespace

FrameRows::FrameRows(const GlbScene& scene) : scene_(scene), starts_{0} {
  for (const GlbActor& actor : scene.actors)
    starts_.push_back(starts_.back() + bone_count * frame_columns + actor.model->shapes.size());
  rest_.resize(camera_column() + (scene.camera ? frame_columns + 1 : 0));
  for (std::size_t actor = 0; actor < scene.actors.size(); ++actor) {
    const BoneFrames local = local_frames(scene.actors[actor].model->modelled);
    for (std::size_t bone = 0; bone < bone_count; ++bone)
      put_frame(local[bone], bone_column(actor, bone), rest_);
  }
  put_props(0, rest_);
  for (std::size_t column = actor_scale_column(0); column < camera_column(); ++column) rest_[column] = 1;
  put_camera(0, rest_);
}

void FrameRows::put_camera(std::int64_t frame, Row& row) const {
  if (!scene_.camera) return;
  const Camera camera = scene_.camera->at(frame);
  put_frame(camera_frame(camera), camera_column(), row);
  row[lens_column()] = camera.field_of_view;
}

void FrameRows::put_actor(std::size_t actor) {
  BoneFrames local = local_frames(pose_.bones);
  // Far from the origin positions are coarse, and a bone would seem to change its length.
  const float rounding = 5e-7F * local[0].position.norm();
  for (std::size_t bone = 0; bone < bone_count; ++bone) {
    const std::size_t column = bone_column(actor, bone);
    const Vector3 offset(&rest_[column]);
    if (bone > 0 && (local[bone].position - offset).norm() < rounding) local[bone].position = offset;
    put_frame(local[bone], column, row_);
  }
  pose_.weights.resize(scene_.actors[actor].model->shapes.size());
  std::ranges::copy(pose_.weights, row_.data() + weight_column(actor, {}));
}

void FrameRows::put_props(std::int64_t frame, Row& row) const {
  for (std::size_t prop = 0; prop < scene_.props.size(); ++prop) {
    if (scene_.props[prop].frame_at) put_frame(scene_.props[prop].frame_at(frame), prop_column(prop), row);
  }
}

// glTF cannot hide a node, so what is not seen shrinks to nothing.
void FrameRows::put_scales(std::int64_t frame) {
  const auto scale_of = [&](const GlbVisibility& is_seen) {
    return !is_seen || is_seen(frame) ? 1.0F : 0.0F;
  };
  for (std::size_t actor = 0; actor < scene_.actors.size(); ++actor)
    row_[actor_scale_column(actor)] = scale_of(scene_.actors[actor].is_seen);
  for (std::size_t prop = 0; prop < scene_.props.size(); ++prop)
    row_[prop_scale_column(prop)] = scale_of(scene_.props[prop].is_seen);
}

const Row& FrameRows::at(std::int64_t frame) {
  if (frame == 0) row_ = rest_;
  for (std::size_t actor = 0; actor < scene_.actors.size(); ++actor) {
    scene_.actors[actor].pose_at(frame, pose_);
    put_actor(actor);
  }
  put_props(frame, row_);
  put_scales(frame);
  put_camera(frame, row_);
  if (scene_.on_frame) scene_.on_frame();
  return row_;
}

}  // namespace troupe::gltf
