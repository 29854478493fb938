#include "runtime/gltf_in/material_reading.h"

#include <fmt/core.h>

#include "runtime/picture/picture.h"

namespace troupe::gltf {
namespace {

Wrap wrap_of(const JsonView& mode) {
  constexpr std::size_t clamp_to_edge = 33071;
  constexpr std::size_t mirrored_repeat = 33648;
  const std::size_t code = mode.whole(0);
  return code == clamp_to_edge ? Wrap::clamp : code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

void read_placing(const JsonView& use, PlacedMaterial& placed) {
  const JsonView transform = use.extension("KHR_texture_transform");
  Vector2 offset = Vector2::Zero();
  Vector2 scale = Vector2::Ones();
  transform["offset"].read({offset.data(), 2});
  transform["scale"].read({scale.data(), 2});
  placed.coordinate_set = transform["texCoord"].whole(use["texCoord"].whole(0));
  placed.placing = Eigen::Translation2f(offset) * Eigen::Rotation2Df(-transform["rotation"].number(0)) *
                   Eigen::Scaling(scale);
}

float share_of(const JsonView& number, float otherwise) {
  return std::clamp(number.number(otherwise), 0.0F, 1.0F);
}

}  // namespace

std::optional<Id<Picture>> MaterialReader::picture_of(const JsonView& reference) {
  const JsonView image = document_.root()["images"].named_by(reference);
  const auto [entry, is_new] = pictures_.try_emplace(reference.whole());
  if (!is_new) return entry->second;
  std::string bytes = image["uri"] ? document_.uri_bytes(image["uri"])
                                   : std::string(document_.view_bytes(image["bufferView"]));
  document_.spend(bytes.size());
  if (const std::optional<PictureFormat> format = picture_format_of(bytes)) {
    entry->second = body_.pictures.add({*format, std::move(bytes)});
  } else {
    body_.omissions.push_back(
        fmt::format("the picture at '{}' is {}, so its surfaces are drawn plain; export it with PNG, JPEG or "
                    "WebP textures",
                    image.path(), bytes.starts_with("\xABKTX") ? "KTX2" : "of no kind that Troupe reads"));
  }
  return entry->second;
}

std::optional<Texture> MaterialReader::texture_of(const JsonView& use) {
  if (!use) return std::nullopt;
  const JsonView texture = document_.root()["textures"].named_by(use["index"]);
  JsonView source = texture["source"];
  for (const std::string_view extension : {"EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif"}) {
    if (!source) source = texture.extension(extension)["source"];
  }
  const std::optional<Id<Picture>> picture = source ? picture_of(source) : std::nullopt;
  if (!picture) return std::nullopt;
  if (!texture["sampler"]) return Texture{*picture};
  constexpr std::size_t nearest = 9728;
  const JsonView sampler = document_.root()["samplers"].named_by(texture["sampler"]);
  return Texture{*picture,
                 {wrap_of(sampler["wrapS"]), wrap_of(sampler["wrapT"])},
                 sampler["magFilter"].whole(0) != nearest};
}

PlacedMaterial MaterialReader::read(const JsonView& reference) {
  PlacedMaterial placed;
  if (!reference) return placed;
  const JsonView json = document_.root()["materials"].named_by(reference);
  const JsonView metal = json["pbrMetallicRoughness"];
  const JsonView specular = json.extension("KHR_materials_pbrSpecularGlossiness");
  const JsonView colour_texture = specular ? specular["diffuseTexture"] : metal["baseColorTexture"];
  Eigen::Vector4f colour = Eigen::Vector4f::Ones();
  (specular ? specular["diffuseFactor"] : metal["baseColorFactor"]).read({colour.data(), 4});
  Material& material = placed.material;
  material.name = json["name"].text();
  material.colour = colour.head<3>().cwiseMax(0.0F).cwiseMin(1.0F);
  material.alpha = std::clamp(colour.w(), 0.0F, 1.0F);
  material.texture = texture_of(colour_texture);
  json["emissiveFactor"].read({material.glow.data(), 3});
  material.glow = material.glow.cwiseMax(0.0F).cwiseMin(1.0F);
  if (!material.glow.isZero()) material.glow_texture = texture_of(json["emissiveTexture"]);
  if (json["emissiveTexture"] && !material.glow_texture) material.glow.setZero();
  read_placing(colour_texture ? colour_texture : json["emissiveTexture"], placed);
  // With a map, the two factors only scale it. Troupe reads none, so such a surface is taken for cloth.
  const bool is_mapped = specular || metal["metallicRoughnessTexture"];
  material.roughness = is_mapped ? 0.8F : share_of(metal["roughnessFactor"], 1);
  material.metalness = is_mapped ? 0 : share_of(metal["metallicFactor"], 1);
  const std::string mode = json["alphaMode"].text();
  material.alpha_mode = mode == "BLEND"  ? AlphaMode::blend
                        : mode == "MASK" ? AlphaMode::mask
                                         : AlphaMode::opaque;
  material.alpha_cutoff = share_of(json["alphaCutoff"], 0.5F);
  material.double_sided = json["doubleSided"].flag();
  // VRM's toon materials are lit, and call themselves unlit only for viewers that know no better.
  const JsonView old_toons = document_.root().extension("VRM")["materialProperties"];
  const bool is_toon = json.extension("VRMC_materials_mtoon") ||
                       (reference.whole() < old_toons.size() &&
                        old_toons.at(reference.whole())["shader"].text() == "VRM/MToon");
  material.unlit = json.extension("KHR_materials_unlit") && !is_toon;
  if (is_toon) material.roughness = 1;
  return placed;
}

}  // namespace troupe::gltf
