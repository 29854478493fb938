#include "runtime/motion/face_blend.h"

#include "runtime/base/curves.h"
#include "runtime/figure/drawn_gaze.h"

namespace troupe {
namespace {

/// Lids are in their parameters' unit, in which 1024 is the whole opening. At rest the middle of the pupil
/// lies 473 below the upper lid, and 551 above the lower.
struct BlendLimits {
  float upper_lid = 270;  ///< How far a sum of faces may close it toward the pupil.
  float lower_lid = 240;
  float squint = 560;  ///< Both lids together: up to here the eye is meant to be open,
  float shut = 900;    ///< and from here to be shut.
  float pupil_hidden =
      450;  ///< An upper lid that has come this far toward the pupil begins to stop following it,
  float pupil_left = 700;  ///< and from here stays down.
  float whole_opening = 1024;
  float lid_per_radian = 950;  ///< The upper lid follows a look down less than the pupil does.
  float lowest_corner = -310;  ///< Of the lips.
  float highest_corner = 360;
  float tightest_brows = 110;
  float widest_eye_yaw = radians(42);
  float widest_eye_pitch = radians(35);
};

constexpr BlendLimits blend_limits;

struct EyeFaps {
  Fap upper, lower, pitch;
};

constexpr PerSide<EyeFaps> eye_faps = {
    {{{Fap::close_t_l_eyelid, Fap::close_b_l_eyelid, Fap::pitch_l_eyeball},
      {Fap::close_t_r_eyelid, Fap::close_b_r_eyelid, Fap::pitch_r_eyeball}}}};

}  // namespace

void FaceBlend::add(const FacePose& face, float weight) {
  if (weight == 0 || face == FacePose{}) return;
  ++faces_;
  add_scaled(sum_, face, weight);
  // Where one face fades into another, the heavier keeps all its say, or the sum would dip between them.
  const float say = std::min(2 * weight, 1.0F);
  for (const Fap fap : all_faps) {
    asked_.lowest[fap] = std::min(asked_.lowest[fap], say * face[fap]);
    asked_.highest[fap] = std::max(asked_.highest[fap], say * face[fap]);
  }
  for (const Side side : both_sides) {
    const auto [upper, lower, pitch] = eye_faps[side];
    const float drop = pupil_drop(weight * face[pitch]);
    LidWishes& lids = lids_[side];
    lids.upper_cover = std::max({lids.upper_cover, say * face[upper] - drop, weight * face[upper] - drop});
    lids.lower_cover = std::max({lids.lower_cover, say * face[lower] + drop, weight * face[lower] + drop});
    lids.upper = std::max(lids.upper, weight * face[upper]);
    lids.lower = std::max(lids.lower, weight * face[lower]);
    lids.shut = std::max(lids.shut, ease_between(blend_limits.squint, blend_limits.shut,
                                                 weight * (face[upper] + face[lower])));
  }
}

FacePose FaceBlend::within(const FaceRange& range) const {
  if (faces_ <= 1) return sum_;
  FacePose face{};
  for (const Fap fap : all_faps) {
    face[fap] = std::clamp(sum_[fap], std::min(range.lowest[fap], asked_.lowest[fap]),
                           std::max(range.highest[fap], asked_.highest[fap]));
  }
  for (const Side side : both_sides) {
    const LidWishes& lids = lids_[side];
    const float drop = pupil_drop(face[eye_faps[side].pitch]);
    const auto settle = [&](Fap lid, float clear_of_pupil, float wished) {
      const float open = std::min(face[lid], std::max(clear_of_pupil, range.lowest[lid]));
      // No wide-eyed face prises open an eye that another shuts.
      face[lid] = std::max(open, std::lerp(open, wished, lids.shut));
    };
    settle(eye_faps[side].upper, std::max(blend_limits.upper_lid, lids.upper_cover) + drop, lids.upper);
    settle(eye_faps[side].lower, std::max(blend_limits.lower_lid, lids.lower_cover) - drop, lids.lower);
  }
  return face;
}

const FaceRange& expression_range() {
  static const FaceRange range = [] {
    FaceRange made = flesh_range();
    const auto limit = [&](Fap left, float lowest, float highest) {
      made.lowest[left] = made.lowest[twin_of(left)] = lowest;
      made.highest[left] = made.highest[twin_of(left)] = highest;
    };
    const auto limit_turn = [&](Fap left, float angle) {
      limit(left, -angle / radians_per_fap_unit, angle / radians_per_fap_unit);
    };
    limit(Fap::raise_l_cornerlip, blend_limits.lowest_corner, blend_limits.highest_corner);
    limit(Fap::squeeze_l_eyebrow, made.lowest[Fap::squeeze_l_eyebrow], blend_limits.tightest_brows);
    limit_turn(Fap::yaw_l_eyeball, blend_limits.widest_eye_yaw);
    limit_turn(Fap::pitch_l_eyeball, blend_limits.widest_eye_pitch);
    return made;
  }();
  return range;
}

void pitch_eye(Side side, float pitch, FacePose& face) {
  const EyeFaps& faps = eye_faps[side];
  const float before = std::exchange(face[faps.pitch], pitch);
  const float upper = face[faps.upper];
  const float lower = face[faps.lower];
  const float drop = pupil_drop(pitch);
  const float dropped = drop - pupil_drop(before);
  const float open =
      ease_between(blend_limits.pupil_left, blend_limits.pupil_hidden, upper - pupil_drop(before));
  const auto move = [&](Fap lid, float by) {
    face[lid] = std::clamp(face[lid] + by, std::min(face[lid], flesh_range().lowest[lid]),
                           std::max(face[lid], blend_limits.whole_opening));
  };
  if (dropped <= 0) return move(faps.upper, open * dropped);
  move(faps.upper, std::min(dropped, (pitch - before) * radians_per_fap_unit * blend_limits.lid_per_radian));
  // The lower lid stays where it is until the pupil comes near.
  move(faps.lower, -open * std::clamp(lower + drop - blend_limits.lower_lid, 0.0F, dropped));
}

}  // namespace troupe
