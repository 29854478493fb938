#include "runtime/gltf_in/glossiness.h"

#include "runtime/picture/decoding.h"
#include "runtime/picture/encoding.h"
#include "runtime/picture/srgb.h"

namespace troupe::gltf {
namespace {

constexpr float usual_specular = 0.04F;  ///< Of all that is not metal.

struct MetalMix {
  Vector3 colour;
  float metalness = 0;
};

/// A colour B with a share u that is not metal scatters d = B u, and reflects S = 0.04 u + B (1 - u). Taking
/// B out leaves 0.04 u² - (S + d) u + d = 0.
MetalMix metal_mix_of(const Vector3& diffuse, const Vector3& specular) {
  if (specular.mean() <= usual_specular + 1e-4F) return {diffuse};
  const Vector3 scattered = diffuse * ((1 - specular.maxCoeff()) / (1 - usual_specular));
  const float sum = specular.mean() + scattered.mean();
  const float plain = 2 * scattered.mean() /
                      (sum + std::sqrt(std::max(sum * sum - 4 * usual_specular * scattered.mean(), 0.0F)));
  return {(scattered.array() + specular.array() - usual_specular * plain).max(0.0F).min(1.0F), 1 - plain};
}

std::uint8_t byte_from(float share) { return static_cast<std::uint8_t>(std::lrint(255 * share)); }

/// sRGB's curve as tables, which is what makes large textures quick.
class SrgbTables {
 public:
  SrgbTables() {
    for (std::size_t i = 0; i < lights_.size(); ++i)
      lights_[i] = linear_from_srgb(static_cast<float>(i) / 255);
    for (std::size_t i = 0; i < codes_.size(); ++i)
      codes_[i] = byte_from(srgb_from_linear(static_cast<float>(i) / steps));
  }

  Vector3 light_of(const std::uint8_t* texel) const {
    return {lights_[texel[0]], lights_[texel[1]], lights_[texel[2]]};
  }
  std::uint8_t code_of(float light) const {
    return codes_[static_cast<std::size_t>(std::lrint(light * steps))];
  }

 private:
  static constexpr std::size_t steps = 4095;

  std::array<float, 256> lights_{};
  std::array<std::uint8_t, steps + 1> codes_{};
};

/// The texel that lies at a pixel of a picture of another size.
const std::uint8_t* texel_under(const Image& image, std::ptrdiff_t x, std::ptrdiff_t y, ImageSize size) {
  const auto [width, height] = image.size;
  return image.pixels.data() + 4 * (y * height / size.height * width + x * width / size.width);
}

struct MetalPictures {
  Image colours, finishes;
  bool has_metal = false;
};

MetalPictures metal_pictures(const Image& diffuse, const Vector3& colour, const Image& specular,
                             const Glossiness& finish, ImageSize size) {
  constexpr float least_metal = 0.02F;
  const SrgbTables srgb;
  MetalPictures made{plain_image(size, 0), plain_image(size, 0)};
  std::size_t at = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, at += 4) {
      const std::uint8_t* scatters = texel_under(diffuse, x, y, size);
      const std::uint8_t* reflects = texel_under(specular, x, y, size);
      const MetalMix mix = metal_mix_of(srgb.light_of(scatters).cwiseProduct(colour),
                                        srgb.light_of(reflects).cwiseProduct(finish.specular));
      std::ranges::transform(mix.colour, &made.colours.pixels[at],
                             [&](float light) { return srgb.code_of(light); });
      made.colours.pixels[at + 3] = scatters[3];
      made.finishes.pixels[at + 1] = byte_from(1 - finish.gloss * static_cast<float>(reflects[3]) / 255);
      made.finishes.pixels[at + 2] = byte_from(mix.metalness);
      made.has_metal = made.has_metal || mix.metalness > least_metal;
    }
  }
  return made;
}

/// A large PNG takes seconds to write, and JPEG would smear a small palette.
Picture picture_from(const Image& image, Alpha alpha) {
  constexpr int largest_palette = 256 * 256;
  if (alpha == Alpha::kept || image.size.width * image.size.height <= largest_palette)
    return {PictureFormat::png, encode_png(image, alpha)};
  return {PictureFormat::jpeg, encode_jpeg(image)};
}

}  // namespace

void convert_glossiness(const Glossiness& finish, PlacedMaterial& placed, Table<Picture>& pictures,
                        Document& document) {
  Material& material = placed.material;
  std::optional<Texture>& colours = material.maps[MapKind::colour];
  std::optional<Texture>& finishes = material.maps[MapKind::metal_roughness];
  if (!finishes && (!colours || finish.specular.mean() <= usual_specular)) {
    const MetalMix mix = metal_mix_of(material.colour, finish.specular);
    material.colour = mix.colour;
    material.metalness = mix.metalness;
    material.roughness = 1 - finish.gloss;
    material.specular = std::min(finish.specular.mean() / usual_specular, 1.0F);
    return;
  }
  // Textures that lie differently cannot be put together, and then the diffuse one stays as it is.
  const bool lie_alike =
      !colours || !finishes || placed.placings[MapKind::colour] == placed.placings[MapKind::metal_roughness];
  const auto pixels_of = [&](const std::optional<Texture>& map) -> Result<Image> {
    if (!map) return plain_image({1, 1}, 0xffffff);
    return decode_picture(pictures[map->picture]);
  };
  const Result<Image> diffuse = pixels_of(lie_alike ? colours : std::nullopt);
  const Result<Image> specular = pixels_of(finishes);
  // Damage is reported when all of the model's textures are checked.
  if (!diffuse || !specular) return;
  const ImageSize size{std::max(diffuse->size.width, specular->size.width),
                       std::max(diffuse->size.height, specular->size.height)};
  document.spend(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
  const MetalPictures made = metal_pictures(*diffuse, material.colour, *specular, finish, size);
  const MapKind leader = finishes ? MapKind::metal_roughness : MapKind::colour;
  const auto replace = [&](MapKind kind, Picture picture) {
    if (!material.maps[kind]) material.maps[kind] = material.maps[leader];
    material.maps[kind]->picture = pictures.add(std::move(picture));
    placed.placings[kind] = placed.placings[leader];
  };
  replace(MapKind::metal_roughness, picture_from(made.finishes, Alpha::dropped));
  material.roughness = 1;
  material.metalness = made.has_metal ? 1 : 0;
  if (!made.has_metal || !lie_alike) return;
  replace(
      MapKind::colour,
      picture_from(made.colours, material.alpha_mode == AlphaMode::opaque ? Alpha::dropped : Alpha::kept));
  material.colour.setOnes();
}

}  // namespace troupe::gltf
