#include "runtime/body/hand_shape.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

struct NamedShape {
  std::string_view name;
  HandShape shape;
};

constexpr NamedShape named_shapes[] = {
    {"relaxed", {}},
    {"open", {{0.1F, 0.06F, 0.09F, 0.12F, 0.13F}, 0.6F, 0}},
    {"flat", {{0, 0, 0, 0, 0}, -0.1F, 0.3F}},
    {"spread", {{0, 0, 0, 0, 0}, 1, -0.5F}},
    {"cup", {{0.15F, 0.26F, 0.28F, 0.3F, 0.3F}, -0.15F, 0.3F}},
    {"claw", {{0.5F, 0.42F, 0.42F, 0.42F, 0.42F}, 1, 0.1F}},
    {"loose_fist", {{0.35F, 0.66F, 0.72F, 0.76F, 0.8F}, 0, 0.62F}},
    {"fist", {{0.88F, 1, 1, 1, 1}, 0, 1}},
    {"point", {{0.85F, 0, 0.95F, 0.98F, 1}, 0, 1}},
    {"thumb", {{-0.25F, 1, 1, 1, 1}, 0, -1}},
    {"two", {{1, 0, 0, 0.95F, 1}, 1, 1}},
    {"three", {{1, 0, 0, 0, 0.95F}, 0.9F, 1}},
    {"ring", {{0.34F, 0.5F, 0.16F, 0.08F, 0.02F}, 0.9F, 0.82F}},
    {"pinch", {{0.32F, 0.495F, 0.85F, 0.92F, 0.95F}, 0, 0.83F}},
    {"purse", {{0.42F, 0.47F, 0.48F, 0.48F, 0.47F}, -1, 1}},
};

/// Degrees at each joint of a fully closed or fully spread digit.
struct DigitRange {
  std::array<float, 3> finger_closed = {-88, -104, -60};
  std::array<float, 3> finger_gathered = {-138, -58, -28};  ///< The same where the tips are drawn together.
  std::array<float, 4> finger_spread = {-13, -2, 9, 21};    ///< Index first.
  std::array<float, 2> thumb_closed = {-45, -55};
};

/// The base of the thumb at one value of `HandShape::thumb_across`.
struct ThumbStation {
  float across;
  std::array<float, 3> flexion_pivot_twist;  ///< Degrees.
};

// The thumb first closes on the index finger, and only then swings round in front of the palm.
constexpr std::array<ThumbStation, 4> thumb_stations = {
    {{-1, {0, -38, 0}}, {0, {0, 0, 0}}, {0.3F, {-9, 24, 12}}, {1, {-40, 14, 57}}}};

float thumb_base_angle(float across, std::size_t which) {
  std::size_t next = 1;
  while (next + 1 < thumb_stations.size() && thumb_stations[next].across < across) ++next;
  const ThumbStation& from = thumb_stations[next - 1];
  const ThumbStation& to = thumb_stations[next];
  return std::lerp(from.flexion_pivot_twist[which], to.flexion_pivot_twist[which],
                   (across - from.across) / (to.across - from.across));
}

}  // namespace

void shape_hand(Side side, const HandShape& shape, BodyPose& pose) {
  constexpr DigitRange range;
  const auto set = [&](Joint left_joint, std::size_t which, float angle) {
    const Bap left = rotations_of(left_joint)[which];
    pose[on_side(side, left)] = mirror_sign(side, left) * radians(angle);
  };
  constexpr std::array knuckles = {Joint::l_index1, Joint::l_middle1, Joint::l_ring1, Joint::l_pinky1};
  const float gathered = std::max(-shape.spread, 0.0F);
  for (std::size_t finger = 0; finger < knuckles.size(); ++finger) {
    const float curl = shape.curl[finger + 1];
    for (std::size_t bone = 0; bone < 3; ++bone) {
      const float closed = std::lerp(range.finger_closed[bone], range.finger_gathered[bone], gathered);
      set(all_joints[index_of(knuckles[finger]) + bone], 0, closed * curl);
    }
    set(knuckles[finger], 1, range.finger_spread[finger] * shape.spread * (1 - curl));
  }
  for (std::size_t which = 0; which < 3; ++which)
    set(Joint::l_thumb1, which, thumb_base_angle(shape.thumb_across, which));
  set(Joint::l_thumb2, 0, range.thumb_closed[0] * shape.curl[0]);
  set(Joint::l_thumb3, 0, range.thumb_closed[1] * shape.curl[0]);
}

std::optional<HandShape> hand_shape_named(std::string_view name) {
  for (const NamedShape& named : named_shapes) {
    if (named.name == name) return named.shape;
  }
  return std::nullopt;
}

HandShape pointing_hand() { return *hand_shape_named("point"); }

}  // namespace troupe
