#pragma once

#include "runtime/figure/detail.h"
#include "runtime/figure/proportions.h"
#include "runtime/gltf_out/face_targets.h"
#include "runtime/gltf_out/glb_writer.h"
#include "runtime/gltf_out/shape_set.h"

namespace troupe {

/// The built-in figure in the terms that any viewer can show: bones, face shapes and vertex colours.
class FigureModel final : public Body {
 public:
  FigureModel(const Appearance& looks, Detail detail, ShapeSet shapes = ShapeSet::mpeg4);

  void articulate(const Pose& pose, ModelPose& posed) const override;

 private:
  void place_eyes(const FacePose& face, BoneFrames& bones) const;
  void add_arkit_shapes(const FaceRig& rig, Surface& face, Surface& eyes);

  Proportions body_;
  ShapeSet shape_set_;
  std::vector<FaceTarget> targets_;  ///< One for each of the model's shapes, unless those are ARKit's.
};

/// A mesh that was made for Troupe's renderer, with its shade baked into its colours.
Surface painted_surface(const std::string& name, Mesh mesh, float roughness);

}  // namespace troupe
