#include "runtime/mesh/skin.h"

#include <algorithm>
#include <functional>

namespace troupe {
namespace {

Skin skin_on_bone(std::size_t bone) {
  Skin skin;
  skin.influences[0] = {static_cast<std::uint8_t>(bone), 1};
  return skin;
}

std::size_t twin_bone(std::size_t bone) {
  if (bone >= joint_count)
    return joint_count + (bone - joint_count + twist_bone_count) % (2 * twist_bone_count);
  const Joint joint = all_joints[bone];
  if (!name_of(joint).starts_with("r_")) return index_of(on_side(Side::right, joint));
  return index_of(
      *std::ranges::find_if(all_joints, [&](Joint left) { return on_side(Side::right, left) == joint; }));
}

}  // namespace

Skin skin_on(Joint joint) { return skin_on_bone(index_of(joint)); }

Skin skin_on(TwistBone left_bone) { return skin_on_bone(bone_of(Side::left, left_bone)); }

void add_scaled(Skin& skin, const Skin& other, float weight) {
  for (const auto& [bone, share] : other.influences) {
    if (share == 0) continue;
    const auto same = std::ranges::find(skin.influences, bone, &Influence::bone);
    if (same != skin.influences.end()) {
      same->weight += share * weight;
      continue;
    }
    Influence& lightest = *std::ranges::min_element(skin.influences, {}, &Influence::weight);
    if (lightest.weight < share * weight) lightest = {bone, share * weight};
  }
}

Skin normalised(Skin skin) {
  std::ranges::sort(skin.influences, std::greater{},
                    [](const Influence& influence) { return std::pair(influence.weight, influence.bone); });
  float total = 0;
  for (const Influence& influence : skin.influences) total += influence.weight;
  for (Influence& influence : skin.influences) influence.weight /= total;
  return skin;
}

Skin blend(const Skin& from, const Skin& to, float along) {
  Skin skin;
  add_scaled(skin, from, 1 - along);
  add_scaled(skin, to, along);
  return normalised(skin);
}

Skin mirrored(Skin skin) {
  for (auto& [bone, weight] : skin.influences) {
    if (weight > 0) bone = static_cast<std::uint8_t>(twin_bone(bone));
  }
  return skin;
}

Skin skin_at(std::span<const SkinStop> stops, float position) {
  if (position <= stops.front().position) return stops.front().skin;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const SkinStop& before = stops[i - 1];
    if (position > stops[i].position) continue;
    return blend(before.skin, stops[i].skin,
                 (position - before.position) / (stops[i].position - before.position));
  }
  return stops.back().skin;
}

}  // namespace troupe
