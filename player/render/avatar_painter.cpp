#include "player/render/avatar_painter.h"

#include <GL/glcorearb.h>
#include <fmt/core.h>

#include "player/render/lighting.h"
#include "player/render/textures.h"
#include "runtime/picture/decoding.h"

namespace troupe {
namespace {

/// Light is worked out at the vertices, for the front and for the back, as what it adds and what it tints.
constexpr std::string_view avatar_vertex = R"(
uniform vec3 tint, gloss_unlit_two_sided;
layout(location = 2) in vec3 albedo;
layout(location = 4) in vec2 texture_place;
out vec3 on_front, on_back, shine;
out vec2 spot;
void main() {
  vec3 place = position - eye, unit = normal * inversesqrt(dot(normal, normal) + 1e-12);
  float lit = unshadowed(place), gloss = gloss_unlit_two_sided.x, unlit = gloss_unlit_two_sided.y;
  vec3 surface = vec3(gloss, 0.3, 1.0), to_eye = -normalize(place);
  shine = (1.0 - unlit) * light_on(vec3(0.02), unit, to_eye, surface, lit);
  on_front = tint * albedo * mix(light_on(vec3(1.02), unit, to_eye, vec3(0.0, surface.yz), lit), vec3(1.0), unlit);
  on_back = on_front;
  if (gloss_unlit_two_sided.z > 0.0)
    on_back = tint * albedo * mix(light_on(vec3(1.0), -unit, to_eye, vec3(0.0, surface.yz), lit), vec3(1.0), unlit);
  spot = texture_place;
  gl_Position = projection * vec4(place, 1.0);
})";

/// `opacity` is the material's, then the least that is drawn, and the least that is drawn as solid.
constexpr std::string_view avatar_fragment = R"(
uniform sampler2D colours, glows;
uniform vec3 glow, opacity, has_textures;
in vec3 on_front, on_back, shine;
in vec2 spot;
out vec4 colour;
vec3 decoded(vec3 c) { return c * (c * (c * 0.3053 + 0.6822) + 0.0125); }
void main() {
  vec4 texel = has_textures.x > 0.0 ? texture(colours, spot) : vec4(1.0);
  float alpha = 1.0;
#ifdef CUT_OUT
  alpha = opacity.x * texel.a;
  if (alpha < opacity.y || (has_textures.z > 0.0 && alpha >= opacity.z)) discard;
  if (alpha >= opacity.z) alpha = 1.0;
#endif
  vec3 light = decoded(texel.rgb) * (gl_FrontFacing ? on_front : on_back) + shine;
#ifdef CUT_OUT
  light += has_textures.y > 0.0 ? glow * decoded(texture(glows, spot).rgb) : glow;
#else
  light += glow;
#endif
  colour = vec4(encoded(light) * alpha, alpha);
})";

void bind_texture(GLenum unit, const std::optional<Texture>& texture, const AvatarBuffers& buffers) {
  if (!texture) return;
  constexpr EnumArray<Wrap, GLint, 3> modes = {{{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}}};
  glActiveTexture(unit);
  glBindTexture(GL_TEXTURE_2D, buffers.pictures[texture->picture.index]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, modes[texture->wrap[0]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, modes[texture->wrap[1]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture->smooth ? GL_LINEAR : GL_NEAREST);
  // Drawing at twice the size already blends the levels.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

/// What is nearly opaque in a blended surface is drawn as solid, so that layers of hair hide each other.
Vector3 opacity_of(const Material& material, Coat coat) {
  constexpr float nearly_opaque = 0.96F;
  constexpr float nearly_clear = 0.004F;
  if (material.alpha_mode == AlphaMode::opaque) return {1, 0, 0};
  if (material.alpha_mode == AlphaMode::mask) return {material.alpha, material.alpha_cutoff, 0};
  return {material.alpha, coat == Coat::solid ? nearly_opaque : nearly_clear, nearly_opaque};
}

void set_material(const Shader& shader, const Material& material, Coat coat) {
  const auto flag = [](bool value) { return value ? 1.0F : 0.0F; };
  shader.use();
  shader.set("tint", material.colour);
  shader.set("glow", material.glow);
  shader.set("opacity", opacity_of(material, coat));
  shader.set("gloss_unlit_two_sided",
             Vector3(1 - material.roughness, flag(material.unlit), flag(material.double_sided)));
  shader.set("has_textures",
             Vector3(flag(material.texture.has_value()), flag(material.glow_texture.has_value()),
                     flag(coat == Coat::translucent)));
  material.double_sided ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
}

}  // namespace

Result<AvatarBuffers> AvatarBuffers::create(const Model& model, std::string_view noun) {
  AvatarBuffers buffers;
  for (const Surface& surface : model.surfaces)
    buffers.surfaces.emplace_back(surface.mesh, surface.texture_places);
  for (const Picture& picture : model.pictures) {
    const Result<Image> image = decode_picture(picture);
    if (!image) return Error{fmt::format("a texture of the {} {}", noun, image.error().message)};
    buffers.pictures.push_back(upload_texture(*image));
  }
  return buffers;
}

Result<AvatarPainter> AvatarPainter::create() {
  const std::initializer_list<std::string_view> vertex = {glsl::light, glsl::surface_light, avatar_vertex};
  const Result<Shader> solid = Shader::link(vertex, {glsl::light, avatar_fragment});
  if (!solid) return solid.error();
  const Result<Shader> cut_out = Shader::link(vertex, {"#define CUT_OUT\n", glsl::light, avatar_fragment});
  if (!cut_out) return cut_out.error();
  cut_out->use();
  cut_out->set_texture_unit("glows", 1);
  return AvatarPainter(*solid, *cut_out);
}

void AvatarPainter::draw(const Model& model, const AvatarBuffers& buffers, const PosedSurfaces& posed,
                         Coat coat, const Lighting& lighting) const {
  for (const Shader& shader : {solid_, cut_out_}) lighting.apply(shader);
  if (coat == Coat::translucent) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
  }
  for (std::size_t i = 0; i < model.surfaces.size(); ++i) {
    const Material& material = model.surfaces[i].material;
    if (posed[i].empty() || (coat == Coat::translucent && material.alpha_mode != AlphaMode::blend)) continue;
    set_material(material.alpha_mode == AlphaMode::opaque && !material.glow_texture ? solid_ : cut_out_,
                 material, coat);
    bind_texture(GL_TEXTURE1, material.glow_texture, buffers);
    bind_texture(GL_TEXTURE0, material.texture, buffers);
    buffers.surfaces[i].draw(posed[i]);
  }
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glEnable(GL_CULL_FACE);
}

}  // namespace troupe
