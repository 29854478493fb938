#include "runtime/gltf_in/texture_reading.h"

#include <fmt/core.h>

namespace troupe::gltf {
namespace {

Wrap wrap_of(const JsonView& mode) {
  constexpr std::size_t clamp_to_edge = 33071;
  constexpr std::size_t mirrored_repeat = 33648;
  const std::size_t code = mode.whole(0);
  return code == clamp_to_edge ? Wrap::clamp : code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

Placing placing_of(const JsonView& use) {
  const JsonView transform = use.extension("KHR_texture_transform");
  Vector2 offset = Vector2::Zero();
  Vector2 scale = Vector2::Ones();
  transform["offset"].read({offset.data(), 2});
  transform["scale"].read({scale.data(), 2});
  return {transform["texCoord"].whole(use["texCoord"].whole(0)),
          Eigen::Translation2f(offset) * Eigen::Rotation2Df(-transform["rotation"].number(0)) *
              Eigen::Scaling(scale)};
}

}  // namespace

std::optional<Id<Picture>> TextureReader::picture_of(const JsonView& reference) {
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

std::optional<Texture> TextureReader::texture_of(const JsonView& reference) {
  // Some exporters write -1 for no texture.
  if (reference.number(-1) < 0) return std::nullopt;
  const JsonView texture = document_.root()["textures"].named_by(reference);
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

void TextureReader::read_map(const JsonView& use, MapKind kind, PlacedMaterial& placed) {
  if (!use) return;
  placed.material.maps[kind] = texture_of(use.required("index"));
  placed.placings[kind] = placing_of(use);
}

}  // namespace troupe::gltf
