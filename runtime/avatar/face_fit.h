#pragma once

#include "runtime/mesh/model.h"

namespace troupe {

/// The library's faces, which an avatar's viseme and emotion shapes are taken to make.
struct ReferenceFaces {
  const VisemeShapes& visemes;
  const EnumArray<Emotion, FacePose, emotion_count>& emotions;
};

/// Finds the mix of an avatar's face shapes that comes nearest to a face.
class FaceFit {
 public:
  /// Each shape is named by its role. With `leaves_looks`, those that turn the eyes stay at rest.
  FaceFit(const Table<FaceShape>& shapes, const ReferenceFaces& references, bool leaves_looks);

  void solve(const FacePose& face, std::vector<float>& weights) const;

 private:
  Eigen::MatrixXf effects_;   ///< A column for each shape: the millimetres that it moves each parameter.
  Eigen::MatrixXf overlaps_;  ///< Of each shape with each other.
  Eigen::VectorXf costs_;
  std::optional<Eigen::Index> jaw_open_, mouth_close_;  ///< Their columns.
  std::vector<std::size_t> presses_;  ///< The columns of `mouthPressLeft` and `mouthPressRight`.
};

}  // namespace troupe
