#include "runtime/fba/tables.h"

namespace troupe::fba {
namespace {

// clang-format off
constexpr std::array<TableRow, fap_count - 2> face_rows = {{
    {4, 18, 18, 6},   {2, 10, 10, 3},   {2, 31, 31, 10},  {2, 10, 10, 3},   {2, 10, 10, 3},    // 3
    {2, 10, 10, 3},   {2, 10, 10, 3},   {2, 31, 31, 10},  {2, 31, 31, 10},  {2, 10, 10, 3},    // 8
    {2, 10, 10, 3},   {1, 10, 10, 3},   {1, 18, 18, 6},   {1, 18, 18, 6},   {1, 18, 18, 6},    // 13
    {1, 7, 7, 3},     {1, 18, 18, 10},  {1, 18, 18, 10},  {1, 10, 10, 4},   {1, 10, 10, 4},    // 18
    {128, 20, 20, 7}, {128, 20, 20, 7}, {128, 15, 15, 5}, {128, 15, 15, 5}, {1, 10, 10, 3},    // 23
    {1, 10, 10, 3},   {1, 7, 7, 2},     {1, 7, 7, 2},     {2, 15, 15, 6},   {2, 15, 15, 6},    // 28
    {2, 15, 15, 6},   {2, 15, 15, 6},   {2, 15, 15, 6},   {2, 15, 15, 6},   {1, 15, 15, 5},    // 33
    {1, 15, 15, 5},   {2, 15, 15, 5},   {2, 15, 15, 5},   {2, 10, 10, 3},   {2, 10, 10, 3},    // 38
    {1, 18, 18, 7},   {1, 18, 18, 7},   {1, 18, 18, 7},   {1, 18, 18, 7},   {512, 18, 18, 7},  // 43
    {170, 31, 31, 10},{170, 31, 31, 10},{170, 31, 31, 10},{2, 10, 10, 3},   {2, 31, 31, 10},   // 48
    {2, 10, 10, 3},   {2, 10, 10, 3},   {2, 10, 10, 3},   {2, 10, 10, 3},   {2, 31, 31, 10},   // 53
    {2, 31, 31, 10},  {2, 10, 10, 3},   {2, 10, 10, 3},   {1, 9, 9, 2},     {1, 9, 9, 2},      // 58
    {1, 12, 12, 3},   {1, 15, 15, 3},   {1, 15, 15, 4},   {1, 15, 15, 4},   {1, 15, 15, 5},    // 63
    {1, 15, 15, 5},                                                                            // 68
}};

constexpr std::array<TableRow, bap_count> body_rows = {{
    {64, 16, 16, 10, "sacroiliac_tilt"},
    {64, 16, 16, 10, "sacroiliac_torsion"},
    {64, 16, 16, 10, "sacroiliac_roll"},
    {128, 21, 21, 10, "l_hip_flexion"}, {128, 21, 21, 10, "r_hip_flexion"},
    {128, 16, 8, 10, "l_hip_abduct"}, {128, 16, 8, 10, "r_hip_abduct"},
    {256, 16, 16, 6, "l_hip_twisting"}, {256, 16, 16, 6, "r_hip_twisting"},
    {128, 25, 3, 10, "l_knee_flexion"}, {128, 25, 3, 10, "r_knee_flexion"},
    {256, 16, 16, 6, "l_knee_twisting"}, {256, 16, 16, 6, "r_knee_twisting"},
    {128, 13, 13, 10, "l_ankle_flexion"}, {128, 13, 13, 10, "r_ankle_flexion"},
    {256, 16, 16, 6, "l_ankle_twisting"}, {256, 16, 16, 6, "r_ankle_twisting"},
    {256, 13, 13, 10, "l_subtalar_flexion"}, {256, 13, 13, 10, "r_subtalar_flexion"},
    {256, 3, 3, 2, "l_midtarsal_twisting"}, {256, 3, 3, 2, "r_midtarsal_twisting"},
    {256, 13, 13, 10, "l_metatarsal_flexion"}, {256, 13, 13, 10, "r_metatarsal_flexion"},
    {128, 1, 4, 2, "l_sternoclavicular_abduct"}, {128, 4, 1, 2, "r_sternoclavicular_abduct"},
    {128, 2, 2, 1, "l_sternoclavicular_rotate"}, {128, 2, 2, 1, "r_sternoclavicular_rotate"},
    {128, 1, 6, 2, "l_acromioclavicular_abduct"}, {128, 6, 1, 2, "r_acromioclavicular_abduct"},
    {128, 6, 6, 2, "l_acromioclavicular_rotate"}, {128, 6, 6, 2, "r_acromioclavicular_rotate"},
    {64, 18, 31, 10, "l_shoulder_flexion"}, {64, 18, 31, 10, "r_shoulder_flexion"},
    {64, 4, 31, 10, "l_shoulder_abduct"}, {64, 31, 4, 10, "r_shoulder_abduct"},
    {256, 16, 16, 6, "l_shoulder_twisting"}, {256, 16, 16, 6, "r_shoulder_twisting"},
    {64, 1, 26, 10, "l_elbow_flexion"}, {64, 1, 26, 10, "r_elbow_flexion"},
    {256, 16, 16, 6, "l_elbow_twisting"}, {256, 16, 16, 6, "r_elbow_twisting"},
    {128, 16, 16, 10, "l_wrist_flexion"}, {128, 16, 16, 10, "r_wrist_flexion"},
    {128, 11, 11, 6, "l_wrist_pivot"}, {128, 11, 11, 6, "r_wrist_pivot"},
    {256, 11, 11, 6, "l_wrist_twisting"}, {256, 11, 11, 6, "r_wrist_twisting"},
    {128, 31, 31, 10, "skullbase_roll"},
    {128, 31, 31, 10, "skullbase_torsion"},
    {128, 31, 31, 10, "skullbase_tilt"},
    {256, 4, 4, 2, "vc1_roll"}, {256, 4, 4, 2, "vc1_torsion"}, {256, 4, 4, 2, "vc1_tilt"},
    {128, 11, 11, 6, "vc2_roll"}, {128, 11, 11, 6, "vc2_torsion"}, {128, 11, 11, 6, "vc2_tilt"},
    {256, 4, 4, 2, "vc3_roll"}, {256, 4, 4, 2, "vc3_torsion"}, {256, 4, 4, 2, "vc3_tilt"},
    {128, 11, 11, 6, "vc4_roll"}, {128, 11, 11, 6, "vc4_torsion"}, {128, 11, 11, 6, "vc4_tilt"},
    {256, 4, 4, 2, "vc5_roll"}, {256, 4, 4, 2, "vc5_torsion"}, {256, 4, 4, 2, "vc5_tilt"},
    {256, 4, 4, 2, "vc6_roll"}, {256, 4, 4, 2, "vc6_torsion"}, {256, 4, 4, 2, "vc6_tilt"},
    {256, 4, 4, 2, "vc7_roll"}, {256, 4, 4, 2, "vc7_torsion"}, {256, 4, 4, 2, "vc7_tilt"},
    {128, 11, 11, 6, "vt1_roll"}, {128, 11, 11, 6, "vt1_torsion"}, {128, 11, 11, 6, "vt1_tilt"},
    {256, 4, 4, 2, "vt2_roll"}, {256, 4, 4, 2, "vt2_torsion"}, {256, 4, 4, 2, "vt2_tilt"},
    {256, 4, 4, 2, "vt3_roll"}, {256, 4, 4, 2, "vt3_torsion"}, {256, 4, 4, 2, "vt3_tilt"},
    {256, 4, 4, 2, "vt4_roll"}, {256, 4, 4, 2, "vt4_torsion"}, {256, 4, 4, 2, "vt4_tilt"},
    {256, 4, 4, 2, "vt5_roll"}, {256, 4, 4, 2, "vt5_torsion"}, {256, 4, 4, 2, "vt5_tilt"},
    {128, 11, 11, 6, "vt6_roll"}, {128, 11, 11, 6, "vt6_torsion"}, {128, 11, 11, 6, "vt6_tilt"},
    {256, 4, 4, 2, "vt7_roll"}, {256, 4, 4, 2, "vt7_torsion"}, {256, 4, 4, 2, "vt7_tilt"},
    {256, 4, 4, 2, "vt8_roll"}, {256, 4, 4, 2, "vt8_torsion"}, {256, 4, 4, 2, "vt8_tilt"},
    {256, 4, 4, 2, "vt9_roll"}, {256, 4, 4, 2, "vt9_torsion"}, {256, 4, 4, 2, "vt9_tilt"},
    {128, 11, 11, 6, "vt10_roll"}, {128, 11, 11, 6, "vt10_torsion"}, {128, 11, 11, 6, "vt10_tilt"},
    {256, 4, 4, 2, "vt11_roll"}, {256, 4, 4, 2, "vt11_torsion"}, {256, 4, 4, 2, "vt11_tilt"},
    {256, 4, 4, 2, "vt12_roll"}, {256, 4, 4, 2, "vt12_torsion"}, {256, 4, 4, 2, "vt12_tilt"},
    {128, 11, 11, 6, "vl1_roll"}, {128, 11, 11, 6, "vl1_torsion"}, {128, 11, 11, 6, "vl1_tilt"},
    {256, 4, 4, 2, "vl2_roll"}, {256, 4, 4, 2, "vl2_torsion"}, {256, 4, 4, 2, "vl2_tilt"},
    {128, 11, 11, 6, "vl3_roll"}, {128, 11, 11, 6, "vl3_torsion"}, {128, 11, 11, 6, "vl3_tilt"},
    {256, 4, 4, 2, "vl4_roll"}, {256, 4, 4, 2, "vl4_torsion"}, {256, 4, 4, 2, "vl4_tilt"},
    {128, 11, 11, 6, "vl5_roll"}, {128, 11, 11, 6, "vl5_torsion"}, {128, 11, 11, 6, "vl5_tilt"},
    {512, 4, 4, 2, "l_pinky0_flexion"}, {512, 4, 4, 2, "r_pinky0_flexion"},
    {128, 19, 4, 4, "l_pinky1_flexion"}, {128, 19, 4, 4, "r_pinky1_flexion"},
    {128, 7, 2, 2, "l_pinky1_pivot"}, {128, 2, 7, 2, "r_pinky1_pivot"},
    {256, 3, 6, 2, "l_pinky1_twisting"}, {256, 6, 3, 2, "r_pinky1_twisting"},
    {128, 23, 1, 4, "l_pinky2_flexion"}, {128, 23, 1, 4, "r_pinky2_flexion"},
    {128, 16, 1, 4, "l_pinky3_flexion"}, {128, 16, 1, 4, "r_pinky3_flexion"},
    {256, 3, 3, 2, "l_ring0_flexion"}, {256, 3, 3, 2, "r_ring0_flexion"},
    {128, 19, 6, 4, "l_ring1_flexion"}, {128, 19, 6, 4, "r_ring1_flexion"},
    {128, 4, 2, 2, "l_ring1_pivot"}, {128, 2, 4, 2, "r_ring1_pivot"},
    {256, 4, 4, 2, "l_ring1_twisting"}, {256, 4, 4, 2, "r_ring1_twisting"},
    {128, 23, 1, 4, "l_ring2_flexion"}, {128, 23, 1, 4, "r_ring2_flexion"},
    {128, 16, 1, 4, "l_ring3_flexion"}, {128, 16, 1, 4, "r_ring3_flexion"},
    {256, 2, 2, 2, "l_middle0_flexion"}, {256, 2, 2, 2, "r_middle0_flexion"},
    {128, 19, 6, 4, "l_middle1_flexion"}, {128, 19, 6, 4, "r_middle1_flexion"},
    {128, 3, 3, 2, "l_middle1_pivot"}, {128, 3, 3, 2, "r_middle1_pivot"},
    {256, 3, 3, 2, "l_middle1_twisting"}, {256, 3, 3, 2, "r_middle1_twisting"},
    {128, 23, 1, 4, "l_middle2_flexion"}, {128, 23, 1, 4, "r_middle2_flexion"},
    {128, 16, 1, 4, "l_middle3_flexion"}, {128, 16, 1, 4, "r_middle3_flexion"},
    {256, 1, 1, 1, "l_index0_flexion"}, {256, 1, 1, 1, "r_index0_flexion"},
    {128, 19, 6, 4, "l_index1_flexion"}, {128, 19, 6, 4, "r_index1_flexion"},
    {128, 2, 4, 1, "l_index1_pivot"}, {128, 4, 2, 1, "r_index1_pivot"},
    {256, 4, 3, 2, "l_index1_twisting"}, {256, 3, 4, 2, "r_index1_twisting"},
    {128, 23, 1, 4, "l_index2_flexion"}, {128, 23, 1, 4, "r_index2_flexion"},
    {128, 16, 1, 4, "l_index3_flexion"}, {128, 16, 1, 4, "r_index3_flexion"},
    {128, 8, 16, 4, "l_thumb1_flexion"}, {128, 16, 8, 4, "r_thumb1_flexion"},
    {128, 2, 18, 4, "l_thumb1_pivot"}, {128, 18, 2, 4, "r_thumb1_pivot"},
    {256, 12, 2, 4, "l_thumb1_twisting"}, {256, 12, 2, 4, "r_thumb1_twisting"},
    {128, 13, 1, 4, "l_thumb2_flexion"}, {128, 13, 1, 4, "r_thumb2_flexion"},
    {128, 16, 1, 4, "l_thumb3_flexion"}, {128, 16, 1, 4, "r_thumb3_flexion"},
    {64, 31, 31, 10, "root_vertical"}, {64, 31, 31, 10, "root_lateral"}, {64, 31, 31, 10, "root_frontal"},
    {64, 31, 31, 10, "root_turn"}, {64, 31, 31, 10, "root_roll"}, {64, 31, 31, 10, "root_tilt"},
}};
// clang-format on

}  // namespace

const TableRow& row_of(Fap fap) { return face_rows[index_of(fap) - 2]; }

const TableRow& row_of(Bap bap) { return body_rows[index_of(bap)]; }

}  // namespace troupe::fba
