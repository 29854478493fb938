#pragma once

#include <string>

#include "runtime/base/id.h"
#include "runtime/mesh/bones.h"
#include "runtime/picture/picture.h"

namespace troupe {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
  Id<Picture> picture;
  std::array<Wrap, 2> wrap{};  ///< Across and down.
  bool smooth = true;          ///< Whether it is blurred when magnified, or shows its pixels.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// How a surface is lit and coloured.
enum class Shading : std::uint8_t {
  textured,  ///< By its material, as a glTF file gives it.
  finished,  ///< By its vertices' own finishes and openness.
  left_eye,  ///< An iris and a pupil are worked out for each pixel.
  right_eye,
  screen,  ///< It shows a picture, by its own light.
};

/// As glTF defines it, but for `shading`. Colours are linear; a surface's colour is this times its texture's
/// and its vertices'.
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
  Shading shading = Shading::textured;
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
  Mesh mesh;                 ///< In the modelled pose.
  std::vector<Vector2> uvs;  ///< One for each vertex, or none. (0, 0) is the top left.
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

}  // namespace troupe
