#include "player/render/material_uniforms.h"

#include <GL/glcorearb.h>

#include "player/render/shader_recipe.h"

namespace troupe {
namespace {

constexpr float nearly_opaque = 0.96F;
constexpr float nearly_clear = 0.004F;

void bind_map(const Shader& shader, MapKind kind, const Texture& texture,
              std::span<const unsigned> textures) {
  constexpr EnumArray<Wrap, GLint, 3> modes = {{{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}}};
  shader.set_texture_unit(sampler_names[kind], static_cast<int>(kind));
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(kind));
  glBindTexture(GL_TEXTURE_2D, textures[texture.picture.index]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, modes[texture.wrap[0]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, modes[texture.wrap[1]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.smooth ? GL_LINEAR : GL_NEAREST);
  // Drawing at twice the size already blends the levels.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

Vector3 opacity_of(const Material& material) {
  const float solid_from = has_solid_part(material) ? nearly_opaque : 2;
  if (material.alpha_mode == AlphaMode::opaque) return {1, 0, solid_from};
  return {material.alpha, material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : nearly_clear,
          solid_from};
}

void set_toon(const Shader& shader, const Toon& toon, bool has_shift_map) {
  shader.set("shade", toon.shade);
  shader.set("shift_scale_sharpness",
             Vector3(toon.shade_shift, has_shift_map ? toon.shade_shift_scale : 0, toon.sharpness));
  shader.set("evenness", toon.evenness);
  shader.set("matcap", toon.matcap);
  shader.set("rim", toon.rim);
  shader.set("rim_power_lift_lit", Vector3(toon.rim_power, toon.rim_lift, toon.rim_lit_share));
  shader.set("outline", Vector3(0, 0, 0));
}

}  // namespace

bool has_solid_part(const Material& material) {
  if (material.alpha_mode != AlphaMode::blend) return true;
  // Ink has none, and a toon's layers must keep the order that their author gave them.
  if (material.shading == Shading::screen || (material.toon && !material.toon->writes_depth)) return false;
  return material.alpha >= nearly_opaque;
}

void set_material(const Shader& shader, const Material& material, std::span<const unsigned> textures) {
  shader.set("tint", material.colour);
  shader.set("glow", material.glow);
  shader.set("opacity", opacity_of(material));
  shader.set("roughness_metal_specular", Vector3(material.roughness, material.metalness, material.specular));
  shader.set("transmission", material.transmission);
  shader.set("normal_scale", material.normal_scale);
  shader.set("occlusion_strength", material.occlusion_strength);
  shader.set("unlit", material.unlit ? 1.0F : 0.0F);
  shader.set("two_sided", material.double_sided ? 1.0F : 0.0F);
  if (material.toon) set_toon(shader, *material.toon, material.maps[MapKind::shade_shift].has_value());
  for (const MapKind kind : all_map_kinds) {
    if (material.maps[kind]) bind_map(shader, kind, *material.maps[kind], textures);
  }
  glActiveTexture(GL_TEXTURE0);
}

float outline_width(const ToonOutline& outline, const View& view, float depth) {
  if (outline.unit == OutlineUnit::metres) return outline.width;
  return outline.width * static_cast<float>(view.size.height) * depth / view.focal_length;
}

void set_outline(const Shader& shader, const ToonOutline* outline, const View& view) {
  if (outline == nullptr) {
    shader.set("outline", Vector3(0, 0, 0));
    return;
  }
  const float at_lens = outline_width(*outline, view, 0);
  shader.set("outline", Vector3(at_lens, outline_width(*outline, view, 1) - at_lens, 1));
  shader.set("outline_colour", outline->colour);
  shader.set("outline_lit", outline->lit_share);
}

}  // namespace troupe
