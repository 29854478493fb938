#include "runtime/figure/face_limits.h"

#include <algorithm>
#include <cmath>

#include "runtime/base/curves.h"

namespace troupe {
namespace {

struct FapReach {
  Fap fap;  ///< The left one, where there are two.
  float lowest;
  float highest;
};

// clang-format off
constexpr std::array<FapReach, 32> fap_reaches = {{
    {Fap::open_jaw, 0, 1080}, {Fap::lower_t_midlip, -380, 200}, {Fap::raise_b_midlip, -1150, 250},
    {Fap::stretch_l_cornerlip, -230, 240}, {Fap::lower_t_lip_lm, -380, 200}, {Fap::raise_b_lip_lm, -1150, 250},
    {Fap::raise_l_cornerlip, -520, 450}, {Fap::thrust_jaw, 0, 300}, {Fap::shift_jaw, -160, 160},
    {Fap::push_b_lip, -200, 450}, {Fap::push_t_lip, -110, 450}, {Fap::depress_chin, -250, 250},
    {Fap::close_t_l_eyelid, -330, 1024}, {Fap::close_b_l_eyelid, -200, 600}, {Fap::thrust_l_eyeball, -20, 60},
    {Fap::dilate_l_pupil, -250, 420}, {Fap::raise_l_i_eyebrow, -220, 380}, {Fap::raise_l_m_eyebrow, -220, 380},
    {Fap::raise_l_o_eyebrow, -220, 380}, {Fap::squeeze_l_eyebrow, -120, 130}, {Fap::puff_l_cheek, -100, 200},
    {Fap::lift_l_cheek, 0, 200}, {Fap::shift_tongue_tip, -250, 250}, {Fap::raise_tongue_tip, -600, 600},
    {Fap::thrust_tongue_tip, -300, 600}, {Fap::raise_tongue, -300, 450}, {Fap::tongue_roll, 0, 157080},
    {Fap::stretch_l_nose, -80, 120}, {Fap::raise_nose, -120, 150}, {Fap::bend_nose, -150, 150},
    {Fap::raise_l_ear, -200, 200}, {Fap::pull_l_ear, -100, 200}}};

constexpr std::array<std::array<Fap, 2>, 10> inner_and_outer = {{
    {Fap::lower_t_midlip, Fap::lower_t_midlip_o}, {Fap::raise_b_midlip, Fap::raise_b_midlip_o},
    {Fap::stretch_l_cornerlip, Fap::stretch_l_cornerlip_o}, {Fap::stretch_r_cornerlip, Fap::stretch_r_cornerlip_o},
    {Fap::lower_t_lip_lm, Fap::lower_t_lip_lm_o}, {Fap::lower_t_lip_rm, Fap::lower_t_lip_rm_o},
    {Fap::raise_b_lip_lm, Fap::raise_b_lip_lm_o}, {Fap::raise_b_lip_rm, Fap::raise_b_lip_rm_o},
    {Fap::raise_l_cornerlip, Fap::raise_l_cornerlip_o}, {Fap::raise_r_cornerlip, Fap::raise_r_cornerlip_o}}};
// clang-format on

/// The parameters that move the upper and the lower lip toward each other, at three places along them.
constexpr std::array<std::array<Fap, 2>, 3> facing_lips = {{{Fap::lower_t_midlip, Fap::raise_b_midlip},
                                                            {Fap::lower_t_lip_lm, Fap::raise_b_lip_lm},
                                                            {Fap::lower_t_lip_rm, Fap::raise_b_lip_rm}}};

struct LipCoupling {
  float side_follows = 0.8F;  ///< The least share of the middle's opening that the sides make.
  float middle_follows = 0.4F;
  float jaw_slack = 330;  ///< How far the lower lip can drop before it takes the jaw along.
  float full_pressure = 120;
};

constexpr LipCoupling lip_coupling;

/// Files drive the inner lip, the outer lip or both; both must not move it twice as far.
float merged(float inner, float outer) {
  return std::max({inner, outer, 0.0F}) + std::min({inner, outer, 0.0F});
}

FacePose within_ranges(FacePose face) {
  for (float& value : face) value = std::isfinite(value) ? value : 0;
  for (const auto [inner, outer] : inner_and_outer) {
    face[inner] = merged(face[inner], face[outer]);
    face[outer] = 0;
  }
  for (const auto& [fap, lowest, highest] : fap_reaches) {
    for (const Fap either : {fap, twin_of(fap)}) face[either] = std::clamp(face[either], lowest, highest);
  }
  return face;
}

/// An opening lip is one curve, also where only some of its points are driven.
void couple_along_lip(FacePose& face, Fap middle, Fap left, Fap right) {
  const float wanted_middle = face[middle];
  const float widest_side = std::min(face[left], face[right]);
  if (widest_side < 0)
    face[middle] =
        std::min(wanted_middle, lip_coupling.middle_follows * widest_side + std::max(wanted_middle, 0.0F));
  if (wanted_middle >= 0) return;
  for (const Fap side : {left, right}) {
    face[side] = std::min(face[side], lip_coupling.side_follows * wanted_middle + std::max(face[side], 0.0F));
  }
}

}  // namespace

const FaceRange& flesh_range() {
  static const FaceRange range = [] {
    FaceRange made;
    made.lowest.fill(-HUGE_VALF);
    made.highest.fill(HUGE_VALF);
    for (const auto& [fap, lowest, highest] : fap_reaches) {
      made.lowest[fap] = made.lowest[twin_of(fap)] = lowest;
      made.highest[fap] = made.highest[twin_of(fap)] = highest;
    }
    for (const auto [inner, outer] : inner_and_outer) {
      made.lowest[outer] = made.lowest[inner];
      made.highest[outer] = made.highest[inner];
    }
    return made;
  }();
  return range;
}

FacePose within_reach(const FacePose& wanted) {
  FacePose face = within_ranges(wanted);
  couple_along_lip(face, Fap::lower_t_midlip, Fap::lower_t_lip_lm, Fap::lower_t_lip_rm);
  couple_along_lip(face, Fap::raise_b_midlip, Fap::raise_b_lip_lm, Fap::raise_b_lip_rm);
  for (const auto [upper, lower] : facing_lips) {
    const float upper_y = -face[upper];
    if (face[lower] <= upper_y) continue;
    face[lower] = std::clamp(face[lower] + upper_y, upper_y, face[lower]);
    face[upper] = -face[lower];
  }
  face[Fap::open_jaw] = std::max(face[Fap::open_jaw], -face[Fap::raise_b_midlip] - lip_coupling.jaw_slack);
  for (const Fap upper : {Fap::close_t_l_eyelid, Fap::close_t_r_eyelid}) {
    const float lower = face[upper == Fap::close_t_l_eyelid ? Fap::close_b_l_eyelid : Fap::close_b_r_eyelid];
    face[upper] = std::min(face[upper], 1024 - lower);
  }
  return face;
}

float lip_pressure(const FacePose& wanted) {
  const FacePose face = within_ranges(wanted);
  const float both = std::min(face[Fap::lower_t_midlip], face[Fap::raise_b_midlip]);
  return ease(2 * both / lip_coupling.full_pressure);
}

}  // namespace troupe
