#pragma once

#include "runtime/figure/appearance.h"
#include "runtime/figure/detail.h"
#include "runtime/figure/head_shape.h"
#include "runtime/mesh/mesh.h"

namespace troupe {

enum class Tissue : std::uint8_t { skin, upper_lip, lower_lip, upper_teeth, lower_teeth, tongue, ear };

/// What a vertex of the face is, which decides how the face's parameters move it.
struct FaceSite {
  Tissue tissue = Tissue::skin;
  std::optional<Vector3> follows;  ///< The place whose movement it copies, if not its own.
  float upper_lid = 0;             ///< Its share of the travel of the middle of the upper lid.
  float lower_lid = 0;
  float on_eyeball = 0;  ///< 1 where it slides over the eyeball.
  float lip_flesh = 0;   ///< How far it lies above the line of the lips, on their red part; in metres.
};

/// Everything that the face's parameters move, in head space.
struct Face {
  Mesh mesh;
  std::vector<FaceSite> sites;  ///< One for each vertex.

  VertexIndex add(const Vertex& vertex, const FaceSite& site = {}) {
    sites.push_back(site);
    return add_vertex(mesh, vertex);
  }

  /// Gives the tissue of the vertices that were added to `mesh` directly.
  void mark_added(Tissue tissue) { sites.resize(mesh.vertices.size(), {tissue}); }
};

/// What the parts of a face are made from.
struct Sitter {
  const Appearance& looks;
  const Proportions& body;
  HeadShape shape;
  Detail detail;
};

/// The rim of a hole in the skin: anticlockwise, starting from the middle of its side toward +X.
using Rim = std::vector<VertexIndex>;

Face face_of(const Sitter& sitter);

/// The skin's colour, with its blush and shading, at a point of the head.
Finish complexion(const Sitter& sitter, const Vector3& point);

/// Fills between a rim and the next one inside it.
void join_rims(Mesh& mesh, const Rim& outer, const Rim& inner);

void add_lids(Face& face, const Sitter& sitter, Side side, const Rim& rim);
void add_lips(Face& face, const Sitter& sitter, const Rim& rim);
void add_teeth_and_tongue(Face& face, const Sitter& sitter);
void add_brows(Face& face, const Sitter& sitter);
void add_ears(Face& face, const Sitter& sitter);
void add_beard(Face& face, const Sitter& sitter);

/// The part of the left eyeball that can ever be seen. The iris is drawn on it, not modelled.
Mesh eyeball_mesh(Detail detail);

}  // namespace troupe
