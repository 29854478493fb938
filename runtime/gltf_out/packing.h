#pragma once

#include <map>

#include "runtime/base/result.h"
#include "runtime/gltf_out/binary.h"
#include "runtime/mesh/model.h"

namespace troupe::gltf {

/// By glTF's names, such as POSITION.
using Attributes = std::map<std::string, Id<Accessor>>;

struct PackedSurface {
  const Surface* source = nullptr;
  Attributes attributes;
  Id<Accessor> indices;
  std::vector<Attributes> targets;
  std::vector<Id<FaceShape>> shapes;  ///< One for each target.
};

struct PackedPicture {
  PictureFormat format = PictureFormat::png;
  Id<BufferView> view;
};

/// Where a model's data lie in the buffer.
struct PackedModel {
  const Model* source = nullptr;
  Id<Accessor> inverse_binds;
  std::map<Id<Picture>, PackedPicture> pictures;  ///< Those that a material uses.
  std::vector<PackedSurface> surfaces;
};

/// With no skin and no face shapes.
Result<PackedModel> pack_still_model(const Model& model, Binary& binary);

/// Keeps only the face shapes that are marked in `used`.
Result<PackedModel> pack_model(const Model& model, const std::vector<bool>& used, Binary& binary);

}  // namespace troupe::gltf
