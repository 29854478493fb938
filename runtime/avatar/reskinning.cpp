#include "runtime/avatar/reskinning.h"

namespace troupe {

/// An arm that twisted at its joints alone would pinch there.
Skin Reskinning::spread_along_arm(Joint joint, const Vector3& point) const {
  const bool upper = joint == Joint::l_shoulder || joint == Joint::r_shoulder;
  if (!upper && joint != Joint::l_elbow && joint != Joint::r_elbow) return skin_on(joint);
  static const std::array<SkinStop, 3> upper_arm = {{{0, skin_on(TwistBone::upper_arm_top)},
                                                     {0.45F, skin_on(TwistBone::upper_arm_middle)},
                                                     {0.85F, skin_on(Joint::l_shoulder)}}};
  static const std::array<SkinStop, 3> forearm = {{{0.1F, skin_on(TwistBone::forearm_top)},
                                                   {0.55F, skin_on(TwistBone::forearm_middle)},
                                                   {1, skin_on(TwistBone::forearm_end)}}};
  const Vector3& start = modelled_[index_of(joint)].position;
  const Vector3 bone = modelled_[index_of(joint) + 1].position - start;
  const Skin left = skin_at(upper ? upper_arm : forearm, (point - start).dot(bone) / bone.squaredNorm());
  return joint >= Joint::r_shoulder ? mirrored(left) : left;
}

void Reskinning::apply(RiggedSurface& rigged) const {
  for (std::size_t i = 0; i < rigged.skins.size(); ++i) {
    Vertex& vertex = rigged.surface.mesh.vertices[i];
    Skin skin;
    for (const auto& [node, weight] : rigged.skins[i]) {
      if (weight == 0) continue;
      add_scaled(skin,
                 rigged.is_rigid ? skin_on(joints_[node]) : spread_along_arm(joints_[node], vertex.position),
                 weight);
    }
    vertex.skin = normalised(skin);
  }
}

}  // namespace troupe
