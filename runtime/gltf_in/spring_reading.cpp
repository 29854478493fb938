#include "runtime/gltf_in/spring_reading.h"

#include <fmt/core.h>

namespace troupe::gltf {
namespace {

/// Each frame tries every pair of a joint and one of its colliders many times.
struct SpringLimits {
  std::size_t joints = 4'000;
  std::size_t colliders = 1'000;
  std::size_t pairs = 100'000;
  float number = 1e4F;
};

constexpr SpringLimits spring_limits;

float amount_in(const JsonView& value, float otherwise) {
  return std::clamp(value.number(otherwise), 0.0F, spring_limits.number);
}

/// Version 0 writes a vector as an object, and version 1 as a list.
Vector3 vector_in(const JsonView& value, Vector3 vector) {
  if (value && value.json().is_object()) {
    vector = {value["x"].number(0), value["y"].number(0), value["z"].number(0)};
  } else {
    value.read({vector.data(), 3});
  }
  return vector.cwiseMax(-spring_limits.number).cwiseMin(spring_limits.number);
}

/// Exporters of version 0 write -1 for a node that is missing.
bool is_given(const JsonView& reference) { return reference.number(-1) >= 0; }

class SpringReader {
 public:
  explicit SpringReader(const NodeTree& tree) : tree_(tree) {}

  void read_version_0(const JsonView& animation) {
    for (const JsonView& group : animation["colliderGroups"].items()) {
      std::vector<std::size_t>& members = groups_.emplace_back();
      if (!is_given(group["node"])) continue;
      for (const JsonView& ball : group["colliders"].items()) {
        // Offsets were left in Unity's space, whose Z is reversed.
        const Vector3 centre = vector_in(ball["offset"], Vector3::Zero()).cwiseProduct(Vector3(1, 1, -1));
        members.push_back(rig_.colliders.size());
        add_collider(group["node"], centre, centre, ball);
      }
    }
    for (const JsonView& group : animation["boneGroups"].items()) {
      const SpringJoint settings = with_settings(shared_by(group), group, "stiffiness");
      for (const JsonView& top : group["bones"].items()) {
        if (is_given(top)) add_branch(tree_.named_by(top), settings, top);
      }
    }
  }

  void read_version_1(const JsonView& extension) {
    for (const JsonView& collider : extension["colliders"].items()) {
      const JsonView capsule = collider["shape"]["capsule"];
      const JsonView shape = capsule ? capsule : collider["shape"]["sphere"];
      const Vector3 from = vector_in(shape["offset"], Vector3::Zero());
      add_collider(collider["node"], from, capsule ? vector_in(shape["tail"], Vector3::Zero()) : from, shape);
    }
    for (const JsonView& group : extension["colliderGroups"].items()) {
      std::vector<std::size_t>& members = groups_.emplace_back();
      for (const JsonView& member : group["colliders"].items())
        members.push_back(member.index(rig_.colliders.size()));
    }
    for (const JsonView& spring : extension["springs"].items()) {
      const SpringJoint shared = shared_by(spring);
      const std::vector<JsonView> joints = spring["joints"].items();
      for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
        add_joint(with_settings(shared, joints[i], "stiffness"), tree_.named_by(joints[i]["node"]),
                  place_of(tree_.named_by(joints[i + 1]["node"])), joints[i]);
      }
    }
  }

  SpringRig finish() { return std::move(rig_); }

 private:
  Vector3 place_of(NodeIndex node) const { return tree_.rig.rest[node].position; }

  void add_collider(const JsonView& reference, const Vector3& from, const Vector3& to,
                    const JsonView& shape) {
    reference.require(rig_.colliders.size() < spring_limits.colliders,
                      "it is past the limit of 1,000 colliders");
    const NodeIndex node = tree_.named_by(reference);
    rig_.colliders.push_back(
        {node, tree_.transforms[node] * from, tree_.transforms[node] * to, amount_in(shape["radius"], 0)});
  }

  void count_pairs(std::size_t more, const JsonView& source) {
    pairs_ += more;
    source.require(pairs_ <= spring_limits.pairs,
                   "it is past the limit of 100,000 pairs of a joint and a collider");
  }

  /// What all the joints of one spring have in common.
  SpringJoint shared_by(const JsonView& spring) {
    SpringJoint joint{.tail = Vector3::Zero()};
    if (is_given(spring["center"])) joint.centre = tree_.named_by(spring["center"]);
    for (const JsonView& reference : spring["colliderGroups"].items()) {
      if (!is_given(reference)) continue;
      const std::vector<std::size_t>& members = groups_[reference.index(groups_.size())];
      count_pairs(members.size(), reference);
      joint.colliders.insert(joint.colliders.end(), members.begin(), members.end());
    }
    return joint;
  }

  static SpringJoint with_settings(SpringJoint joint, const JsonView& settings, std::string_view stiffness) {
    joint.stiffness = amount_in(settings[stiffness], 1);
    joint.gravity =
        amount_in(settings["gravityPower"], 0) * vector_in(settings["gravityDir"], -Vector3::UnitY());
    joint.drag = std::min(amount_in(settings["dragForce"], 0.5F), 1.0F);
    joint.radius = amount_in(settings["hitRadius"], 0);
    return joint;
  }

  void add_joint(SpringJoint joint, NodeIndex node, const Vector3& tail, const JsonView& source) {
    source.require(rig_.joints.size() < spring_limits.joints, "it is past the limit of 4,000 joints");
    count_pairs(joint.colliders.size(), source);
    joint.node = node;
    joint.tail = tail;
    rig_.joints.push_back(std::move(joint));
  }

  /// In version 0 all that hangs from a spring swings too, and a last bone goes on for 7 cm.
  void add_branch(NodeIndex node, const SpringJoint& settings, const JsonView& source) {
    constexpr float last_bone = 0.07F;
    const std::vector<JsonView> children = tree_.nodes[node]["children"].items();
    const Vector3 way = place_of(node) - place_of(tree_.rig.nodes[node].parent.value_or(node));
    add_joint(settings, node,
              children.empty() ? Vector3(place_of(node) + last_bone * way.normalized())
                               : place_of(tree_.named_by(children[0])),
              source);
    for (const JsonView& child : children) add_branch(tree_.named_by(child), settings, source);
  }

  const NodeTree& tree_;
  SpringRig rig_;
  std::vector<std::vector<std::size_t>> groups_;  ///< Of colliders.
  std::size_t pairs_ = 0;
};

}  // namespace

Result<SpringRig> read_springs(const JsonView& root, const NodeTree& tree) {
  try {
    SpringReader reader(tree);
    if (root.extension("VRMC_vrm") || !root.extension("VRM")) {
      reader.read_version_1(root.extension("VRMC_springBone"));
    } else {
      reader.read_version_0(root.extension("VRM")["secondaryAnimation"]);
    }
    return reader.finish();
  } catch (const JsonFault& fault) {
    return Error{fmt::format("at '{}' {}", fault.path, fault.problem)};
  }
}

}  // namespace troupe::gltf
