#include "player/render/shader_recipe.h"

#include <fmt/core.h>

#include "player/render/lighting.h"
#include "player/render/material_shaders.h"
#include "player/render/pixel_shaders.h"
#include "player/render/scenery_shaders.h"

namespace troupe {
namespace {

constexpr PerMap<std::string_view> macro_names = {{"COLOUR", "GLOW", "NORMAL", "METAL_ROUGHNESS", "OCCLUSION",
                                                   "TRANSMISSION", "SHADE", "SHADE_SHIFT", "MATCAP", "RIM",
                                                   "OUTLINE_WIDTH"}};

/// Fully rough metal takes light as paint does.
bool mirrors(const Material& material) {
  return material.metalness > 0 && (material.roughness < 1 || material.maps[MapKind::metal_roughness]);
}

bool needs_pixel_light(const Material& material, ModelRole role) {
  constexpr float blurred_enough_for_vertices = 0.7F;
  if (material.unlit) return false;
  if (mirrors(material) && (role == ModelRole::scenery || material.roughness < blurred_enough_for_vertices))
    return true;
  return material.transmission > 0 || material.maps[MapKind::normal] ||
         material.maps[MapKind::metal_roughness] || material.maps[MapKind::occlusion];
}

std::string definitions_for(const Surface& surface, ModelRole role) {
  const Material& material = surface.material;
  std::string text = fmt::format("#define UV_SETS {}\n", std::max<std::size_t>(surface.uv_sets.size(), 1));
  const auto define_if = [&](bool holds, std::string_view name) {
    if (holds) text += fmt::format("#define {}\n", name);
  };
  define_if(role == ModelRole::scenery, "SCENERY");
  // Discarding fragments turns off the early depth test, so only those that cut out may do so.
  define_if(material.alpha_mode == AlphaMode::mask || is_translucent(material), "CUT_OUT");
  define_if(material.alpha_mode == AlphaMode::blend, "BLENDED");
  define_if(!surface.alphas.empty(), "VERTEX_ALPHA");
  define_if(mirrors(material), "METAL");
  define_if(material.transmission > 0, "GLASS");
  define_if(material.toon.has_value(), "TOON");
  for (const MapKind kind : all_map_kinds) {
    const std::optional<Texture>& map = material.maps[kind];
    text +=
        map ? fmt::format(
                  "uniform sampler2D {1};\n#define {0}_UV uvs[{2}]\n#define {0}_TEXEL texture({1}, {0}_UV)\n",
                  macro_names[kind], sampler_names[kind], map->uv_set)
            : fmt::format("#define {}_TEXEL vec4(1.0)\n", macro_names[kind]);
  }
  return text;
}

}  // namespace

ShaderRecipe::ShaderRecipe(const Surface& surface, ModelRole role)
    : kind_(kind_for(surface.material, role)), role_(role) {
  if (surface.material.shading == Shading::textured) definitions_ = definitions_for(surface, role);
}

ShaderRecipe::Kind ShaderRecipe::kind_for(const Material& material, ModelRole role) {
  if (material.shading == Shading::finished) return Kind::finished;
  if (material.shading == Shading::screen) return Kind::page;
  if (material.shading != Shading::textured) return Kind::eye;
  if (material.toon) return Kind::toon;
  return needs_pixel_light(material, role) ? Kind::physical : Kind::plain;
}

Result<Shader> ShaderRecipe::link() const {
  using namespace glsl;
  const bool moves = role_ == ModelRole::moving;
  const std::string_view own = kind_ == Kind::page ? std::string_view("#define UV_SETS 1\n") : definitions_;
  const auto for_model = [&](std::string_view fragment) {
    return Shader::link({own, srgb_curve, placed_vertex, material_vertex, model_vertex},
                        {own, material_fragment, scenery_shared, scenery_targets, model_writing, fragment});
  };
  const auto for_pixels = [&](std::string_view fragment) {
    return Shader::link({own, glsl::light, placed_vertex, vertex_exposure, material_vertex, pixel_vertex},
                        {own, glsl::light, srgb_curve, surface_light, reflections, material_fragment,
                         moves ? "out vec4 colour;" : scenery_shared, moves ? "" : scenery_targets,
                         moves ? "" : model_writing, pixel_inputs, fragment});
  };
  switch (kind_) {
    case Kind::finished:
      if (!moves)
        return Shader::link({srgb_curve, scenery_shared, placed_vertex, solid_vertex},
                            {scenery_targets, solid_fragment});
      return Shader::link({glsl::light, surface_light, placed_vertex, vertex_exposure, finished_vertex},
                          {finished_fragment}, {"gl_Position", "shade"});
    case Kind::eye: return Shader::link({eye_vertex}, {glsl::light, eye_fragment});
    case Kind::page: return for_model(page_fragment);
    case Kind::physical: return for_pixels(physical_fragment);
    case Kind::toon: return for_pixels(toon_fragment);
    case Kind::plain: break;
  }
  if (!moves) return for_model(model_fragment);
  return Shader::link({own, glsl::light, surface_light, reflections, placed_vertex, vertex_exposure,
                       material_vertex, textured_vertex},
                      {own, glsl::light, material_fragment, textured_fragment});
}

}  // namespace troupe
