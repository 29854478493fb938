#pragma once

#include <string>

#include "runtime/base/id.h"
#include "runtime/figure/bones.h"

#include "runtime/picture/picture.h"

namespace troupe {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
  Id<Picture> picture;
  std::array<Wrap, 2> wrap{};  ///< Across and down.
  bool smooth = true;          ///< Whether it is blurred when magnified, or shows its pixels.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// As glTF defines it. Colours are linear; a surface's colour is this times its texture's and its vertices'.
struct Material {
  std::string name;
  Vector3 colour = Vector3::Ones();
  float alpha = 1;
  std::optional<Texture> texture;
  Vector3 glow = Vector3::Zero();
  std::optional<Texture> glow_texture;
  float roughness = 1;
  float metalness = 0;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
};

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

struct Surface {
  std::string name;
  Mesh mesh;                            ///< In the modelled pose.
  std::vector<Vector2> texture_places;  ///< One for each vertex, or none. (0, 0) is the top left.
  Material material;
  std::vector<Morph> morphs;
};

/// A skinned body on the H-Anim skeleton, in the terms that avatar files and `.glb` exports share.
struct Model {
  Skeleton skeleton;
  BoneFrames modelled;  ///< Where each bone is in the pose that the surfaces are in.
  Table<Picture> pictures;
  Table<FaceShape> shapes;
  std::vector<Surface> surfaces;
};

}  // namespace troupe
