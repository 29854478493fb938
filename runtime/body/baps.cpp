#include "runtime/body/baps.h"

#include <algorithm>
#include <numbers>

namespace troupe {
namespace {

constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;

constexpr EnumArray<Bap, BapInfo, bap_count> bap_rows = {{{
    {Joint::sacroiliac, {-1, 0, 0}},               // 1 tilt
    {Joint::sacroiliac, {0, 1, 0}},                // 2 torsion
    {Joint::sacroiliac, {0, 0, 1}},                // 3 roll
    {Joint::l_hip, {-1, 0, 0}},                    // 4 flexion
    {Joint::r_hip, {-1, 0, 0}},                    // 5 flexion
    {Joint::l_hip, {0, 0, 1}},                     // 6 abduct
    {Joint::r_hip, {0, 0, 1}},                     // 7 abduct
    {Joint::l_hip, {0, -1, 0}},                    // 8 twisting
    {Joint::r_hip, {0, -1, 0}},                    // 9 twisting
    {Joint::l_knee, {-1, 0, 0}},                   // 10 flexion
    {Joint::r_knee, {-1, 0, 0}},                   // 11 flexion
    {Joint::l_knee, {0, -1, 0}},                   // 12 twisting
    {Joint::r_knee, {0, -1, 0}},                   // 13 twisting
    {Joint::l_ankle, {-1, 0, 0}},                  // 14 flexion
    {Joint::r_ankle, {-1, 0, 0}},                  // 15 flexion
    {Joint::l_ankle, {0, -1, 0}},                  // 16 twisting
    {Joint::r_ankle, {0, -1, 0}},                  // 17 twisting
    {Joint::l_subtalar, {0, 0, 1}},                // 18 flexion
    {Joint::r_subtalar, {0, 0, 1}},                // 19 flexion
    {Joint::l_midtarsal, {0, 0, 1}},               // 20 twisting
    {Joint::r_midtarsal, {0, 0, 1}},               // 21 twisting
    {Joint::l_metatarsal, {-1, 0, 0}},             // 22 flexion
    {Joint::r_metatarsal, {-1, 0, 0}},             // 23 flexion
    {Joint::l_sternoclavicular, {0, 0, 1}},        // 24 abduct
    {Joint::r_sternoclavicular, {0, 0, 1}},        // 25 abduct
    {Joint::l_sternoclavicular, {0, 1, 0}},        // 26 rotate
    {Joint::r_sternoclavicular, {0, 1, 0}},        // 27 rotate
    {Joint::l_acromioclavicular, {0, 0, 1}},       // 28 abduct
    {Joint::r_acromioclavicular, {0, 0, 1}},       // 29 abduct
    {Joint::l_acromioclavicular, {0, 1, 0}},       // 30 rotate
    {Joint::r_acromioclavicular, {0, 1, 0}},       // 31 rotate
    {Joint::l_shoulder, {-1, 0, 0}},               // 32 flexion
    {Joint::r_shoulder, {-1, 0, 0}},               // 33 flexion
    {Joint::l_shoulder, {0, 0, 1}},                // 34 abduct
    {Joint::r_shoulder, {0, 0, 1}},                // 35 abduct
    {Joint::l_shoulder, {0, -1, 0}},               // 36 twisting
    {Joint::r_shoulder, {0, -1, 0}},               // 37 twisting
    {Joint::l_elbow, {-1, 0, 0}},                  // 38 flexion
    {Joint::r_elbow, {-1, 0, 0}},                  // 39 flexion
    {Joint::l_elbow, {0, -1, 0}},                  // 40 twisting
    {Joint::r_elbow, {0, -1, 0}},                  // 41 twisting
    {Joint::l_wrist, {0, 0, 1}},                   // 42 flexion
    {Joint::r_wrist, {0, 0, -1}},                  // 43 flexion
    {Joint::l_wrist, {-1, 0, 0}},                  // 44 pivot
    {Joint::r_wrist, {-1, 0, 0}},                  // 45 pivot
    {Joint::l_wrist, {0, -1, 0}},                  // 46 twisting
    {Joint::r_wrist, {0, -1, 0}},                  // 47 twisting
    {Joint::skullbase, {0, 0, 1}},                 // 48 roll
    {Joint::skullbase, {0, 1, 0}},                 // 49 torsion
    {Joint::skullbase, {-1, 0, 0}},                // 50 tilt
    {Joint::vc1, {0, 0, 1}},                       // 51 roll
    {Joint::vc1, {0, 1, 0}},                       // 52 torsion
    {Joint::vc1, {-1, 0, 0}},                      // 53 tilt
    {Joint::vc2, {0, 0, 1}},                       // 54 roll
    {Joint::vc2, {0, 1, 0}},                       // 55 torsion
    {Joint::vc2, {-1, 0, 0}},                      // 56 tilt
    {Joint::vc3, {0, 0, 1}},                       // 57 roll
    {Joint::vc3, {0, 1, 0}},                       // 58 torsion
    {Joint::vc3, {-1, 0, 0}},                      // 59 tilt
    {Joint::vc4, {0, 0, 1}},                       // 60 roll
    {Joint::vc4, {0, 1, 0}},                       // 61 torsion
    {Joint::vc4, {-1, 0, 0}},                      // 62 tilt
    {Joint::vc5, {0, 0, 1}},                       // 63 roll
    {Joint::vc5, {0, 1, 0}},                       // 64 torsion
    {Joint::vc5, {-1, 0, 0}},                      // 65 tilt
    {Joint::vc6, {0, 0, 1}},                       // 66 roll
    {Joint::vc6, {0, 1, 0}},                       // 67 torsion
    {Joint::vc6, {-1, 0, 0}},                      // 68 tilt
    {Joint::vc7, {0, 0, 1}},                       // 69 roll
    {Joint::vc7, {0, 1, 0}},                       // 70 torsion
    {Joint::vc7, {-1, 0, 0}},                      // 71 tilt
    {Joint::vt1, {0, 0, 1}},                       // 72 roll
    {Joint::vt1, {0, 1, 0}},                       // 73 torsion
    {Joint::vt1, {-1, 0, 0}},                      // 74 tilt
    {Joint::vt2, {0, 0, 1}},                       // 75 roll
    {Joint::vt2, {0, 1, 0}},                       // 76 torsion
    {Joint::vt2, {-1, 0, 0}},                      // 77 tilt
    {Joint::vt3, {0, 0, 1}},                       // 78 roll
    {Joint::vt3, {0, 1, 0}},                       // 79 torsion
    {Joint::vt3, {-1, 0, 0}},                      // 80 tilt
    {Joint::vt4, {0, 0, 1}},                       // 81 roll
    {Joint::vt4, {0, 1, 0}},                       // 82 torsion
    {Joint::vt4, {-1, 0, 0}},                      // 83 tilt
    {Joint::vt5, {0, 0, 1}},                       // 84 roll
    {Joint::vt5, {0, 1, 0}},                       // 85 torsion
    {Joint::vt5, {-1, 0, 0}},                      // 86 tilt
    {Joint::vt6, {0, 0, 1}},                       // 87 roll
    {Joint::vt6, {0, 1, 0}},                       // 88 torsion
    {Joint::vt6, {-1, 0, 0}},                      // 89 tilt
    {Joint::vt7, {0, 0, 1}},                       // 90 roll
    {Joint::vt7, {0, 1, 0}},                       // 91 torsion
    {Joint::vt7, {-1, 0, 0}},                      // 92 tilt
    {Joint::vt8, {0, 0, 1}},                       // 93 roll
    {Joint::vt8, {0, 1, 0}},                       // 94 torsion
    {Joint::vt8, {-1, 0, 0}},                      // 95 tilt
    {Joint::vt9, {0, 0, 1}},                       // 96 roll
    {Joint::vt9, {0, 1, 0}},                       // 97 torsion
    {Joint::vt9, {-1, 0, 0}},                      // 98 tilt
    {Joint::vt10, {0, 0, 1}},                      // 99 roll
    {Joint::vt10, {0, 1, 0}},                      // 100 torsion
    {Joint::vt10, {-1, 0, 0}},                     // 101 tilt
    {Joint::vt11, {0, 0, 1}},                      // 102 roll
    {Joint::vt11, {0, 1, 0}},                      // 103 torsion
    {Joint::vt11, {-1, 0, 0}},                     // 104 tilt
    {Joint::vt12, {0, 0, 1}},                      // 105 roll
    {Joint::vt12, {0, 1, 0}},                      // 106 torsion
    {Joint::vt12, {-1, 0, 0}},                     // 107 tilt
    {Joint::vl1, {0, 0, 1}},                       // 108 roll
    {Joint::vl1, {0, 1, 0}},                       // 109 torsion
    {Joint::vl1, {-1, 0, 0}},                      // 110 tilt
    {Joint::vl2, {0, 0, 1}},                       // 111 roll
    {Joint::vl2, {0, 1, 0}},                       // 112 torsion
    {Joint::vl2, {-1, 0, 0}},                      // 113 tilt
    {Joint::vl3, {0, 0, 1}},                       // 114 roll
    {Joint::vl3, {0, 1, 0}},                       // 115 torsion
    {Joint::vl3, {-1, 0, 0}},                      // 116 tilt
    {Joint::vl4, {0, 0, 1}},                       // 117 roll
    {Joint::vl4, {0, 1, 0}},                       // 118 torsion
    {Joint::vl4, {-1, 0, 0}},                      // 119 tilt
    {Joint::vl5, {0, 0, 1}},                       // 120 roll
    {Joint::vl5, {0, 1, 0}},                       // 121 torsion
    {Joint::vl5, {-1, 0, 0}},                      // 122 tilt
    {Joint::l_pinky0, {0, 0, 1}},                  // 123 flexion
    {Joint::r_pinky0, {0, 0, -1}},                 // 124 flexion
    {Joint::l_pinky1, {0, 0, 1}},                  // 125 flexion
    {Joint::r_pinky1, {0, 0, -1}},                 // 126 flexion
    {Joint::l_pinky1, {1, 0, 0}},                  // 127 pivot
    {Joint::r_pinky1, {-1, 0, 0}},                 // 128 pivot
    {Joint::l_pinky1, {0, -1, 0}},                 // 129 twisting
    {Joint::r_pinky1, {0, -1, 0}},                 // 130 twisting
    {Joint::l_pinky2, {0, 0, 1}},                  // 131 flexion
    {Joint::r_pinky2, {0, 0, -1}},                 // 132 flexion
    {Joint::l_pinky3, {0, 0, 1}},                  // 133 flexion
    {Joint::r_pinky3, {0, 0, -1}},                 // 134 flexion
    {Joint::l_ring0, {0, 0, 1}},                   // 135 flexion
    {Joint::r_ring0, {0, 0, -1}},                  // 136 flexion
    {Joint::l_ring1, {0, 0, 1}},                   // 137 flexion
    {Joint::r_ring1, {0, 0, -1}},                  // 138 flexion
    {Joint::l_ring1, {1, 0, 0}},                   // 139 pivot
    {Joint::r_ring1, {-1, 0, 0}},                  // 140 pivot
    {Joint::l_ring1, {0, -1, 0}},                  // 141 twisting
    {Joint::r_ring1, {0, -1, 0}},                  // 142 twisting
    {Joint::l_ring2, {0, 0, 1}},                   // 143 flexion
    {Joint::r_ring2, {0, 0, -1}},                  // 144 flexion
    {Joint::l_ring3, {0, 0, 1}},                   // 145 flexion
    {Joint::r_ring3, {0, 0, -1}},                  // 146 flexion
    {Joint::l_middle0, {0, 0, 1}},                 // 147 flexion
    {Joint::r_middle0, {0, 0, -1}},                // 148 flexion
    {Joint::l_middle1, {0, 0, 1}},                 // 149 flexion
    {Joint::r_middle1, {0, 0, -1}},                // 150 flexion
    {Joint::l_middle1, {1, 0, 0}},                 // 151 pivot
    {Joint::r_middle1, {-1, 0, 0}},                // 152 pivot
    {Joint::l_middle1, {0, -1, 0}},                // 153 twisting
    {Joint::r_middle1, {0, -1, 0}},                // 154 twisting
    {Joint::l_middle2, {0, 0, 1}},                 // 155 flexion
    {Joint::r_middle2, {0, 0, -1}},                // 156 flexion
    {Joint::l_middle3, {0, 0, 1}},                 // 157 flexion
    {Joint::r_middle3, {0, 0, -1}},                // 158 flexion
    {Joint::l_index0, {0, 0, 1}},                  // 159 flexion
    {Joint::r_index0, {0, 0, -1}},                 // 160 flexion
    {Joint::l_index1, {0, 0, 1}},                  // 161 flexion
    {Joint::r_index1, {0, 0, -1}},                 // 162 flexion
    {Joint::l_index1, {1, 0, 0}},                  // 163 pivot
    {Joint::r_index1, {-1, 0, 0}},                 // 164 pivot
    {Joint::l_index1, {0, -1, 0}},                 // 165 twisting
    {Joint::r_index1, {0, -1, 0}},                 // 166 twisting
    {Joint::l_index2, {0, 0, 1}},                  // 167 flexion
    {Joint::r_index2, {0, 0, -1}},                 // 168 flexion
    {Joint::l_index3, {0, 0, 1}},                  // 169 flexion
    {Joint::r_index3, {0, 0, -1}},                 // 170 flexion
    {Joint::l_thumb1, {0, diagonal, diagonal}},    // 171 flexion
    {Joint::r_thumb1, {0, -diagonal, -diagonal}},  // 172 flexion
    {Joint::l_thumb1, {1, 0, 0}},                  // 173 pivot
    {Joint::r_thumb1, {-1, 0, 0}},                 // 174 pivot
    {Joint::l_thumb1, {0, -diagonal, diagonal}},   // 175 twisting
    {Joint::r_thumb1, {0, -diagonal, diagonal}},   // 176 twisting
    {Joint::l_thumb2, {0, diagonal, diagonal}},    // 177 flexion
    {Joint::r_thumb2, {0, -diagonal, -diagonal}},  // 178 flexion
    {Joint::l_thumb3, {0, diagonal, diagonal}},    // 179 flexion
    {Joint::r_thumb3, {0, -diagonal, -diagonal}},  // 180 flexion
    {Joint::root, {0, 1, 0}},                      // 181 translation
    {Joint::root, {1, 0, 0}},                      // 182 translation
    {Joint::root, {0, 0, 1}},                      // 183 translation
    {Joint::root, {0, 1, 0}},                      // 184 turn
    {Joint::root, {0, 0, 1}},                      // 185 roll
    {Joint::root, {-1, 0, 0}},                     // 186 tilt
}}};

struct JointRotations {
  std::array<Bap, 3> baps{};
  std::size_t count = 0;
};

// Parameters apply in number order, except that twisting comes first at the ankle and the wrist.
constexpr PerJoint<JointRotations> joint_rotations = [] {
  PerJoint<JointRotations> table{};
  for (const Bap bap : all_baps) {
    JointRotations& rotations = table[bap_rows[bap].joint];
    if (!is_translation(bap)) rotations.baps[rotations.count++] = bap;
  }
  for (const Joint joint : {Joint::l_ankle, Joint::r_ankle, Joint::l_wrist, Joint::r_wrist}) {
    auto& [baps, count] = table[joint];
    std::rotate(baps.begin(), baps.begin() + count - 1, baps.begin() + count);
  }
  return table;
}();

}  // namespace

const BapInfo& info_of(Bap bap) { return bap_rows[bap]; }

std::span<const Bap> rotations_of(Joint joint) {
  return {joint_rotations[joint].baps.data(), joint_rotations[joint].count};
}

Bap on_side(Side side, Bap left_bap) {
  const Joint joint = info_of(left_bap).joint;
  // The standard numbers each right parameter directly after its left one.
  return on_side(side, joint) == joint ? left_bap : static_cast<Bap>(index_of(left_bap) + 1);
}

float mirror_sign(Side side, Bap left_bap) {
  if (side == Side::left) return 1;
  const Axis from = info_of(left_bap).axis;
  const Axis to = info_of(on_side(side, left_bap)).axis;
  // A mirror flips X of a direction, but Y and Z of an axis of rotation.
  const float agreement = from.x * to.x - from.y * to.y - from.z * to.z;
  return (agreement > 0) != is_translation(left_bap) ? 1.0F : -1.0F;
}

}  // namespace troupe
