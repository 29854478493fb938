#include "runtime/gltf_in/shape_binding.h"

#include <map>
#include <set>

#include "runtime/avatar/face_roles.h"
#include "runtime/base/text.h"

namespace troupe::gltf {
namespace {

/// `extras` may hold anything, and only a list under this name means something here.
bool names_targets(const JsonView& owner) {
  const JsonView extras = owner["extras"];
  return extras && extras.json().is_object() && extras["targetNames"] &&
         extras["targetNames"].json().is_array();
}

/// Targets of one name on several meshes move together.
std::vector<NamedShape> named_targets(const JsonView& meshes) {
  std::vector<NamedShape> shapes;
  std::map<std::string, std::size_t> places;
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    const JsonView primitives = meshes.at(mesh)["primitives"];
    if (primitives.size() == 0 || primitives.at(0)["targets"].size() == 0) continue;
    const JsonView owner = names_targets(meshes.at(mesh)) ? meshes.at(mesh) : primitives.at(0);
    if (!names_targets(owner)) continue;
    const JsonView names = owner["extras"]["targetNames"];
    for (std::size_t target = 0; target < names.size(); ++target) {
      if (!names.at(target).json().is_string()) continue;
      const auto [entry, is_new] = places.try_emplace(names.at(target).text(), shapes.size());
      if (is_new) shapes.push_back({entry->first});
      shapes[entry->second].binds.push_back({mesh, target});
    }
  }
  return shapes;
}

}  // namespace

std::vector<std::vector<MorphBind>> bind_shapes(const JsonView& meshes, const VrmTables& vrm,
                                                RiggedBody& body) {
  std::vector<std::vector<MorphBind>> binds;
  std::set<const FaceRole*> filled = {nullptr};
  std::set<std::pair<std::size_t, std::size_t>> used;
  const auto take = [&](const NamedShape& shape) {
    const FaceRole* role = role_named(shape.name);
    if (shape.binds.empty() || !filled.insert(role).second) return false;
    body.shapes.add({role->name});
    binds.push_back(shape.binds);
    for (const MorphBind& bind : shape.binds) used.emplace(bind.mesh, bind.target);
    return true;
  };
  std::ranges::for_each(vrm.expressions, take);
  for (const NamedShape& shape : named_targets(meshes)) {
    if (!used.contains({shape.binds[0].mesh, shape.binds[0].target}) && !take(shape))
      body.unused_shapes.push_back(excerpt(shape.name));
  }
  return binds;
}

}  // namespace troupe::gltf
