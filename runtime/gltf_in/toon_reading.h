#pragma once

#include <set>

#include "runtime/gltf_in/texture_reading.h"

namespace troupe::gltf {

/// Reads MToon: `VRMC_materials_mtoon`, or the Unity properties of VRM 0.x. Materials go by their numbers.
class ToonReader {
 public:
  ToonReader(const JsonView& root, TextureReader& textures);

  bool is_toon(std::size_t material) const;

  /// Whether it moves its textures with time.
  bool scrolls(std::size_t material) const;

  /// Adds to what glTF's own properties gave.
  void read(std::size_t material, PlacedMaterial& placed) const;

 private:
  JsonView extension_of(std::size_t material) const;

  /// Nothing for a material of glTF's own kind.
  std::optional<JsonView> unity_properties_of(std::size_t material) const;

  JsonView root_;
  TextureReader& textures_;
  std::array<std::set<float>, 2> queues_;  ///< Unity's, of blended materials that do not and do write depth.
};

}  // namespace troupe::gltf
