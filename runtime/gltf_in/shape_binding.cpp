#include "runtime/gltf_in/shape_binding.h"

#include <fmt/core.h>
#include <map>
#include <set>

#include "runtime/avatar/shape_names.h"
#include "runtime/base/text.h"

namespace troupe::gltf {
namespace {

/// `extras` may hold anything, and only a list under this name means something here.
bool names_targets(const JsonView& owner) {
  const JsonView extras = owner["extras"];
  return extras && extras.json().is_object() && extras["targetNames"] &&
         extras["targetNames"].json().is_array();
}

struct NamedTarget {
  std::string name;
  MorphBind bind;
};

/// One with no name goes by its number in its mesh, from 1.
std::vector<NamedTarget> named_targets(const JsonView& meshes) {
  std::vector<NamedTarget> targets;
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    const JsonView primitives = meshes.at(mesh)["primitives"];
    if (primitives.size() == 0) continue;
    const JsonView owner = names_targets(meshes.at(mesh)) ? meshes.at(mesh) : primitives.at(0);
    const auto names =
        names_targets(owner) ? owner["extras"]["targetNames"].items() : std::vector<JsonView>();
    for (std::size_t target = 0; target < primitives.at(0)["targets"].size(); ++target) {
      const bool is_named = target < names.size() && names[target] && names[target].json().is_string();
      targets.push_back(
          {is_named ? names[target].text() : fmt::format("mesh{}/{}", mesh + 1, target + 1), {mesh, target}});
    }
  }
  return targets;
}

/// Targets of one role on several meshes move together. One mesh gives its first whole shape, or else all its
/// parts.
std::vector<NamedShape> shapes_by_name(std::span<const NamedTarget> targets) {
  std::vector<NamedShape> shapes;
  std::set<std::pair<const FaceRole*, std::size_t>> made_whole;
  for (const bool parts : {false, true}) {
    for (const auto& [name, bind] : targets) {
      const auto [role, is_part, weight] = meaning_of(name);
      if (role == nullptr || is_part != parts || made_whole.contains({role, bind.mesh})) continue;
      if (!is_part) made_whole.emplace(role, bind.mesh);
      const auto shape = std::ranges::find(shapes, role->name, &NamedShape::name);
      (shape != shapes.end() ? *shape : shapes.emplace_back(NamedShape{role->name}))
          .binds.push_back({bind.mesh, bind.target, weight});
    }
  }
  return shapes;
}

}  // namespace

Result<> add_given_shapes(const JsonView& meshes, std::span<const BoneTable::Shape> lines, VrmTables& vrm) {
  if (lines.empty()) return {};
  const std::vector<NamedTarget> targets = named_targets(meshes);
  std::vector<NamedShape> given;
  for (const auto& [typed, wanted, weight, line] : lines) {
    const FaceRole* role = role_named(typed);
    if (role == nullptr) {
      return error_at(line, fmt::format("there is no face shape '{}'{}", excerpt(typed),
                                        suggestion(typed, role_names(),
                                                   "use a name of ARKit, Oculus or VRM, such as jawOpen")));
    }
    const auto earlier = std::ranges::find(given, role->name, &NamedShape::name);
    NamedShape& shape = earlier != given.end()
                            ? *earlier
                            : given.emplace_back(NamedShape{.name = role->name, .is_given = true});
    const std::size_t bound = shape.binds.size();
    for (const auto& [name, bind] : targets) {
      if (name == wanted) shape.binds.push_back({bind.mesh, bind.target, weight});
    }
    if (!wanted || shape.binds.size() > bound) continue;
    std::vector<std::string> names;
    names.reserve(targets.size());
    for (const NamedTarget& target : targets) names.push_back(target.name);
    return error_at(line, fmt::format("the avatar has no morph target '{}'{}", excerpt(*wanted),
                                      suggestion(*wanted, names)));
  }
  vrm.expressions.insert(vrm.expressions.begin(), given.begin(), given.end());
  return {};
}

std::vector<std::vector<MorphBind>> bind_shapes(const JsonView& meshes, const VrmTables& vrm,
                                                RiggedBody& body) {
  body.face_rules.eyes = vrm.eye_ranges;
  std::vector<std::vector<MorphBind>> binds;
  std::set<const FaceRole*> filled = {nullptr};
  std::set<std::pair<std::size_t, std::size_t>> used;
  std::vector<std::string> with_materials;
  const auto take = [&](const NamedShape& shape) {
    const FaceRole* role = meaning_of(shape.name).role;
    if (role != nullptr && shape.changes_materials) with_materials.push_back(excerpt(shape.name));
    if ((shape.binds.empty() && !shape.is_given) || !filled.insert(role).second || shape.binds.empty())
      return;
    body.shapes.add({role->name});
    body.face_rules.shapes.push_back(shape.rule);
    binds.push_back(shape.binds);
    for (const MorphBind& bind : shape.binds) used.emplace(bind.mesh, bind.target);
  };
  const auto is_used = [&](const NamedTarget& each) {
    return used.contains({each.bind.mesh, each.bind.target});
  };
  std::ranges::for_each(vrm.expressions, take);
  std::vector<NamedTarget> targets = named_targets(meshes);
  std::erase_if(targets, is_used);
  std::ranges::for_each(shapes_by_name(targets), take);
  std::set<std::string> listed;
  for (const NamedTarget& target : targets) {
    if (!is_used(target) && listed.insert(target.name).second)
      body.unused_shapes.push_back(excerpt(target.name));
  }
  if (!with_materials.empty()) {
    body.omissions.push_back(fmt::format("the changes of colour or texture that {} would make are not shown",
                                         list_words(with_materials, "and")));
  }
  return binds;
}

}  // namespace troupe::gltf
