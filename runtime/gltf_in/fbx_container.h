#pragma once

#include "runtime/gltf_in/document.h"

namespace troupe::gltf {

/// By its content, whether that is binary or text.
bool is_fbx(std::string_view bytes);

/// The same nodes, meshes, materials and takes, in metres with Y up.
std::string fbx_as_glb(std::string_view bytes);

/// Fetches the textures that a document made from FBX names. Gives sentences on all that it leaves out.
std::vector<std::string> gather_fbx_textures(Document& document);

}  // namespace troupe::gltf
