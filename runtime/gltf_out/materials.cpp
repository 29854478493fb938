#include "runtime/gltf_out/materials.h"

namespace troupe::gltf {
namespace {

/// Where each map belongs in a material, as a JSON pointer.
constexpr PerMap<const char*> map_pointers = {{
    "/pbrMetallicRoughness/baseColorTexture",
    "/emissiveTexture",
    "/normalTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/occlusionTexture",
    "/extensions/KHR_materials_transmission/transmissionTexture",
    "/extensions/VRMC_materials_mtoon/shadeMultiplyTexture",
    "/extensions/VRMC_materials_mtoon/shadingShiftTexture",
    "/extensions/VRMC_materials_mtoon/matcapTexture",
    "/extensions/VRMC_materials_mtoon/rimMultiplyTexture",
    "/extensions/VRMC_materials_mtoon/outlineWidthMultiplyTexture",
}};

float share_json(float value) { return std::clamp(value, 0.0F, 1.0F); }

Json colour_json(const Vector3& light) {
  return {share_json(light.x()), share_json(light.y()), share_json(light.z())};
}

Json add_texture(const Texture& texture, const PackedModel& model, Json& root) {
  constexpr std::array<int, 3> wrap_codes = {10497, 33071, 33648};
  constexpr int nearest = 9728, linear = 9729, trilinear = 9987;
  const PackedPicture& picture = model.pictures.at(texture.picture);
  const std::size_t image = add_once(
      root["images"], {{"bufferView", picture.view.index},
                       {"mimeType", picture.format == PictureFormat::jpeg ? "image/jpeg" : "image/png"}});
  const std::size_t sampler = add_once(root["samplers"], {{"magFilter", texture.smooth ? linear : nearest},
                                                          {"minFilter", trilinear},
                                                          {"wrapS", wrap_codes[index_of(texture.wrap[0])]},
                                                          {"wrapT", wrap_codes[index_of(texture.wrap[1])]}});
  Json use{{"index", add_once(root["textures"], {{"source", image}, {"sampler", sampler}})}};
  if (texture.uv_set > 0) use["texCoord"] = texture.uv_set;
  return use;
}

Json toon_json(const Toon& toon) {
  constexpr int furthest_queue = 9;
  Json object{{"specVersion", "1.0"},
              {"transparentWithZWrite", toon.writes_depth},
              {"renderQueueOffsetNumber", std::clamp(toon.queue, -furthest_queue, furthest_queue)},
              {"shadeColorFactor", colour_json(toon.shade)},
              {"shadingShiftFactor", toon.shade_shift},
              {"shadingToonyFactor", toon.sharpness},
              {"giEqualizationFactor", toon.evenness},
              {"matcapFactor", colour_json(toon.matcap)},
              {"parametricRimColorFactor", colour_json(toon.rim)},
              {"parametricRimFresnelPowerFactor", toon.rim_power},
              {"parametricRimLiftFactor", toon.rim_lift},
              {"rimLightingMixFactor", toon.rim_lit_share}};
  if (const std::optional<ToonOutline>& outline = toon.outline) {
    object["outlineWidthMode"] =
        outline->unit == OutlineUnit::metres ? "worldCoordinates" : "screenCoordinates";
    object["outlineWidthFactor"] = outline->width;
    object["outlineColorFactor"] = colour_json(outline->colour);
    object["outlineLightingMixFactor"] = outline->lit_share;
  }
  return object;
}

Json extensions_json(const Material& material) {
  Json extensions = Json::object();
  if (material.unlit) extensions["KHR_materials_unlit"] = Json::object();
  if (material.toon) extensions["VRMC_materials_mtoon"] = toon_json(*material.toon);
  if (material.transmission > 0)
    extensions["KHR_materials_transmission"]["transmissionFactor"] = material.transmission;
  if (material.glow.maxCoeff() > 1)
    extensions["KHR_materials_emissive_strength"]["emissiveStrength"] = material.glow.maxCoeff();
  // Only the colour may be above 1.
  if (std::abs(material.specular - 1) > 1e-3F)
    extensions["KHR_materials_specular"]["specularColorFactor"] = std::vector<float>(3, material.specular);
  return extensions;
}

}  // namespace

std::size_t add_material(const Material& material, const PackedModel& model, Json& root) {
  Json object{{"name", material.name}};
  Json& base = object["pbrMetallicRoughness"] = {{"baseColorFactor", colour_json(material.colour)},
                                                 {"metallicFactor", share_json(material.metalness)},
                                                 {"roughnessFactor", share_json(material.roughness)}};
  base["baseColorFactor"].push_back(share_json(material.alpha));
  if (!material.glow.isZero())
    object["emissiveFactor"] = colour_json(material.glow / std::max(material.glow.maxCoeff(), 1.0F));
  if (material.alpha_mode == AlphaMode::blend) object["alphaMode"] = "BLEND";
  if (material.alpha_mode == AlphaMode::mask)
    object.update({{"alphaMode", "MASK"}, {"alphaCutoff", std::max(material.alpha_cutoff, 0.0F)}});
  if (material.double_sided) object["doubleSided"] = true;
  const Json extensions = extensions_json(material);
  for (auto each = extensions.begin(); each != extensions.end(); ++each)
    add_once(root["extensionsUsed"], each.key());
  if (!extensions.empty()) object["extensions"] = extensions;
  for (const MapKind kind : all_map_kinds) {
    if (!material.maps[kind]) continue;
    Json& use = object[Json::json_pointer(map_pointers[kind])] =
        add_texture(*material.maps[kind], model, root);
    if (kind == MapKind::normal) use["scale"] = material.normal_scale;
    if (kind == MapKind::occlusion) use["strength"] = material.occlusion_strength;
    if (kind == MapKind::shade_shift) use["scale"] = material.toon->shade_shift_scale;
  }
  return add_once(root["materials"], std::move(object));
}

}  // namespace troupe::gltf
