#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "runtime/base/curves.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/reach.h"

namespace troupe {
namespace {

float any_angle(int lowest, int highest) {
  return radians(static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1))));
}

TEST(Tables, HaveTheStandardsNumbering) {
  EXPECT_EQ(index_of(Bap::l_elbow_flexion) + 1, 38U);
  EXPECT_EQ(index_of(Bap::root_tilt) + 1, 186U);
  EXPECT_EQ(index_of(Fap::pull_r_ear) + 1, 68U);
  EXPECT_EQ(std::ranges::count_if(all_joints, [](Joint joint) { return !rotations_of(joint).empty(); }), 87);
  EXPECT_TRUE(
      std::ranges::equal(rotations_of(Joint::l_wrist),
                         std::array{Bap::l_wrist_twisting, Bap::l_wrist_flexion, Bap::l_wrist_pivot}));
  EXPECT_EQ(mask_named("right_arm")->count(), 4U + 3 + 2 + 3 + 29);
}

TEST(Kinematics, ParametersTurnLimbsAsTheStandardSays) {
  const Skeleton skeleton = hanim_skeleton();
  BodyPose pose{};
  pose[Bap::l_shoulder_flexion] = pose[Bap::root_turn] = pi / 2;
  pose[Bap::root_frontal] = 1;
  // The elbow's offset from the shoulder, (-0.0015, -0.3019, -0.0295), swings forward to
  // (-0.0015, -0.0295, 0.3019). Its offset from the root is then (0.2014, 0.5841, 0.2355), which turns left.
  EXPECT_LT((frame_of(skeleton, pose, Joint::l_elbow).position - Vector3(0.2355F, 1.4081F, 0.8263F)).norm(),
            1e-5);
}

TEST(Kinematics, MirroredParametersGiveAMirroredBody) {
  const Skeleton skeleton = hanim_skeleton();
  EXPECT_TRUE(rc::check([&] {
    BodyPose pose{};
    for (const Bap bap : all_baps) {
      if (on_side(Side::right, bap) == bap) continue;
      pose[bap] = any_angle(-90, 90);
      pose[on_side(Side::right, bap)] = mirror_sign(Side::right, bap) * pose[bap];
    }
    const JointFrames frames = frames_of(skeleton, {pose});
    for (const Joint tip : {Joint::l_thumb3, Joint::l_pinky3, Joint::l_metatarsal}) {
      RC_ASSERT(
          (frames[tip].position.cwiseProduct(Vector3(-1, 1, 1)) - frames[on_side(Side::right, tip)].position)
              .norm() < 1e-4);
    }
  }));
}

TEST(Rotations, EveryBallJointsAnglesComeBack) {
  EXPECT_TRUE(rc::check([] {
    const Joint joint = *rc::gen::element(Joint::root, Joint::l_shoulder, Joint::r_wrist, Joint::vl5,
                                          Joint::sacroiliac, Joint::r_thumb1, Joint::l_index1);
    BodyPose pose{};
    for (const Bap bap : rotations_of(joint))
      pose[bap] = any_angle(-9, 9) * 30;  // Gimbal lock is among these.
    BodyPose near = pose;
    set_rotation(joint, rotation_of(joint, pose), near);
    for (const Bap bap : rotations_of(joint)) RC_ASSERT(std::abs(near[bap] - pose[bap]) < 1e-3);
    BodyPose far{};
    set_rotation(joint, rotation_of(joint, pose), far);
    RC_ASSERT(rotation_of(joint, far).angularDistance(rotation_of(joint, pose)) < 1e-3);
  }));
}

TEST(Reaching, PutsTheWristWhereverItCanGoAndSaysWhatIsLeft) {
  const Skeleton skeleton = hanim_skeleton();
  const JointFrame base = frame_of(skeleton, {}, Joint::l_acromioclavicular);
  EXPECT_TRUE(rc::check([&] {
    BodyPose source{};
    for (const Bap bap : rotations_of(Joint::l_shoulder)) source[bap] = any_angle(-170, 170);
    source[Bap::l_elbow_flexion] = any_angle(15, 140);
    const Vector3 goal = frame_of(skeleton, source, Joint::l_wrist).position;
    BodyPose pose{};
    RC_ASSERT(reach(skeleton, base, {Joint::l_wrist, goal, {0.1F, -1, 0}}, pose) < 1e-4);
    RC_ASSERT((frame_of(skeleton, pose, Joint::l_wrist).position - goal).norm() < 1e-4);
  }));
  BodyPose pose{};
  const Vector3 far = skeleton.centre[Joint::l_shoulder] + Vector3(0, 0, 2);
  EXPECT_NEAR(reach(skeleton, base, {Joint::l_wrist, far, -Vector3::UnitY()}, pose), 2 - 0.573, 0.002);
}

}  // namespace
}  // namespace troupe
