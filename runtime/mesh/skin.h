#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/body/joints.h"

namespace troupe {

/// Bones that take part of a joint's twist, so that the twist spreads along the limb.
enum class TwistBone : std::uint8_t {
  upper_arm_top,
  upper_arm_middle,
  forearm_top,
  forearm_middle,
  forearm_end
};

inline constexpr std::size_t twist_bone_count = 5;

/// The joints, then the left twist bones, then the right.
inline constexpr std::size_t bone_count = joint_count + 2 * twist_bone_count;

constexpr std::size_t bone_of(Side side, TwistBone bone) {
  return joint_count + index_of(side) * twist_bone_count + index_of(bone);
}

struct Influence {
  std::uint8_t bone = 0;
  float weight = 0;
};

/// The bones that carry a vertex, heaviest first. Unused entries weigh nothing.
struct Skin {
  std::array<Influence, 6> influences{};
};

Skin skin_on(Joint joint);
Skin skin_on(TwistBone left_bone);

/// Where there are more bones than places, the lightest are dropped.
void add_scaled(Skin& skin, const Skin& other, float weight);

/// Sorted, with weights that sum to 1.
Skin normalised(Skin skin);

Skin blend(const Skin& from, const Skin& to, float along);

/// With left and right bones exchanged.
Skin mirrored(Skin skin);

struct SkinStop {
  float position;
  Skin skin;
};

/// Blends the two stops around `position`. Stops are in rising order.
Skin skin_at(std::span<const SkinStop> stops, float position);

}  // namespace troupe
