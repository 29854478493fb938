#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/gltf_in/document.h"

namespace troupe::gltf {

/// How a mesh's coordinates become places on a texture.
struct Placing {
  std::size_t coordinate_set = 0;
  Eigen::Affine2f transform = Eigen::Affine2f::Identity();

  bool operator==(const Placing& other) const {
    return coordinate_set == other.coordinate_set && transform.matrix() == other.transform.matrix();
  }
};

/// A material whose maps are not yet given their UV sets.
struct PlacedMaterial {
  Material material;
  PerMap<Placing> placings{};
};

/// Reads textures, and adds each picture that they use to a body once.
class TextureReader {
 public:
  TextureReader(Document& document, RiggedBody& body) : document_(document), body_(body) {}

  /// Nothing where there is no `reference`, or the picture is of a kind that is not read.
  std::optional<Texture> texture_of(const JsonView& reference);

  /// `use` is glTF's `textureInfo`, and may be absent.
  void read_map(const JsonView& use, MapKind kind, PlacedMaterial& placed);

 private:
  std::optional<Id<Picture>> picture_of(const JsonView& reference);

  Document& document_;
  RiggedBody& body_;
  std::map<std::size_t, std::optional<Id<Picture>>> pictures_;
};

}  // namespace troupe::gltf
