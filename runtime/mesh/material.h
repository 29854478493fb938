#pragma once

#include <string>

#include "runtime/base/enum_array.h"
#include "runtime/base/id.h"
#include "runtime/body/rotation.h"
#include "runtime/picture/picture.h"

namespace troupe {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
  Id<Picture> picture;
  std::array<Wrap, 2> wrap{};  ///< Across and down.
  bool smooth = true;          ///< Whether it is blurred when magnified, or shows its pixels.
  std::size_t uv_set = 0;      ///< Among its surface's. A matcap has no use for one.
};

/// What a texture gives to a material. Each multiplies the factor of the same name. Colours are sRGB.
enum class MapKind : std::uint8_t {
  colour,  ///< With alpha.
  glow,
  normal,           ///< Red leans to the texture's right, and green to its top.
  metal_roughness,  ///< Metalness in blue, and roughness in green.
  occlusion,        ///< In red.
  transmission,     ///< In red.
  // The rest are a toon's.
  shade,
  shade_shift,  ///< In red. It is added to the shift.
  matcap,
  rim,
  outline_width,  ///< In green.
};

inline constexpr auto all_map_kinds = all_values<MapKind, index_of(MapKind::outline_width) + 1>();

template <class T>
using PerMap = EnumArray<MapKind, T, all_map_kinds.size()>;

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// How a surface is lit and coloured.
enum class Shading : std::uint8_t {
  textured,  ///< By its material, as a glTF file gives it.
  finished,  ///< By its vertices' own finishes and openness.
  left_eye,  ///< An iris and a pupil are worked out for each pixel.
  right_eye,
  screen,  ///< It shows a picture, by its own light.
};

enum class OutlineUnit : std::uint8_t { metres, picture_heights };

struct ToonOutline {
  float width = 0;
  OutlineUnit unit = OutlineUnit::metres;
  Vector3 colour = Vector3::Zero();
  float lit_share = 1;  ///< How far the colour is multiplied by that of the lit surface.
};

/// VRM's MToon, in the terms of its version 1.0.
struct Toon {
  Vector3 shade = Vector3::Zero();  ///< The colour of the side that faces away from the key.
  float shade_shift = 0;            ///< Added to the cosine at which the key arrives.
  float shade_shift_scale = 1;      ///< Of the map.
  float sharpness = 0.9F;           ///< Of the shade's edge, from 0 to 1.
  float evenness = 0.9F;            ///< At 1, the ambient light is the same from all sides.
  Vector3 matcap = Vector3::Ones();
  Vector3 rim = Vector3::Zero();
  float rim_power = 5;
  float rim_lift = 0;
  float rim_lit_share = 1;  ///< At 0, the rim and the matcap glow.
  std::optional<ToonOutline> outline;
  bool writes_depth = false;  ///< Though it is blended. Such surfaces come before the other blended ones.
  int queue = 0;              ///< Of blended surfaces, the higher is drawn later.
};

/// As glTF defines it, but for `shading`. Colours are linear; a surface's colour is this times its map's and
/// its vertices'.
struct Material {
  std::string name;
  Vector3 colour = Vector3::Ones();
  float alpha = 1;
  PerMap<std::optional<Texture>> maps{};
  Vector3 glow = Vector3::Zero();  ///< It may be above 1.
  float roughness = 1;
  float metalness = 0;
  float specular = 1;      ///< How strongly what is not metal reflects, where 1 is glTF's usual 4%.
  float transmission = 0;  ///< The share of the light that passes through, as it does glass.
  float normal_scale = 1;
  float occlusion_strength = 1;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  std::optional<Toon> toon;  ///< In place of roughness, metal, occlusion and transmission.
  Shading shading = Shading::textured;
};

/// Whether what lies behind it may show through.
inline bool is_translucent(const Material& material) {
  return material.alpha_mode == AlphaMode::blend || material.transmission > 0;
}

}  // namespace troupe
