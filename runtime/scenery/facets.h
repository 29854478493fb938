#pragma once

#include "runtime/mesh/model.h"

namespace troupe {

/// One triangle of a model, apart from its mesh.
struct Facet {
  std::array<Vector3, 3> corners;

  /// The normal of its front, times its area.
  Vector3 area() const { return (corners[1] - corners[0]).cross(corners[2] - corners[0]) / 2; }

  Vector3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3; }
};

Facet facet_of(const Mesh& mesh, const Triangle& triangle);
std::vector<Facet> facets_of(const Model& model);

Eigen::AlignedBox3f extent_of(const Model& model);
Eigen::AlignedBox3f extent_of(std::span<const Facet> facets);

/// A model's facets, turned about +Y so that most of its walls run along X or Z.
struct SquaredModel {
  explicit SquaredModel(std::vector<Facet> whole);

  std::vector<Facet> facets;
  float heading = 0;  ///< Radians, within 45° of 0. A turn by this puts them back.
};

}  // namespace troupe
