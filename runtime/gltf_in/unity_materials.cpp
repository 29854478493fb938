#include "runtime/gltf_in/unity_materials.h"

#include "runtime/gltf_in/factors.h"
#include "runtime/picture/srgb.h"

namespace troupe::gltf {
namespace {

/// In the order of MToon's `_BlendMode`.
enum class UnityBlend : std::uint8_t { opaque, cutout, transparent, transparent_with_depth };

constexpr EnumNames<UnityBlend, 4> unlit_shaders = {
    {"VRM/UnlitTexture", "VRM/UnlitCutout", "VRM/UnlitTransparent", "VRM/UnlitTransparentZWrite"}};

std::optional<UnityBlend> blend_in(const JsonView& properties) {
  if (const std::optional<UnityBlend> own = find_name(unlit_shaders, properties["shader"].text())) return own;
  const JsonView floats = properties["floatProperties"];
  const JsonView keywords = properties["keywordMap"];
  if (keywords["_ALPHABLEND_ON"].flag())
    return floats["_ZWrite"].number(0) == 1 ? UnityBlend::transparent_with_depth : UnityBlend::transparent;
  if (keywords["_ALPHATEST_ON"].flag()) return UnityBlend::cutout;
  if (!floats["_BlendMode"]) return std::nullopt;
  return static_cast<UnityBlend>(std::lround(std::clamp(floats["_BlendMode"].number(0), 0.0F, 3.0F)));
}

/// Unity keeps its colours in sRGB.
Vector3 unity_colour(const JsonView& numbers, const Vector3& otherwise) {
  return numbers ? Vector3(colour_of(numbers, otherwise).unaryExpr(&linear_from_srgb)) : otherwise;
}

/// The main texture's offset and scale serve all. Unity counts from the bottom of a picture.
Placing unity_placing(const JsonView& numbers) {
  Eigen::Vector4f given(0, 0, 1, 1);
  numbers.read({given.data(), 4});
  return {0, Eigen::Translation2f(given[0], 1 - given[3] - given[1]) * Eigen::Scaling(given[2], given[3])};
}

std::optional<ToonOutline> unity_outline(const JsonView& floats, const JsonView& vectors) {
  const float mode = floats["_OutlineWidthMode"].number(0);
  // The width is in centimetres, or in hundredths of half the picture's height.
  const float width = std::min((mode == 1 ? 0.01F : 0.005F) * floats["_OutlineWidth"].number(0), 1.0F);
  if ((mode != 1 && mode != 2) || width <= 0) return std::nullopt;
  return ToonOutline{
      width, mode == 1 ? OutlineUnit::metres : OutlineUnit::picture_heights,
      unity_colour(vectors["_OutlineColor"], Vector3::Zero()),
      floats["_OutlineColorMode"].number(0) == 1 ? share_of(floats["_OutlineLightingMix"], 1) : 0};
}

Toon unity_toon(const JsonView& floats, const JsonView& vectors) {
  // The cosines between which the shade gives way to light.
  const float dark = std::clamp(floats["_ShadeShift"].number(0), -1.0F, 1.0F);
  const float lit = std::lerp(1.0F, dark, share_of(floats["_ShadeToony"], 0.9F));
  return {.shade =
              unity_colour(vectors["_ShadeColor"], Vector3(0.97F, 0.81F, 0.86F).unaryExpr(&linear_from_srgb)),
          .shade_shift = -(dark + lit) / 2,
          .sharpness = 1 - (lit - dark) / 2,
          .evenness = 1 - share_of(floats["_IndirectLightIntensity"], 0.1F),
          .rim = unity_colour(vectors["_RimColor"], Vector3::Zero()),
          .rim_power = std::max(floats["_RimFresnelPower"].number(1), 0.0F),
          .rim_lift = floats["_RimLift"].number(0),
          .rim_lit_share = share_of(floats["_RimLightingMix"], 0),
          .outline = unity_outline(floats, vectors)};
}

}  // namespace

bool is_unity_toon(const JsonView& properties) {
  const std::string shader = properties["shader"].text();
  return shader == "VRM/MToon" || find_name(unlit_shaders, shader);
}

std::optional<UnityQueue> unity_queue_of(const JsonView& properties) {
  const UnityBlend blend = blend_in(properties).value_or(UnityBlend::opaque);
  if (blend < UnityBlend::transparent) return std::nullopt;
  const bool writes_depth = blend == UnityBlend::transparent_with_depth;
  const float number = properties["renderQueue"].number(-1);
  const float usual = writes_depth ? 2501 : 3000;
  return UnityQueue{writes_depth, number < 0 ? usual : number};
}

void read_unity_material(const JsonView& properties, TextureReader& textures, PlacedMaterial& placed) {
  const JsonView floats = properties["floatProperties"];
  const JsonView vectors = properties["vectorProperties"];
  Material& material = placed.material;
  const auto read_map = [&](std::string_view name, MapKind kind) {
    const JsonView reference = properties["textureProperties"][name];
    if (!reference) return;
    material.maps[kind] = textures.texture_of(reference);
    placed.placings[kind] = unity_placing(vectors["_MainTex"]);
  };
  material.colour = unity_colour(vectors["_Color"], material.colour);
  material.alpha = alpha_of(vectors["_Color"], material.alpha);
  material.alpha_cutoff = share_of(floats["_Cutoff"], material.alpha_cutoff);
  if (const std::optional<UnityBlend> blend = blend_in(properties))
    material.alpha_mode = static_cast<AlphaMode>(std::min(index_of(*blend), index_of(AlphaMode::blend)));
  read_map("_MainTex", MapKind::colour);
  material.maps[MapKind::shade] = material.maps[MapKind::colour];
  placed.placings[MapKind::shade] = placed.placings[MapKind::colour];
  if (properties["shader"].text() != "VRM/MToon") {
    material.toon = Toon{.shade = material.colour, .evenness = 1};
    return;
  }
  material.toon = unity_toon(floats, vectors);
  constexpr float culls_back = 2;
  if (floats["_CullMode"]) material.double_sided = floats["_CullMode"].number(0) != culls_back;
  material.normal_scale = std::clamp(floats["_BumpScale"].number(material.normal_scale), -100.0F, 100.0F);
  // The glow alone is linear.
  material.glow = colour_of(vectors["_EmissionColor"], material.glow);
  if (!material.glow.isZero()) read_map("_EmissionMap", MapKind::glow);
  read_map("_BumpMap", MapKind::normal);
  read_map("_ShadeTexture", MapKind::shade);
  read_map("_SphereAdd", MapKind::matcap);
  if (!material.toon->rim.isZero()) read_map("_RimTexture", MapKind::rim);
  if (material.toon->outline) read_map("_OutlineWidthTexture", MapKind::outline_width);
}

}  // namespace troupe::gltf
