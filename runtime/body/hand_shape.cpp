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
    {"open", {{0.0F, 0.04F, 0.06F, 0.08F, 0.09F}, 0.5F, -0.15F}},
    {"flat", {{0.05F, 0, 0, 0, 0}, 0, 0.3F}},
    {"spread", {{0, 0, 0, 0, 0}, 1, -0.6F}},
    {"cup", {{0.2F, 0.3F, 0.32F, 0.34F, 0.34F}, 0, 0.4F}},
    {"claw", {{0.4F, 0.45F, 0.45F, 0.45F, 0.45F}, 0.9F, 0.2F}},
    {"loose_fist", {{0.4F, 0.6F, 0.7F, 0.75F, 0.78F}, 0, 0.55F}},
    {"fist", {{0.7F, 1, 1, 1, 1}, 0, 0.9F}},
    {"point", {{0.6F, 0, 0.88F, 0.95F, 0.98F}, 0, 0.9F}},
    {"thumb", {{-0.2F, 1, 1, 1, 1}, 0, -1}},
    {"two", {{0.7F, 0, 0, 1, 1}, 1, 1}},
    {"three", {{0.7F, 0, 0, 0, 1}, 0.8F, 1}},
    {"ring", {{0.3F, 0.58F, 0.18F, 0.1F, 0.04F}, 0.7F, 0.75F}},
    {"pinch", {{0.15F, 0.5F, 0.85F, 0.92F, 0.95F}, 0, 0.65F}},
    {"purse", {{0.1F, 0.45F, 0.46F, 0.46F, 0.46F}, -0.3F, 0.85F}},
};

/// Degrees at each joint of a fully closed or fully spread digit.
struct DigitRange {
  std::array<float, 3> finger_closed = {-82, -98, -62};
  std::array<float, 4> finger_spread = {-13, -2, 9, 21};  ///< Index first.
  std::array<float, 2> thumb_closed = {-45, -55};
  float thumb_flexion_across = -38;
  float thumb_pivot_across = 26;
  float thumb_twist_across = 35;
  float thumb_pivot_away = -38;
};

}  // namespace

void shape_hand(Side side, const HandShape& shape, BodyPose& pose) {
  constexpr DigitRange range;
  const auto set = [&](Joint left_joint, std::size_t which, float angle) {
    const Bap left = rotations_of(left_joint)[which];
    pose[on_side(side, left)] = mirror_sign(side, left) * radians(angle);
  };
  constexpr std::array knuckles = {Joint::l_index1, Joint::l_middle1, Joint::l_ring1, Joint::l_pinky1};
  for (std::size_t finger = 0; finger < knuckles.size(); ++finger) {
    const float curl = shape.curl[finger + 1];
    for (std::size_t bone = 0; bone < 3; ++bone) {
      set(all_joints[index_of(knuckles[finger]) + bone], 0, range.finger_closed[bone] * curl);
    }
    set(knuckles[finger], 1, range.finger_spread[finger] * shape.spread * (1 - curl));
  }
  const float across = std::max(shape.thumb_across, 0.0F);
  const float away = std::max(-shape.thumb_across, 0.0F);
  set(Joint::l_thumb1, 0, range.thumb_flexion_across * across);
  set(Joint::l_thumb1, 1, range.thumb_pivot_across * std::sqrt(across) + range.thumb_pivot_away * away);
  set(Joint::l_thumb1, 2, range.thumb_twist_across * across);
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
