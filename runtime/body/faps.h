#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

#include "runtime/base/enum_array.h"

namespace troupe {

/// MPEG-4's facial animation parameters. The standard's number is the value plus one.
enum class Fap : std::uint8_t {
  // clang-format off
  viseme, expression, open_jaw, lower_t_midlip, raise_b_midlip, stretch_l_cornerlip, stretch_r_cornerlip,
  lower_t_lip_lm, lower_t_lip_rm, raise_b_lip_lm, raise_b_lip_rm, raise_l_cornerlip, raise_r_cornerlip,
  thrust_jaw, shift_jaw, push_b_lip, push_t_lip, depress_chin, close_t_l_eyelid, close_t_r_eyelid,
  close_b_l_eyelid, close_b_r_eyelid, yaw_l_eyeball, yaw_r_eyeball, pitch_l_eyeball, pitch_r_eyeball,
  thrust_l_eyeball, thrust_r_eyeball, dilate_l_pupil, dilate_r_pupil, raise_l_i_eyebrow, raise_r_i_eyebrow,
  raise_l_m_eyebrow, raise_r_m_eyebrow, raise_l_o_eyebrow, raise_r_o_eyebrow, squeeze_l_eyebrow,
  squeeze_r_eyebrow, puff_l_cheek, puff_r_cheek, lift_l_cheek, lift_r_cheek, shift_tongue_tip,
  raise_tongue_tip, thrust_tongue_tip, raise_tongue, tongue_roll, head_pitch, head_yaw, head_roll,
  lower_t_midlip_o, raise_b_midlip_o, stretch_l_cornerlip_o, stretch_r_cornerlip_o, lower_t_lip_lm_o,
  lower_t_lip_rm_o, raise_b_lip_lm_o, raise_b_lip_rm_o, raise_l_cornerlip_o, raise_r_cornerlip_o,
  stretch_l_nose, stretch_r_nose, raise_nose, bend_nose, raise_l_ear, raise_r_ear, pull_l_ear, pull_r_ear,
  // clang-format on
};

inline constexpr std::size_t fap_count = 68;
inline constexpr auto all_faps = all_values<Fap, fap_count>();

/// A set of face parameters, indexed by `index_of(fap)`.
using FaceMask = std::bitset<fap_count>;

/// What one unit of a parameter is: 1/1024 of a distance on the neutral face, or 1e-5 rad.
enum class FapUnit : std::uint8_t {
  none,
  iris_diameter,
  eye_separation,
  eye_nose,
  mouth_nose,
  mouth_width,
  angle
};

inline constexpr float radians_per_fap_unit = 1e-5F;

struct FapInfo {
  std::string_view name;
  FapUnit unit;
  int lowest;  ///< The standard's range, in the parameter's unit.
  int highest;
};

const FapInfo& info_of(Fap fap);

/// Parameters 1 and 2 choose visemes and expressions; all others move one point.
constexpr bool is_low_level(Fap fap) { return fap >= Fap::open_jaw; }

/// The parameter that does the same on the other side of the face, or `fap` itself.
Fap twin_of(Fap fap);

/// The mouth shapes of speech, in the standard's order.
enum class Viseme : std::uint8_t { sil, pp, ff, th, dd, kk, ch, ss, nn, rr, aa, e, ih, oh, ou };

inline constexpr std::size_t viseme_count = 15;
inline constexpr EnumNames<Viseme, viseme_count> viseme_names = {
    {"sil", "pp", "ff", "th", "dd", "kk", "ch", "ss", "nn", "rr", "aa", "e", "ih", "oh", "ou"}};

/// The expressions that parameter 2 selects, in the standard's order.
enum class Emotion : std::uint8_t { neutral, joy, sadness, anger, fear, disgust, surprise };

inline constexpr std::size_t emotion_count = 7;
inline constexpr EnumNames<Emotion, emotion_count> emotion_names = {
    {"neutral", "joy", "sadness", "anger", "fear", "disgust", "surprise"}};

}  // namespace troupe
