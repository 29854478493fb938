#include "runtime/mesh/bones.h"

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

  // Twist is measured from about where the armhole faces, so the sleeve is not wrung as the arm rises. It is
  // undefined only opposite that, through the chest, where no arm goes.
  const Rotation middle = turn_between(-Vector3::UnitY(), Vector3(outward(side), -0.3F, 0.2F));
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
    const Vector3 shift = to[bone].position - turn * from[bone].position;
    motions[bone] = {turn.coeffs(), (Rotation(0, shift.x(), shift.y(), shift.z()) * turn).coeffs() / 2,
                     (Eigen::Translation3f(shift) * turn).matrix()};
  }
  return motions;
}

void carry(const Mesh& mesh, const BoneMotions& motions, std::vector<PosedVertex>& posed) {
  posed.resize(mesh.vertices.size());
  for (std::size_t i = 0; i < posed.size(); ++i) {
    const Vertex& vertex = mesh.vertices[i];
    const Eigen::Vector4f point = vertex.position.homogeneous();
    const BoneMotion& heaviest = motions[vertex.skin.influences[0].bone];
    if (vertex.skin.influences[1].weight == 0) {
      posed[i] = {(heaviest.matrix * point).head<3>(), heaviest.matrix.topLeftCorner<3, 3>() * vertex.normal};
      continue;
    }
    Eigen::Vector4f turns = Eigen::Vector4f::Zero();
    Eigen::Vector4f shifts = Eigen::Vector4f::Zero();
    Eigen::Vector4f points = Eigen::Vector4f::Zero();
    for (const auto& [bone, weight] : vertex.skin.influences) {
      if (weight == 0) break;
      const BoneMotion& motion = motions[bone];
      const float signed_weight = std::copysign(weight, motion.turn.dot(heaviest.turn));
      turns += signed_weight * motion.turn;
      shifts += signed_weight * motion.shift;
      points += weight * (motion.matrix * point);
    }
    const float to_unit = 1 / turns.norm();
    const Rotation turn(to_unit * turns);
    const Vector3 shift = (Rotation(2 * to_unit * shifts) * turn.conjugate()).vec();
    posed[i] = {(turn * vertex.position + shift + points.head<3>()) / 2, turn * vertex.normal};
  }
}

}  // namespace troupe
