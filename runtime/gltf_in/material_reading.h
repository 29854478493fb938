#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/gltf_in/document.h"

namespace troupe::gltf {

/// A material, and how a mesh's coordinates become places on its texture.
struct PlacedMaterial {
  Material material;
  std::size_t coordinate_set = 0;
  Eigen::Affine2f placing = Eigen::Affine2f::Identity();
};

/// Reads materials, and adds each picture that they use to a body once.
class MaterialReader {
 public:
  MaterialReader(Document& document, RiggedBody& body) : document_(document), body_(body) {}

  /// With no `reference`, glTF's default material.
  PlacedMaterial read(const JsonView& reference);

 private:
  std::optional<Texture> texture_of(const JsonView& use);
  std::optional<Id<Picture>> picture_of(const JsonView& reference);

  Document& document_;
  RiggedBody& body_;
  std::map<std::size_t, std::optional<Id<Picture>>> pictures_;
};

}  // namespace troupe::gltf
