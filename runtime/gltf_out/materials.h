#pragma once

#include "runtime/gltf_out/json_lists.h"
#include "runtime/gltf_out/packing.h"

namespace troupe::gltf {

/// Adds a material of `model` to the document, with its textures and extensions, unless the same is there.
/// Returns its number.
std::size_t add_material(const Material& material, const PackedModel& model, Json& root);

}  // namespace troupe::gltf
