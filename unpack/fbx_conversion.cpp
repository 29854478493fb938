#include "unpack/fbx_conversion.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <algorithm>
#include <assimp/Importer.hpp>

#include "unpack/fbx_materials.h"
#include "unpack/fbx_meshes.h"
#include "unpack/fbx_takes.h"

namespace troupe::unpack {
namespace {

/// Assimp's messages may quote any bytes of the file.
std::string printable_reason(std::string reason) {
  constexpr std::size_t longest = 160;
  reason.resize(std::min(reason.size(), longest));
  std::ranges::replace_if(
      reason, [](char c) { return c < ' ' || c > '~'; }, ' ');
  return reason.erase(reason.find_last_not_of(" .") + 1);
}

}  // namespace

Result<std::string> glb_of_fbx(std::string bytes) {
  const TrueNames names = rename_meshes_named_as_bones(bytes);
  Assimp::Importer importer;
  // Without this, Assimp leaves pivots out of animations.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
  const aiScene* scene =
      importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_Triangulate, "fbx");
  if (scene == nullptr || scene->mRootNode == nullptr)
    return Error{printable_reason(importer.GetErrorString())};
  try {
    GlbBuilder glb;
    const FbxNodes nodes(*scene);
    add_nodes(nodes, names, glb);
    add_materials(*scene, glb);
    add_meshes(*scene, nodes, glb);
    add_takes(*scene, nodes, glb);
    return glb.bytes();
  } catch (const FbxFault& fault) {
    return Error{printable_reason(fault.message)};
  }
}

}  // namespace troupe::unpack
