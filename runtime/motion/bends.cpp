#include "runtime/motion/bends.h"

#include "runtime/body/joint_limits.h"

namespace troupe {
namespace {

struct VertebraShare {
  Joint joint;
  float of_bending;
  float of_turning;
};

// Only the vertebrae of MPEG-4's first two spine groups, which keeps a stream small.
constexpr VertebraShare spine_shares[] = {{Joint::vl5, 0.2F, 0.1F},
                                          {Joint::vl3, 0.2F, 0.15F},
                                          {Joint::vl1, 0.2F, 0.2F},
                                          {Joint::vt10, 0.2F, 0.3F},
                                          {Joint::vt6, 0.2F, 0.25F}};
constexpr VertebraShare neck_shares[] = {
    {Joint::vc4, 0.3F, 0.25F}, {Joint::vc2, 0.25F, 0.3F}, {Joint::skullbase, 0.45F, 0.45F}};

void share_out(std::span<const VertebraShare> shares, const Turn& turn, BodyPose& pose) {
  for (const VertebraShare& share : shares) {
    const std::span<const Bap> roll_torsion_tilt = rotations_of(share.joint);
    pose[roll_torsion_tilt[0]] -= turn.lean * share.of_bending;
    pose[roll_torsion_tilt[1]] += turn.turn * share.of_turning;
    pose[roll_torsion_tilt[2]] -= turn.bow * share.of_bending;
  }
}

}  // namespace

void bend_root(const Turn& turn, BodyPose& pose) {
  pose[Bap::root_roll] -= turn.lean;
  pose[Bap::root_turn] += turn.turn;
  pose[Bap::root_tilt] -= turn.bow;
}

void bend_spine(const Turn& turn, BodyPose& pose) { share_out(spine_shares, turn, pose); }

void bend_neck(const Turn& turn, BodyPose& pose) { share_out(neck_shares, turn, pose); }

void move_shoulder(Side side, float raise, float forward, BodyPose& pose) {
  add_mirrored(side, Bap::l_sternoclavicular_abduct, raise, pose);
  add_mirrored(side, Bap::l_sternoclavicular_rotate, -forward, pose);
}

void twist_forearm(Side side, float angle, BodyPose& pose) {
  constexpr float elbow_share = 0.62F;
  const auto set = [&](Bap left, float share) {
    pose[on_side(side, left)] = mirror_sign(side, left) * within_limits(left, angle * share);
  };
  set(Bap::l_elbow_twisting, elbow_share);
  set(Bap::l_wrist_twisting, 1 - elbow_share);
}

}  // namespace troupe
