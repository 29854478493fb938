#pragma once

#include "runtime/gltf_out/layout.h"

namespace troupe::gltf {

/// The JSON part of the file. `rest` places the nodes.
std::string document_of(const GlbScene& scene, const Layout& layout, const Row& rest);

/// All of a `.glb` that comes before its buffer.
Result<std::string> head_of(const GlbScene& scene, const Layout& layout, const Row& rest);

}  // namespace troupe::gltf
