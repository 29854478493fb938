#include "runtime/body/joints.h"

namespace troupe {
namespace {

struct JointRow {
  std::string_view name;
  Joint parent;
  Joint on_the_right;
};

constexpr PerJoint<JointRow> joint_rows = {{{
    {"HumanoidRoot", Joint::root, Joint::root},
    {"sacroiliac", Joint::root, Joint::sacroiliac},
    {"l_hip", Joint::sacroiliac, Joint::r_hip},
    {"l_knee", Joint::l_hip, Joint::r_knee},
    {"l_ankle", Joint::l_knee, Joint::r_ankle},
    {"l_subtalar", Joint::l_ankle, Joint::r_subtalar},
    {"l_midtarsal", Joint::l_subtalar, Joint::r_midtarsal},
    {"l_metatarsal", Joint::l_midtarsal, Joint::r_metatarsal},
    {"r_hip", Joint::sacroiliac, Joint::r_hip},
    {"r_knee", Joint::r_hip, Joint::r_knee},
    {"r_ankle", Joint::r_knee, Joint::r_ankle},
    {"r_subtalar", Joint::r_ankle, Joint::r_subtalar},
    {"r_midtarsal", Joint::r_subtalar, Joint::r_midtarsal},
    {"r_metatarsal", Joint::r_midtarsal, Joint::r_metatarsal},
    {"vl5", Joint::root, Joint::vl5},
    {"vl4", Joint::vl5, Joint::vl4},
    {"vl3", Joint::vl4, Joint::vl3},
    {"vl2", Joint::vl3, Joint::vl2},
    {"vl1", Joint::vl2, Joint::vl1},
    {"vt12", Joint::vl1, Joint::vt12},
    {"vt11", Joint::vt12, Joint::vt11},
    {"vt10", Joint::vt11, Joint::vt10},
    {"vt9", Joint::vt10, Joint::vt9},
    {"vt8", Joint::vt9, Joint::vt8},
    {"vt7", Joint::vt8, Joint::vt7},
    {"vt6", Joint::vt7, Joint::vt6},
    {"vt5", Joint::vt6, Joint::vt5},
    {"vt4", Joint::vt5, Joint::vt4},
    {"vt3", Joint::vt4, Joint::vt3},
    {"vt2", Joint::vt3, Joint::vt2},
    {"vt1", Joint::vt2, Joint::vt1},
    {"vc7", Joint::vt1, Joint::vc7},
    {"vc6", Joint::vc7, Joint::vc6},
    {"vc5", Joint::vc6, Joint::vc5},
    {"vc4", Joint::vc5, Joint::vc4},
    {"vc3", Joint::vc4, Joint::vc3},
    {"vc2", Joint::vc3, Joint::vc2},
    {"vc1", Joint::vc2, Joint::vc1},
    {"skullbase", Joint::vc1, Joint::skullbase},
    {"l_sternoclavicular", Joint::vt1, Joint::r_sternoclavicular},
    {"l_acromioclavicular", Joint::l_sternoclavicular, Joint::r_acromioclavicular},
    {"l_shoulder", Joint::l_acromioclavicular, Joint::r_shoulder},
    {"l_elbow", Joint::l_shoulder, Joint::r_elbow},
    {"l_wrist", Joint::l_elbow, Joint::r_wrist},
    {"l_thumb1", Joint::l_wrist, Joint::r_thumb1},
    {"l_thumb2", Joint::l_thumb1, Joint::r_thumb2},
    {"l_thumb3", Joint::l_thumb2, Joint::r_thumb3},
    {"l_index0", Joint::l_wrist, Joint::r_index0},
    {"l_index1", Joint::l_index0, Joint::r_index1},
    {"l_index2", Joint::l_index1, Joint::r_index2},
    {"l_index3", Joint::l_index2, Joint::r_index3},
    {"l_middle0", Joint::l_wrist, Joint::r_middle0},
    {"l_middle1", Joint::l_middle0, Joint::r_middle1},
    {"l_middle2", Joint::l_middle1, Joint::r_middle2},
    {"l_middle3", Joint::l_middle2, Joint::r_middle3},
    {"l_ring0", Joint::l_wrist, Joint::r_ring0},
    {"l_ring1", Joint::l_ring0, Joint::r_ring1},
    {"l_ring2", Joint::l_ring1, Joint::r_ring2},
    {"l_ring3", Joint::l_ring2, Joint::r_ring3},
    {"l_pinky0", Joint::l_wrist, Joint::r_pinky0},
    {"l_pinky1", Joint::l_pinky0, Joint::r_pinky1},
    {"l_pinky2", Joint::l_pinky1, Joint::r_pinky2},
    {"l_pinky3", Joint::l_pinky2, Joint::r_pinky3},
    {"r_sternoclavicular", Joint::vt1, Joint::r_sternoclavicular},
    {"r_acromioclavicular", Joint::r_sternoclavicular, Joint::r_acromioclavicular},
    {"r_shoulder", Joint::r_acromioclavicular, Joint::r_shoulder},
    {"r_elbow", Joint::r_shoulder, Joint::r_elbow},
    {"r_wrist", Joint::r_elbow, Joint::r_wrist},
    {"r_thumb1", Joint::r_wrist, Joint::r_thumb1},
    {"r_thumb2", Joint::r_thumb1, Joint::r_thumb2},
    {"r_thumb3", Joint::r_thumb2, Joint::r_thumb3},
    {"r_index0", Joint::r_wrist, Joint::r_index0},
    {"r_index1", Joint::r_index0, Joint::r_index1},
    {"r_index2", Joint::r_index1, Joint::r_index2},
    {"r_index3", Joint::r_index2, Joint::r_index3},
    {"r_middle0", Joint::r_wrist, Joint::r_middle0},
    {"r_middle1", Joint::r_middle0, Joint::r_middle1},
    {"r_middle2", Joint::r_middle1, Joint::r_middle2},
    {"r_middle3", Joint::r_middle2, Joint::r_middle3},
    {"r_ring0", Joint::r_wrist, Joint::r_ring0},
    {"r_ring1", Joint::r_ring0, Joint::r_ring1},
    {"r_ring2", Joint::r_ring1, Joint::r_ring2},
    {"r_ring3", Joint::r_ring2, Joint::r_ring3},
    {"r_pinky0", Joint::r_wrist, Joint::r_pinky0},
    {"r_pinky1", Joint::r_pinky0, Joint::r_pinky1},
    {"r_pinky2", Joint::r_pinky1, Joint::r_pinky2},
    {"r_pinky3", Joint::r_pinky2, Joint::r_pinky3},
    {"l_eyeball_joint", Joint::skullbase, Joint::r_eyeball_joint},
    {"r_eyeball_joint", Joint::skullbase, Joint::r_eyeball_joint},
    {"l_eyelid_joint", Joint::skullbase, Joint::r_eyelid_joint},
    {"r_eyelid_joint", Joint::skullbase, Joint::r_eyelid_joint},
    {"l_eyebrow_joint", Joint::skullbase, Joint::r_eyebrow_joint},
    {"r_eyebrow_joint", Joint::skullbase, Joint::r_eyebrow_joint},
    {"temporomandibular", Joint::skullbase, Joint::temporomandibular},
}}};

}  // namespace

std::string_view name_of(Joint joint) { return joint_rows[joint].name; }

Joint parent_of(Joint joint) { return joint_rows[joint].parent; }

bool is_within(Joint joint, Joint ancestor) {
  while (joint > ancestor) joint = parent_of(joint);
  return joint == ancestor;
}

Joint on_side(Side side, Joint left_joint) {
  return side == Side::left ? left_joint : joint_rows[left_joint].on_the_right;
}

}  // namespace troupe
