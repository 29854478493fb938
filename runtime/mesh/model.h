#pragma once

#include "runtime/mesh/bones.h"
#include "runtime/mesh/material.h"

namespace troupe {

/// One way in which a face can change, such as an open jaw.
struct FaceShape {
  std::string name;
};

struct VertexShift {
  VertexIndex vertex = 0;
  Vector3 position;
  Vector3 normal = Vector3::Zero();
};

/// What a face shape at a weight of 1 adds to one surface.
struct Morph {
  Id<FaceShape> shape;
  std::vector<VertexShift> shifts;  ///< By rising vertex.
};

/// One place on a texture for each vertex. (0, 0) is the top left.
using UvSet = std::vector<Vector2>;

struct Surface {
  std::string name;
  Mesh mesh;                   ///< In the modelled pose.
  std::vector<UvSet> uv_sets;  ///< Those that its material's maps name.
  std::vector<float> alphas;   ///< One for each vertex, or none where all are 1.
  Material material;
  std::vector<Morph> morphs;
};

/// Anything that is drawn or exported: a figure, an avatar, a set or a prop. Only a body has use for the
/// H-Anim skeleton, the bones and the face shapes.
struct Model {
  Skeleton skeleton;
  BoneFrames modelled;  ///< Where each bone is in the pose that the surfaces are in.
  Table<Picture> pictures;
  Table<FaceShape> shapes;
  std::vector<Surface> surfaces;
};

/// With no textures and no face shapes.
inline Surface plain_surface(Mesh mesh, Shading shading) {
  return {.mesh = std::move(mesh), .material = {.shading = shading}};
}

/// A surface of copies of those vertices, with their UVs and alphas. It has no triangles or morphs yet.
Surface with_vertices(const Surface& whole, std::span<const VertexIndex> vertices);

}  // namespace troupe
