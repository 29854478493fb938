#pragma once

#include "runtime/gltf_in/texture_reading.h"

/// VRM 0.x keeps each material as the properties of a Unity shader, in an entry of `materialProperties`.
namespace troupe::gltf {

/// Whether the shader is MToon, or one of VRM's unlit ones, which are toons that have no shade.
bool is_unity_toon(const JsonView& properties);

struct UnityQueue {
  bool writes_depth = false;
  float number = 0;  ///< The higher is drawn later.
};

/// Nothing for a material that is not blended.
std::optional<UnityQueue> unity_queue_of(const JsonView& properties);

/// Reads all but the queue. What the properties lack stays as glTF's own material gave it.
void read_unity_material(const JsonView& properties, TextureReader& textures, PlacedMaterial& placed);

}  // namespace troupe::gltf
