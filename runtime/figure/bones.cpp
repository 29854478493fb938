#include "runtime/figure/bones.h"

namespace troupe {
namespace {

/// The part of a rotation that is about Y, along which the neutral arm lies.
float twist_of(const Rotation& rotation) { return wrap_angle(2 * std::atan2(rotation.y(), rotation.w())); }

JointFrame twisted(const JointFrame& frame, float angle) {
  return {frame.position, frame.rotation * turn_about(Vector3::UnitY(), angle)};
}

void add_twist_bones(const JointFrames& joints, Side side, BoneFrames& bones) {
  const JointFrame& collar = joints[on_side(side, Joint::l_acromioclavicular)];
  const JointFrame& shoulder = joints[on_side(side, Joint::l_shoulder)];
  const JointFrame& elbow = joints[on_side(side, Joint::l_elbow)];
  const JointFrame& wrist = joints[on_side(side, Joint::l_wrist)];

  // Twist is measured from the middle of the arm's range. It is undefined only opposite that, behind
  // the back, where no arm goes.
  const Rotation middle = turn_between(-Vector3::UnitY(), Vector3(outward(side), -0.3F, 0.8F));
  const float upper = twist_of((collar.rotation * middle).conjugate() * shoulder.rotation);
  bones[bone_of(side, TwistBone::upper_arm_top)] = twisted(shoulder, -0.85F * upper);
  bones[bone_of(side, TwistBone::upper_arm_middle)] = twisted(shoulder, -0.4F * upper);

  const float at_elbow = twist_of(shoulder.rotation.conjugate() * elbow.rotation);
  const float at_wrist = twist_of(elbow.rotation.conjugate() * wrist.rotation);
  bones[bone_of(side, TwistBone::forearm_top)] = twisted(elbow, -at_elbow);
  bones[bone_of(side, TwistBone::forearm_middle)] = twisted(elbow, (at_wrist - at_elbow) / 2);
  bones[bone_of(side, TwistBone::forearm_end)] = twisted(elbow, at_wrist);
}

}  // namespace

Vector3 on_modelled_arm(const Skeleton& skeleton, const Vector3& point) {
  const Vector3& shoulder = skeleton.centre[Joint::l_shoulder];
  return shoulder + turn_about(Vector3::UnitZ(), modelled_arm_angle) * (point - shoulder);
}

BoneFrames bone_frames(const JointFrames& joints) {
  BoneFrames bones;
  std::ranges::copy(joints, bones.begin());
  for (const Side side : both_sides) add_twist_bones(joints, side, bones);
  return bones;
}

BoneFrames modelled_frames(const Skeleton& skeleton) {
  Pose pose;
  pose.body[Bap::l_shoulder_abduct] = modelled_arm_angle;
  pose.body[Bap::r_shoulder_abduct] = -modelled_arm_angle;
  return bone_frames(frames_of(skeleton, pose));
}

BoneMotions motions_between(const BoneFrames& from, const BoneFrames& to) {
  BoneMotions motions;
  for (std::size_t bone = 0; bone < bone_count; ++bone) {
    const Rotation turn = to[bone].rotation * from[bone].rotation.conjugate();
    const Vector3 half_shift = (to[bone].position - turn * from[bone].position) / 2;
    motions[bone] = {turn.coeffs(),
                     (Rotation(0, half_shift.x(), half_shift.y(), half_shift.z()) * turn).coeffs()};
  }
  return motions;
}

void carry(const Mesh& mesh, const BoneMotions& motions, std::vector<PosedVertex>& posed) {
  posed.resize(mesh.vertices.size());
  for (std::size_t i = 0; i < posed.size(); ++i) {
    const Vertex& vertex = mesh.vertices[i];
    const Eigen::Vector4f& heaviest = motions[vertex.skin.influences[0].bone].turn;
    BoneMotion sum{Eigen::Vector4f::Zero(), Eigen::Vector4f::Zero()};
    for (const auto& [bone, weight] : vertex.skin.influences) {
      if (weight == 0) break;
      const float signed_weight = std::copysign(weight, motions[bone].turn.dot(heaviest));
      sum.turn += signed_weight * motions[bone].turn;
      sum.shift += signed_weight * motions[bone].shift;
    }
    const float to_unit = 1 / sum.turn.norm();
    const Rotation turn(to_unit * sum.turn);
    const Vector3 shift = (Rotation(2 * to_unit * sum.shift) * turn.conjugate()).vec();
    posed[i] = {turn * vertex.position + shift, turn * vertex.normal};
  }
}

}  // namespace troupe
