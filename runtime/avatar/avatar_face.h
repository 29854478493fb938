#pragma once

#include "runtime/avatar/face_fit.h"
#include "runtime/avatar/face_roles.h"
#include "runtime/avatar/face_rules.h"
#include "runtime/rig/rig.h"

namespace troupe {

/// Makes a face with all that one avatar has: its shapes, its eye bones and its jaw bone.
class AvatarFace {
 public:
  /// The model's surfaces must be on the H-Anim bones already.
  AvatarFace(const Model& model, FaceRules rules, const BoneMap& bones, const ReferenceFaces& references);

  /// Replaces `weights` with one for each shape.
  void weigh_shapes(const FacePose& face, std::vector<float>& weights) const;

  /// With the eyeballs turned as far as this avatar's eye bones go for that look.
  FacePose with_own_eye_turns(FacePose face) const;

  /// In radians: what the shapes at those weights leave to the bone.
  float jaw_turn(const FacePose& face, std::span<const float> weights) const;

  bool turns_jaw() const { return turns_jaw_; }
  bool can_speak() const { return turns_jaw_ || has_mouth_shapes_; }

 private:
  bool looks_by_ranges() const;
  void weigh_looks(const FacePose& face, std::vector<float>& weights) const;
  void apply_rules(std::vector<float>& weights) const;

  std::vector<const FaceRole*> roles_;
  FaceRules rules_;
  FaceFit fit_;
  std::vector<float>
      jaw_openings_;  ///< By shape: how much of `open_jaw` it makes with no help from the bone.
  bool has_mouth_shapes_ = false;
  bool turns_jaw_ = false;
};

}  // namespace troupe
