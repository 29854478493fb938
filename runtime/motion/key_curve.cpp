#include "runtime/motion/key_curve.h"

#include "runtime/body/blend.h"
#include "runtime/body/joint_limits.h"

namespace troupe {
namespace {

/// One span of a cubic curve, between the middle two of four keys.
struct CubicSpan {
  std::array<float, 3> seconds;  ///< Zero where there is no key beyond the span.
  float along;
  float flow;

  /// The harmonic mean of two slopes keeps the curve monotone (Fritsch and Butland).
  static float slope_between(float before, float after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
  }

  float value(float a, float b, float c, float d) const {
    if (b == c) return b;
    const float slope = (c - b) / seconds[1];
    const float leaving = seconds[0] > 0 ? slope_between((b - a) / seconds[0], slope) : 0;
    const float arriving = seconds[2] > 0 ? slope_between(slope, (d - c) / seconds[2]) : 0;
    const float rest = 1 - along;
    return b + (c - b) * along * along * (3 - 2 * along) +
           flow * seconds[1] * along * rest * (leaving * rest - arriving * along);
  }
};

/// A shoulder's angles are singular with the arm out sideways, so it follows the curve as a rotation. Of the
/// two ways round it takes the one within its range, which from the hip to overhead is not the shorter.
void turn_shoulder(Side side, const std::array<const BodyPose*, 4>& poses, const CubicSpan& span,
                   BodyPose& pose) {
  const Joint joint = on_side(side, Joint::l_shoulder);
  const Eigen::Vector4f middle = shoulder_middle(side).coeffs();
  std::array<Eigen::Vector4f, 4> turns;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    turns[i] = rotation_of(joint, *poses[i]).coeffs();
    if (turns[i].dot(middle) < 0) turns[i] = -turns[i];
  }
  Eigen::Vector4f turn;
  for (Eigen::Index i = 0; i < 4; ++i)
    turn[i] = span.value(turns[0][i], turns[1][i], turns[2][i], turns[3][i]);
  set_rotation(joint, Rotation(turn.normalized()), pose);
}

}  // namespace

void KeyCurve::sample(Time time, const BodyMask& mask, const BodyPose& beneath, BodyPose& pose) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(keys, time, {}, &Key::time) - keys.begin());
  const std::size_t to = std::clamp<std::size_t>(next, 1, keys.size() - 1);
  const std::array around = {keys[to < 2 ? 0 : to - 2], keys[to - 1], keys[to],
                             keys[std::min(to + 1, keys.size() - 1)]};
  CubicSpan span{{}, progress(time, around[1].time, around[2].time), flow};
  std::array<const BodyPose*, 4> poses{};
  for (std::size_t i = 0; i < around.size(); ++i) {
    poses[i] = around[i].pose != nullptr ? around[i].pose : &beneath;
    if (i > 0) span.seconds[i - 1] = short_seconds(around[i].time - around[i - 1].time);
  }
  for_each_in(mask, [&](Bap bap) {
    pose[bap] = span.value((*poses[0])[bap], (*poses[1])[bap], (*poses[2])[bap], (*poses[3])[bap]);
  });
  for (const Side side : both_sides) {
    if (mask[index_of(on_side(side, Bap::l_shoulder_flexion))]) turn_shoulder(side, poses, span, pose);
  }
}

}  // namespace troupe
