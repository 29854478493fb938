#include "runtime/avatar/spring_bones.h"

#include <utility>

namespace troupe {
namespace {

/// Steps to a second. VRM's drag is for one step, and authors tune it at this rate.
constexpr std::size_t spring_rate = 60;
constexpr std::size_t steps_between_poses = spring_rate / SecondaryMotion::trail_rate;

/// Here a frame is a rigid motion, from the modelled pose to the world.
Vector3 moved(const JointFrame& motion, const Vector3& point) {
  return motion.position + motion.rotation * point;
}

JointFrame motion_from(const JointFrame& from, const JointFrame& to) {
  const Rotation turn = to.rotation * from.rotation.conjugate();
  return {to.position - turn * from.position, turn};
}

void find_motions(const Model& model, std::span<const JointFrames> path, std::size_t step,
                  JointFrames& motions) {
  const JointFrames& before = path[step / steps_between_poses];
  const JointFrames& after = path[std::min(step / steps_between_poses + 1, path.size() - 1)];
  const float share = static_cast<float>(step % steps_between_poses) / steps_between_poses;
  for (const Joint joint : all_joints) {
    const JointFrame &from = before[joint], &to = after[joint];
    const float way_round = std::copysign(share, from.rotation.dot(to.rotation));
    const Rotation turn(
        Eigen::Vector4f((1 - share) * from.rotation.coeffs() + way_round * to.rotation.coeffs()));
    motions[joint] = motion_from(model.modelled[index_of(joint)],
                                 {from.position + share * (to.position - from.position), turn.normalized()});
  }
}

/// The move that takes a ball out of a collider.
Vector3 push_from(const SpringCollider& collider, const Vector3& centre, float radius) {
  const Vector3 axis = collider.to - collider.from;
  const float along =
      std::clamp((centre - collider.from).dot(axis) / std::max(axis.squaredNorm(), 1e-12F), 0.0F, 1.0F);
  const Vector3 away = centre - collider.from - along * axis;
  const float reach = collider.radius + radius;
  return away.squaredNorm() < reach * reach ? Vector3((reach - away.norm()) * away.normalized())
                                            : Vector3::Zero();
}

struct SpringTail {
  Vector3 now, before;
};

/// One step of Verlet integration, for a bone from `head` that would rest along `at_rest`.
void advance(const SpringJoint& spring, const Vector3& head, const Vector3& at_rest,
             std::span<const SpringCollider> colliders, SpringTail& tail) {
  const auto at_length = [&, length = at_rest.norm()](const Vector3& point) -> Vector3 {
    return head + length * (point - head).normalized();
  };
  const Vector3 pull = spring.stiffness * at_rest.normalized() + spring.gravity;
  Vector3 next = at_length(tail.now + (1 - spring.drag) * (tail.now - tail.before) + pull / spring_rate);
  for (const std::size_t collider : spring.colliders) {
    if (const Vector3 push = push_from(colliders[collider], next, spring.radius); !push.isZero(0))
      next = at_length(next + push);
  }
  tail = {next, tail.now};
}

}  // namespace

SpringBones::SpringBones(SpringRig springs, const Rig& rig, const BoneMap& bones,
                         std::vector<Joint> node_joints)
    : colliders_(std::move(springs.colliders)),
      node_joints_(std::move(node_joints)),
      node_links_(rig.nodes.size()) {
  std::vector<SpringJoint*> own(rig.nodes.size());
  for (SpringJoint& spring : springs.joints) own[spring.node] = &spring;
  for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
    // The performance moves the body's own bones.
    if (plays_a_joint(bones, node)) continue;
    if (const std::optional<NodeIndex> parent = rig.nodes[node].parent)
      node_links_[node] = node_links_[*parent];
    const Vector3& head = rig.rest[node].position;
    if (own[node] == nullptr || (own[node]->tail - head).norm() < 1e-4F) continue;
    links_.push_back({std::move(*own[node]), head, node_links_[node]});
    node_links_[node] = links_.size() - 1;
  }
}

void SpringBones::attach(std::size_t surface, std::span<const NodeSkin> skins) {
  for (std::size_t vertex = 0; vertex < skins.size(); ++vertex) {
    for (const auto& [node, weight] : skins[vertex]) {
      if (weight > 0 && node_links_[node])
        attachments_.push_back({surface, vertex, *node_links_[node], weight});
    }
  }
}

std::vector<JointFrame> SpringBones::simulate(const Model& model, std::span<const JointFrames> path) const {
  std::vector<JointFrame> swung(links_.size());
  std::vector<SpringTail> tails(links_.size());
  std::vector<SpringCollider> colliders = colliders_;
  JointFrames motions;
  find_motions(model, path, 0, motions);
  for (std::size_t i = 0; i < links_.size(); ++i)
    tails[i].now = tails[i].before =
        moved(motions[node_joints_[links_[i].spring.node]], links_[i].spring.tail);
  for (std::size_t step = 1; step <= (path.size() - 1) * steps_between_poses; ++step) {
    const JointFrames earlier = motions;
    find_motions(model, path, step, motions);
    for (std::size_t i = 0; i < colliders.size(); ++i) {
      const JointFrame& carrier = motions[node_joints_[colliders[i].node]];
      colliders[i].from = moved(carrier, colliders_[i].from);
      colliders[i].to = moved(carrier, colliders_[i].to);
    }
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const auto& [spring, modelled_head, above] = links_[i];
      if (spring.centre) {
        const Joint centre = node_joints_[*spring.centre];
        const JointFrame shared = motion_from(earlier[centre], motions[centre]);
        tails[i] = {moved(shared, tails[i].now), moved(shared, tails[i].before)};
      }
      const JointFrame& base = above ? swung[*above] : motions[node_joints_[spring.node]];
      const Vector3 head = moved(base, modelled_head);
      const Vector3 at_rest = base.rotation * (spring.tail - modelled_head);
      advance(spring, head, at_rest, colliders, tails[i]);
      const Rotation turn = turn_between(at_rest, tails[i].now - head) * base.rotation;
      swung[i] = {head - turn * modelled_head, turn};
    }
  }
  return swung;
}

void SpringBones::swing(const Model& model, std::span<const JointFrames> path, PosedBody& posed) const {
  // The vertices are already where the body's bones carry them, so each link adds only its difference from
  // that.
  std::vector<JointFrame> differences = simulate(model, path);
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Joint carrier = node_joints_[links_[i].spring.node];
    differences[i] =
        motion_from(motion_from(model.modelled[index_of(carrier)], path.back()[carrier]), differences[i]);
  }
  const PosedVertex* last = nullptr;
  PosedVertex carried;
  for (const auto& [surface, index, link, weight] : attachments_) {
    PosedVertex& vertex = posed.surfaces[surface][index];
    if (std::exchange(last, &vertex) != &vertex) carried = vertex;
    vertex.position += weight * (moved(differences[link], carried.position) - carried.position);
    vertex.normal += weight * (differences[link].rotation * carried.normal - carried.normal);
  }
}

}  // namespace troupe
