#include "unpack/fbx_meshes.h"

#include <algorithm>
#include <set>

#include "unpack/fbx_primitive.h"

namespace troupe::unpack {
namespace {

/// Maya puts its deformer's name before a shape's, and Assimp may give one name twice: `a.b.a.b` is `a.b`.
std::vector<std::string> shape_names_of(const aiMesh& mesh) {
  std::vector<std::string> names;
  for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    std::string& name = names.emplace_back(shape->mName.C_Str());
    const std::size_t half = name.size() / 2;
    if (name == name.substr(0, half) + '.' + name.substr(0, half)) {
      name.resize(half);
    } else if (const std::size_t dot = name.find('.'); dot != std::string::npos && name.size() - dot > 2) {
      name.erase(0, dot + 1);  // One letter after a dot is a side, as in `blink.L`.
    }
  }
  return names;
}

/// The bones of all the parts of one node's mesh, which Assimp has divided by material.
class SkinBuilder {
 public:
  explicit SkinBuilder(const FbxNodes& nodes) : nodes_(nodes) {}

  std::vector<std::size_t> places_of_bones(const aiMesh& mesh) {
    std::vector<std::size_t> places;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const std::size_t joint = nodes_.node_of(*bone);
      places.push_back(static_cast<std::size_t>(std::ranges::find(joints, joint) - joints.begin()));
      if (places.back() < joints.size()) continue;
      joints.push_back(joint);
      const Eigen::Matrix4f matrix = place_of(bone->mOffsetMatrix).matrix().cast<float>();
      matrices.insert(matrices.end(), matrix.data(), matrix.data() + matrix.size());
    }
    return places;
  }

  std::vector<std::size_t> joints;
  std::vector<float> matrices;

 private:
  const FbxNodes& nodes_;
};

/// Assimp keeps only the bones that move a vertex. The others lie between those, or hang from them.
std::vector<std::size_t> whole_skeleton(const FbxNodes& nodes, const std::set<std::size_t>& weighted) {
  const std::vector<FbxNode>& all = nodes.all();
  std::vector<std::size_t> carried(all.size());
  for (std::size_t node = all.size(); node-- > 1;) {
    carried[node] += weighted.count(node);
    carried[*all[node].parent] += carried[node];
  }
  // The last node that carries them all.
  const auto top = static_cast<std::size_t>(
      std::find(carried.rbegin(), carried.rend(), weighted.size()).base() - carried.begin() - 1);
  std::vector<bool> is_below(all.size());
  std::vector<std::size_t> bones;
  for (std::size_t node = top; node < all.size(); ++node) {
    const bool hangs = node > 0 && is_below[*all[node].parent];
    is_below[node] = node > 0 && (carried[node] > 0 || hangs);
    if (is_below[node] && all[node].source->mNumMeshes == 0) bones.push_back(node);
  }
  return bones;
}

}  // namespace

void add_meshes(const aiScene& scene, const FbxNodes& nodes, GlbBuilder& glb) {
  std::set<std::size_t> weighted;
  std::map<std::vector<unsigned>, std::size_t> rigid_meshes;
  for (std::size_t node = 0; node < nodes.all().size(); ++node) {
    const aiNode& source = *nodes.all()[node].source;
    const std::vector<unsigned> parts(source.mMeshes, source.mMeshes + source.mNumMeshes);
    if (parts.empty()) continue;
    if (rigid_meshes.contains(parts)) {
      glb.json["nodes"][node]["mesh"] = rigid_meshes[parts];
      continue;
    }
    SkinBuilder skin(nodes);
    Json json = {{"extras", {{"targetNames", shape_names_of(*scene.mMeshes[parts.front()])}}}};
    for (const unsigned part : parts) {
      const aiMesh& mesh = *scene.mMeshes[part];
      // Beside a texture, the colours of vertices are masks for a game's shaders.
      const bool shows_colours = !glb.json["materials"]
                                      .at(mesh.mMaterialIndex)
                                      .at("pbrMetallicRoughness")
                                      .contains("baseColorTexture");
      Json primitive = primitive_of(mesh, skin.places_of_bones(mesh), shows_colours, glb);
      primitive["material"] = mesh.mMaterialIndex;
      json["primitives"].push_back(std::move(primitive));
    }
    const std::size_t mesh = glb.add("meshes", std::move(json));
    glb.json["nodes"][node]["mesh"] = mesh;
    if (skin.joints.empty()) {
      rigid_meshes[parts] = mesh;
      continue;
    }
    weighted.insert(skin.joints.begin(), skin.joints.end());
    glb.json["nodes"][node]["skin"] = glb.add(
        "skins", {{"joints", skin.joints}, {"inverseBindMatrices", glb.add_numbers(skin.matrices, 16)}});
  }
  if (!weighted.empty()) glb.add("skins", {{"joints", whole_skeleton(nodes, weighted)}});
}

}  // namespace troupe::unpack
