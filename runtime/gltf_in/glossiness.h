#pragma once

#include "runtime/gltf_in/texture_reading.h"

namespace troupe::gltf {

/// The finish of `KHR_materials_pbrSpecularGlossiness`.
struct Glossiness {
  Vector3 specular;  ///< Linear: what is reflected of light that arrives squarely.
  float gloss = 1;
};

/// Turns such a material into the one of metal and roughness that looks most like it, adding pictures where
/// it must. It comes with its diffuse colour, and with its specular texture as the `metal_roughness` map.
void convert_glossiness(const Glossiness& finish, PlacedMaterial& placed, Table<Picture>& pictures,
                        Document& document);

}  // namespace troupe::gltf
