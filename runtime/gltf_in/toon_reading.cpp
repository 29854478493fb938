#include "runtime/gltf_in/toon_reading.h"

#include "runtime/gltf_in/factors.h"
#include "runtime/gltf_in/unity_materials.h"

namespace troupe::gltf {
namespace {

std::optional<ToonOutline> outline_in(const JsonView& mtoon) {
  const std::string mode = mtoon["outlineWidthMode"].text();
  const float width = share_of(mtoon["outlineWidthFactor"], 0);
  if (width == 0 || (mode != "worldCoordinates" && mode != "screenCoordinates")) return std::nullopt;
  return ToonOutline{width, mode == "worldCoordinates" ? OutlineUnit::metres : OutlineUnit::picture_heights,
                     colour_of(mtoon["outlineColorFactor"], Vector3::Zero()),
                     share_of(mtoon["outlineLightingMixFactor"], 1)};
}

void read_mtoon(const JsonView& mtoon, TextureReader& textures, PlacedMaterial& placed) {
  constexpr float furthest_queue = 9;
  Toon& toon = placed.material.toon.emplace();
  toon.shade = colour_of(mtoon["shadeColorFactor"], toon.shade);
  toon.shade_shift = mtoon["shadingShiftFactor"].number(toon.shade_shift);
  toon.shade_shift_scale = mtoon["shadingShiftTexture"]["scale"].number(toon.shade_shift_scale);
  toon.sharpness = share_of(mtoon["shadingToonyFactor"], toon.sharpness);
  toon.evenness = share_of(mtoon["giEqualizationFactor"], toon.evenness);
  toon.matcap = colour_of(mtoon["matcapFactor"], toon.matcap);
  toon.rim = colour_of(mtoon["parametricRimColorFactor"], toon.rim);
  toon.rim_power = std::max(mtoon["parametricRimFresnelPowerFactor"].number(toon.rim_power), 0.0F);
  toon.rim_lift = mtoon["parametricRimLiftFactor"].number(toon.rim_lift);
  toon.rim_lit_share = share_of(mtoon["rimLightingMixFactor"], toon.rim_lit_share);
  toon.outline = outline_in(mtoon);
  if (placed.material.alpha_mode == AlphaMode::blend) {
    toon.writes_depth = mtoon["transparentWithZWrite"].flag();
    toon.queue = static_cast<int>(
        std::clamp(mtoon["renderQueueOffsetNumber"].number(0), -furthest_queue, furthest_queue));
  }
  textures.read_map(mtoon["shadeMultiplyTexture"], MapKind::shade, placed);
  textures.read_map(mtoon["shadingShiftTexture"], MapKind::shade_shift, placed);
  textures.read_map(mtoon["matcapTexture"], MapKind::matcap, placed);
  textures.read_map(mtoon["rimMultiplyTexture"], MapKind::rim, placed);
  if (toon.outline) textures.read_map(mtoon["outlineWidthMultiplyTexture"], MapKind::outline_width, placed);
}

}  // namespace

ToonReader::ToonReader(const JsonView& root, TextureReader& textures) : root_(root), textures_(textures) {
  for (std::size_t material = 0; material < root["materials"].size(); ++material) {
    const std::optional<JsonView> properties = unity_properties_of(material);
    const std::optional<UnityQueue> queue = properties ? unity_queue_of(*properties) : std::nullopt;
    if (queue) queues_[queue->writes_depth ? 1 : 0].insert(queue->number);
  }
}

JsonView ToonReader::extension_of(std::size_t material) const {
  return root_["materials"].at(material).extension("VRMC_materials_mtoon");
}

std::optional<JsonView> ToonReader::unity_properties_of(std::size_t material) const {
  const JsonView all = root_.extension("VRM")["materialProperties"];
  if (material >= all.size() || !is_unity_toon(all.at(material))) return std::nullopt;
  return all.at(material);
}

bool ToonReader::is_toon(std::size_t material) const {
  return extension_of(material) || unity_properties_of(material);
}

bool ToonReader::scrolls(std::size_t material) const {
  const auto has_any = [](const JsonView& speeds, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return speeds[name].number(0) != 0; });
  };
  if (const std::optional<JsonView> properties = unity_properties_of(material))
    return has_any((*properties)["floatProperties"], {"_UvAnimScrollX", "_UvAnimScrollY", "_UvAnimRotation"});
  return has_any(extension_of(material), {"uvAnimationScrollXSpeedFactor", "uvAnimationScrollYSpeedFactor",
                                          "uvAnimationRotationSpeedFactor"});
}

void ToonReader::read(std::size_t material, PlacedMaterial& placed) const {
  const std::optional<JsonView> properties = unity_properties_of(material);
  if (!properties) {
    read_mtoon(extension_of(material), textures_, placed);
    return;
  }
  read_unity_material(*properties, textures_, placed);
  const std::optional<UnityQueue> queue = unity_queue_of(*properties);
  if (!queue) return;
  // VRM 1.0 counts up from 0 for those that write depth, and up to 0 for the others.
  const std::set<float>& queues = queues_[queue->writes_depth ? 1 : 0];
  const auto earlier = static_cast<int>(std::distance(queues.begin(), queues.find(queue->number)));
  placed.material.toon->writes_depth = queue->writes_depth;
  placed.material.toon->queue = queue->writes_depth ? earlier : earlier + 1 - static_cast<int>(queues.size());
}

}  // namespace troupe::gltf
