#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "runtime/base/enum_array.h"

namespace troupe {

/// The shapes that move by themselves, and that an expression may therefore have to hold back.
enum class ShapeGroup : std::uint8_t { mouth, blink, look };

enum class ShapeOverride : std::uint8_t {
  none,
  block,  ///< They stay at rest while the expression shows at all.
  blend,  ///< They give way by its weight.
};

struct ShapeRule {
  bool is_binary = false;  ///< It shows in full or not at all.
  EnumArray<ShapeGroup, ShapeOverride, 3> overrides{};
};

/// How far eyes follow a look one way.
struct LookRange {
  float widest_look = 1;  ///< Radians.
  float response = 1;     ///< To the widest look: radians of an eye bone, or the weight of a shape.

  /// With the sign of `look`.
  float response_to(float look) const { return std::clamp(look / widest_look, -1.0F, 1.0F) * response; }
};

struct EyeRanges {
  bool by_shapes = false;  ///< Shapes turn the eyes, and bones do not.
  LookRange inner, outer, down, up;
};

/// What a VRM file says of how its face may move.
struct FaceRules {
  std::vector<ShapeRule> shapes;  ///< One for each face shape.
  std::optional<EyeRanges> eyes;  ///< With none, the eyes turn as far as they look.
};

}  // namespace troupe
