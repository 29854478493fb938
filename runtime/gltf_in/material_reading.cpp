#include "runtime/gltf_in/material_reading.h"

#include "runtime/gltf_in/factors.h"
#include "runtime/gltf_in/glossiness.h"

namespace troupe::gltf {
namespace {

constexpr std::string_view glossiness_extension = "KHR_materials_pbrSpecularGlossiness";

/// As a multiple of what glTF's usual index of refraction, 1.5, reflects.
float specular_of(const JsonView& material) {
  constexpr float strongest = 4;
  const float index = material.extension("KHR_materials_ior")["ior"].number(1.5F);
  const float ratio = index < 1 ? 1 : (index - 1) / (index + 1);
  const JsonView specular = material.extension("KHR_materials_specular");
  Vector3 tint = Vector3::Ones();
  specular["specularColorFactor"].read({tint.data(), 3});
  const float against_usual = ratio / 0.2F;
  return std::clamp(against_usual * against_usual * tint.mean() * share_of(specular["specularFactor"], 1),
                    0.0F, strongest);
}

}  // namespace

const PlacedMaterial& MaterialReader::read(const JsonView& reference) {
  if (!reference) return plain_;
  const JsonView json = document_.root()["materials"].named_by(reference);
  const std::size_t number = reference.whole();
  if (!materials_.contains(number)) materials_.emplace(number, read_anew(json, number));
  return materials_.at(number);
}

PlacedMaterial MaterialReader::read_anew(const JsonView& json, std::size_t number) {
  PlacedMaterial placed;
  read_base(json, placed);
  // Toons are lit, and call themselves unlit only for viewers that know no better.
  const bool is_toon = toons_.is_toon(number);
  placed.material.unlit = json.extension("KHR_materials_unlit") && !is_toon;
  if (placed.material.unlit) return placed;
  read_glow(json, placed);
  textures_.read_map(json["normalTexture"], MapKind::normal, placed);
  placed.material.normal_scale = std::clamp(json["normalTexture"]["scale"].number(1), -100.0F, 100.0F);
  if (!is_toon) {
    read_finish(json, placed);
    return placed;
  }
  toons_.read(number, placed);
  if (toons_.scrolls(number)) omit("its MToon textures are meant to scroll or turn, and are drawn still");
  return placed;
}

void MaterialReader::read_base(const JsonView& json, PlacedMaterial& placed) {
  const JsonView metal = json["pbrMetallicRoughness"];
  const JsonView glossy = json.extension(glossiness_extension);
  const JsonView colour = glossy ? glossy["diffuseFactor"] : metal["baseColorFactor"];
  Material& material = placed.material;
  material.name = json["name"].text();
  material.colour = colour_of(colour, Vector3::Ones());
  material.alpha = alpha_of(colour, 1);
  textures_.read_map(glossy ? glossy["diffuseTexture"] : metal["baseColorTexture"], MapKind::colour, placed);
  const std::string mode = json["alphaMode"].text();
  material.alpha_mode = mode == "BLEND"  ? AlphaMode::blend
                        : mode == "MASK" ? AlphaMode::mask
                                         : AlphaMode::opaque;
  material.alpha_cutoff = share_of(json["alphaCutoff"], 0.5F);
  material.double_sided = json["doubleSided"].flag();
}

void MaterialReader::read_glow(const JsonView& json, PlacedMaterial& placed) {
  constexpr float strongest = 1e4F;
  const float strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(
      json.extension("VRMC_materials_hdr_emissiveMultiplier")["emissiveMultiplier"].number(1));
  Material& material = placed.material;
  material.glow = std::clamp(strength, 0.0F, strongest) * colour_of(json["emissiveFactor"], Vector3::Zero());
  if (material.glow.isZero()) return;
  textures_.read_map(json["emissiveTexture"], MapKind::glow, placed);
  if (json["emissiveTexture"] && !material.maps[MapKind::glow]) material.glow.setZero();
}

void MaterialReader::read_finish(const JsonView& json, PlacedMaterial& placed) {
  Material& material = placed.material;
  textures_.read_map(json["occlusionTexture"], MapKind::occlusion, placed);
  material.occlusion_strength = share_of(json["occlusionTexture"]["strength"], 1);
  if (const JsonView glossy = json.extension(glossiness_extension)) {
    textures_.read_map(glossy["specularGlossinessTexture"], MapKind::metal_roughness, placed);
    convert_glossiness(
        {colour_of(glossy["specularFactor"], Vector3::Ones()), share_of(glossy["glossinessFactor"], 1)},
        placed, body_.pictures, document_);
    return;
  }
  const JsonView metal = json["pbrMetallicRoughness"];
  textures_.read_map(metal["metallicRoughnessTexture"], MapKind::metal_roughness, placed);
  material.roughness = share_of(metal["roughnessFactor"], 1);
  material.metalness = share_of(metal["metallicFactor"], 1);
  // The factors mean little without their map, and cloth is the safer guess.
  if (metal["metallicRoughnessTexture"] && !material.maps[MapKind::metal_roughness]) material.metalness = 0;
  material.specular = specular_of(json);
  const JsonView specular = json.extension("KHR_materials_specular");
  if (specular["specularTexture"] || specular["specularColorTexture"])
    omit(
        "the textures of KHR_materials_specular are not read, so its highlights are of one strength all "
        "over");
  const JsonView glass = json.extension("KHR_materials_transmission");
  material.transmission = share_of(glass["transmissionFactor"], 0);
  if (material.transmission > 0)
    textures_.read_map(glass["transmissionTexture"], MapKind::transmission, placed);
}

void MaterialReader::omit(std::string sentence) {
  if (std::ranges::find(body_.omissions, sentence) == body_.omissions.end())
    body_.omissions.push_back(std::move(sentence));
}

}  // namespace troupe::gltf
