#include "runtime/gltf_in/node_tree.h"

#include <algorithm>

namespace troupe::gltf {
namespace {

LocalPlace place_of(const JsonView& node) {
  LocalPlace place;
  node["translation"].read({place.translation.data(), 3});
  node["rotation"].read({place.rotation.coeffs().data(), 4});
  node["scale"].read({place.scale.data(), 3});
  if (node["matrix"]) node["matrix"].read({place.matrix.emplace().data(), 16});
  return place;
}

std::vector<bool> roots_among(const JsonView& nodes) {
  std::vector<bool> is_root(nodes.size(), true);
  for (const JsonView& node : nodes.items()) {
    for (const JsonView& child : node["children"].items()) {
      if (!is_root[child.index(nodes.size())]) child.fail("this node already has a parent");
      is_root[child.whole()] = false;
    }
  }
  return is_root;
}

void add_branch(const JsonView& nodes, std::size_t number, std::optional<NodeIndex> parent, std::size_t depth,
                NodeTree& tree) {
  constexpr std::size_t deepest = 256;
  const JsonView node = nodes.at(number);
  if (depth > deepest) node.fail("nodes are nested past the limit of 256 deep");
  const NodeIndex index = tree.by_number[number] = tree.nodes.size();
  const bool only_a_mesh = node["mesh"] && node["children"].size() == 0;
  tree.rig.nodes.push_back({node["name"].text(), parent, only_a_mesh ? NodeKind::mesh : NodeKind::plain});
  tree.nodes.push_back(node);
  tree.places.push_back(place_of(node));
  for (const JsonView& child : node["children"].items())
    add_branch(nodes, child.whole(), index, depth + 1, tree);
}

}  // namespace

NodeTree::NodeTree(const JsonView& root) {
  const JsonView all = root["nodes"];
  if (all.size() > Rig::most_nodes) all.fail("it is past the limit of 10,000 nodes");
  by_number.resize(all.size());
  const std::vector<bool> is_root = roots_among(all);
  for (std::size_t number = 0; number < is_root.size(); ++number) {
    if (is_root[number]) add_branch(all, number, std::nullopt, 1, *this);
  }
  if (nodes.size() < all.size()) all.fail("a node is its own ancestor");
  for (const JsonView& skin : root["skins"].items()) {
    for (const JsonView& joint : skin["joints"].items())
      rig.nodes[named_by(joint)].kind = NodeKind::deforming;
  }
  const JsonView scenes = root["scenes"];
  in_scene.assign(nodes.size(), scenes.size() == 0);
  if (scenes.size() > 0) {
    const JsonView scene = root["scene"] ? scenes.named_by(root["scene"]) : scenes.at(0);
    for (const JsonView& node : scene["nodes"].items()) in_scene[named_by(node)] = true;
  }
  for (NodeIndex node = 0; node < nodes.size(); ++node) {
    if (rig.nodes[node].parent && in_scene[*rig.nodes[node].parent]) in_scene[node] = true;
  }
  transforms = world_transforms(rig, places);
  if (!std::ranges::all_of(transforms,
                           [](const Transform& each) { return (each.affine().array().abs() < 1e12F).all(); }))
    all.fail("the nodes' scales multiply past any usable size");
  rigid_frames(transforms, rig.rest);
}

std::vector<Transform> world_transforms(const Rig& rig, std::span<const LocalPlace> places) {
  std::vector<Transform> transforms;
  transforms.reserve(places.size());
  for (NodeIndex node = 0; node < places.size(); ++node) {
    const LocalPlace& place = places[node];
    Transform local = place.matrix.value_or(Transform::Identity());
    if (!place.matrix) {
      local.linear() = place.rotation.normalized().toRotationMatrix() * place.scale.asDiagonal();
      local.translation() = place.translation;
    }
    local.makeAffine();
    const std::optional<NodeIndex> parent = rig.nodes[node].parent;
    transforms.push_back(parent ? Transform(transforms[*parent] * local) : local);
  }
  return transforms;
}

void rigid_frames(std::span<const Transform> transforms, NodeFrames& frames) {
  frames.clear();
  for (const Transform& transform : transforms) {
    const Vector3 y = transform.linear().col(1).normalized();
    const Vector3 z = transform.linear().col(2).normalized();
    frames.push_back({transform.translation(), y.isZero()
                                                   ? Rotation::Identity()
                                                   : turn_between(Vector3::UnitY(), Vector3::UnitZ(), y, z)});
  }
}

}  // namespace troupe::gltf
