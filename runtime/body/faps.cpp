#include "runtime/body/faps.h"

namespace troupe {
namespace {

constexpr EnumArray<Fap, FapInfo, fap_count> fap_rows = {{{
    {"viseme", FapUnit::none, 0, 63},
    {"expression", FapUnit::none, 0, 63},
    {"open_jaw", FapUnit::mouth_nose, 0, 4320},
    {"lower_t_midlip", FapUnit::mouth_nose, -1200, 1200},
    {"raise_b_midlip", FapUnit::mouth_nose, -3720, 3720},
    {"stretch_l_cornerlip", FapUnit::mouth_width, -1200, 1200},
    {"stretch_r_cornerlip", FapUnit::mouth_width, -1200, 1200},
    {"lower_t_lip_lm", FapUnit::mouth_nose, -1200, 1200},
    {"lower_t_lip_rm", FapUnit::mouth_nose, -1200, 1200},
    {"raise_b_lip_lm", FapUnit::mouth_nose, -3720, 3720},
    {"raise_b_lip_rm", FapUnit::mouth_nose, -3720, 3720},
    {"raise_l_cornerlip", FapUnit::mouth_nose, -1200, 1200},
    {"raise_r_cornerlip", FapUnit::mouth_nose, -1200, 1200},
    {"thrust_jaw", FapUnit::mouth_nose, 0, 600},
    {"shift_jaw", FapUnit::mouth_width, -1080, 1080},
    {"push_b_lip", FapUnit::mouth_nose, -1080, 1080},
    {"push_t_lip", FapUnit::mouth_nose, -1080, 1080},
    {"depress_chin", FapUnit::mouth_nose, -420, 420},
    {"close_t_l_eyelid", FapUnit::iris_diameter, -1080, 1080},
    {"close_t_r_eyelid", FapUnit::iris_diameter, -1080, 1080},
    {"close_b_l_eyelid", FapUnit::iris_diameter, -600, 600},
    {"close_b_r_eyelid", FapUnit::iris_diameter, -600, 600},
    {"yaw_l_eyeball", FapUnit::angle, -153600, 153600},
    {"yaw_r_eyeball", FapUnit::angle, -153600, 153600},
    {"pitch_l_eyeball", FapUnit::angle, -115200, 115200},
    {"pitch_r_eyeball", FapUnit::angle, -115200, 115200},
    {"thrust_l_eyeball", FapUnit::eye_separation, -600, 600},
    {"thrust_r_eyeball", FapUnit::eye_separation, -600, 600},
    {"dilate_l_pupil", FapUnit::iris_diameter, -420, 420},
    {"dilate_r_pupil", FapUnit::iris_diameter, -420, 420},
    {"raise_l_i_eyebrow", FapUnit::eye_nose, -1800, 1800},
    {"raise_r_i_eyebrow", FapUnit::eye_nose, -1800, 1800},
    {"raise_l_m_eyebrow", FapUnit::eye_nose, -1800, 1800},
    {"raise_r_m_eyebrow", FapUnit::eye_nose, -1800, 1800},
    {"raise_l_o_eyebrow", FapUnit::eye_nose, -1800, 1800},
    {"raise_r_o_eyebrow", FapUnit::eye_nose, -1800, 1800},
    {"squeeze_l_eyebrow", FapUnit::eye_separation, -900, 900},
    {"squeeze_r_eyebrow", FapUnit::eye_separation, -900, 900},
    {"puff_l_cheek", FapUnit::eye_separation, -1800, 1800},
    {"puff_r_cheek", FapUnit::eye_separation, -1800, 1800},
    {"lift_l_cheek", FapUnit::eye_nose, -1200, 1200},
    {"lift_r_cheek", FapUnit::eye_nose, -1200, 1200},
    {"shift_tongue_tip", FapUnit::mouth_width, -1080, 1080},
    {"raise_tongue_tip", FapUnit::mouth_nose, -1080, 1080},
    {"thrust_tongue_tip", FapUnit::mouth_width, -1080, 1080},
    {"raise_tongue", FapUnit::mouth_nose, -1080, 1080},
    {"tongue_roll", FapUnit::angle, 0, 153600},
    {"head_pitch", FapUnit::angle, -316200, 316200},
    {"head_yaw", FapUnit::angle, -316200, 316200},
    {"head_roll", FapUnit::angle, -316200, 316200},
    {"lower_t_midlip_o", FapUnit::mouth_nose, -1200, 1200},
    {"raise_b_midlip_o", FapUnit::mouth_nose, -3720, 3720},
    {"stretch_l_cornerlip_o", FapUnit::mouth_width, -1200, 1200},
    {"stretch_r_cornerlip_o", FapUnit::mouth_width, -1200, 1200},
    {"lower_t_lip_lm_o", FapUnit::mouth_nose, -1200, 1200},
    {"lower_t_lip_rm_o", FapUnit::mouth_nose, -1200, 1200},
    {"raise_b_lip_lm_o", FapUnit::mouth_nose, -3720, 3720},
    {"raise_b_lip_rm_o", FapUnit::mouth_nose, -3720, 3720},
    {"raise_l_cornerlip_o", FapUnit::mouth_nose, -1200, 1200},
    {"raise_r_cornerlip_o", FapUnit::mouth_nose, -1200, 1200},
    {"stretch_l_nose", FapUnit::eye_nose, -540, 540},
    {"stretch_r_nose", FapUnit::eye_nose, -540, 540},
    {"raise_nose", FapUnit::eye_nose, -680, 680},
    {"bend_nose", FapUnit::eye_nose, -900, 900},
    {"raise_l_ear", FapUnit::eye_nose, -900, 900},
    {"raise_r_ear", FapUnit::eye_nose, -900, 900},
    {"pull_l_ear", FapUnit::eye_nose, -900, 900},
    {"pull_r_ear", FapUnit::eye_nose, -900, 900},
}}};

// The standard numbers each right parameter directly after its left one.
constexpr bool is_left(Fap fap) {
  const std::string_view name = fap_rows[fap].name;
  return name.find("_l_") != std::string_view::npos || name.find("_lm") != std::string_view::npos;
}

}  // namespace

const FapInfo& info_of(Fap fap) { return fap_rows[fap]; }

Fap twin_of(Fap fap) {
  if (is_left(fap)) return all_faps[index_of(fap) + 1];
  if (is_low_level(fap) && is_left(all_faps[index_of(fap) - 1])) return all_faps[index_of(fap) - 1];
  return fap;
}

}  // namespace troupe
