#include "runtime/gltf_in/instancing.h"

#include "runtime/gltf_in/accessors.h"

namespace troupe::gltf {

bool is_shown(const NodeTree& tree, NodeIndex node) {
  for (std::optional<NodeIndex> above = node; above; above = tree.rig.nodes[*above].parent) {
    const JsonView visible = tree.nodes[*above].extension("KHR_node_visibility")["visible"];
    if (visible && !visible.flag()) return false;
  }
  return tree.in_scene[node];
}

std::vector<Transform> instances_of(Document& document, const JsonView& node) {
  constexpr std::size_t most_instances = 100'000;
  const JsonView attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
  std::optional<std::size_t> count;
  const auto read = [&](std::string_view name, std::size_t width) {
    if (!attributes[name]) return Numbers();
    Numbers numbers = read_numbers(document, attributes[name], width, count);
    if (numbers.count > most_instances) attributes.fail("it is past the limit of 100,000 instances");
    count = numbers.count;
    return numbers;
  };
  const Numbers translations = read("TRANSLATION", 3);
  const Numbers rotations = read("ROTATION", 4);
  const Numbers scales = read("SCALE", 3);
  std::vector<Transform> places(count.value_or(1), Transform::Identity());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (translations.count > 0) places[i].translate(Vector3(translations[i]));
    if (rotations.count > 0) places[i].rotate(Rotation(rotations[i]).normalized());
    if (scales.count > 0) places[i].scale(Vector3(scales[i]));
  }
  return places;
}

void append_instance(RiggedSurface& all, const RiggedSurface& copy) {
  const auto join = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  Surface& surface = all.surface;
  const auto first = static_cast<VertexIndex>(surface.mesh.vertices.size());
  append(surface.mesh, copy.surface.mesh);
  join(all.skins, copy.skins);
  join(surface.alphas, copy.surface.alphas);
  for (std::size_t set = 0; set < surface.uv_sets.size(); ++set)
    join(surface.uv_sets[set], copy.surface.uv_sets[set]);
  for (std::size_t morph = 0; morph < surface.morphs.size(); ++morph) {
    for (const auto& [vertex, position, normal] : copy.surface.morphs[morph].shifts)
      surface.morphs[morph].shifts.push_back({first + vertex, position, normal});
  }
}

}  // namespace troupe::gltf
