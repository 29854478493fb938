#include "player/render/painter.h"

#include <GL/glcorearb.h>
#include <fmt/core.h>

#include "player/render/lighting.h"
#include "player/render/textures.h"
#include "runtime/picture/decoding.h"

namespace troupe {
namespace {

void bind_texture(GLenum unit, const std::optional<Texture>& texture, std::span<const unsigned> textures) {
  if (!texture) return;
  constexpr EnumArray<Wrap, GLint, 3> modes = {{{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT}}};
  glActiveTexture(unit);
  glBindTexture(GL_TEXTURE_2D, textures[texture->picture.index]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, modes[texture->wrap[0]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, modes[texture->wrap[1]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture->smooth ? GL_LINEAR : GL_NEAREST);
  // Drawing at twice the size already blends the levels.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

/// What is nearly opaque in a blended surface is drawn as solid, so that layers of hair hide each other.
Vector3 opacity_of(const Material& material, RenderPass pass) {
  constexpr float nearly_opaque = 0.96F;
  constexpr float nearly_clear = 0.004F;
  if (material.alpha_mode == AlphaMode::opaque) return {1, 0, 0};
  if (material.alpha_mode == AlphaMode::mask) return {material.alpha, material.alpha_cutoff, 0};
  return {material.alpha, pass == RenderPass::solid ? nearly_opaque : nearly_clear, nearly_opaque};
}

void set_material(const Shader& shader, const Material& material, RenderPass pass) {
  const auto flag = [](bool value) { return value ? 1.0F : 0.0F; };
  shader.set("tint", material.colour);
  shader.set("glow", material.glow);
  shader.set("opacity", opacity_of(material, pass));
  shader.set("gloss_unlit_two_sided",
             Vector3(1 - material.roughness, flag(material.unlit), flag(material.double_sided)));
  shader.set("has_textures",
             Vector3(flag(material.texture.has_value()), flag(material.glow_texture.has_value()),
                     flag(pass == RenderPass::translucent)));
  material.double_sided ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
}

void set_eye(const Shader& shader, const PosedEye& eye, const Vector3& iris_colour, const View& view) {
  // The glint stays on the iris, as an animator would keep it.
  const Vector3 glint =
      eye.gaze * Vector3::UnitZ() + 0.5F * (view.eye - eye.centre).normalized() + 0.37F * view.to_key;
  shader.set("centre", eye.centre);
  shader.set("to_gaze", Eigen::Matrix3f(eye.gaze.conjugate().toRotationMatrix() / eye.iris_radius));
  shader.set("to_head", Eigen::Matrix3f(eye.head.conjugate().toRotationMatrix() / eye.iris_radius));
  shader.set("to_glint", glint.normalized());
  shader.set("iris_colour", iris_colour);
  shader.set("pupil", eye.pupil);
  shader.set("upper_lid", eye.upper_lid);
  shader.set("pixel", 0.8F / view.pixels(eye.centre, eye.iris_radius));
}

bool is_drawn_in(RenderPass pass, const Material& material) {
  return pass == RenderPass::translucent ? is_translucent(material) : material.shading != Shading::shadow;
}

}  // namespace

bool is_translucent(const Material& material) {
  return material.alpha_mode == AlphaMode::blend || material.shading == Shading::shadow;
}

Painter::Painter(ImageSize size) : size_(size) { glGenBuffers(1, &feedback_); }

Painter::ShaderKind Painter::kind_for(const Material& material) {
  switch (material.shading) {
    case Shading::finished: return ShaderKind::finished;
    case Shading::baked: return ShaderKind::baked;
    case Shading::shadow: return ShaderKind::shadow;
    case Shading::left_eye:
    case Shading::right_eye: return ShaderKind::eye;
    case Shading::screen: return ShaderKind::screen;
    case Shading::textured: break;
  }
  return material.alpha_mode == AlphaMode::opaque && !material.glow_texture ? ShaderKind::textured
                                                                            : ShaderKind::cut_out;
}

Result<Shader> Painter::link(ShaderKind kind) {
  using namespace glsl;
  switch (kind) {
    case ShaderKind::finished:
      return Shader::link({glsl::light, surface_light, finished_vertex}, {finished_fragment},
                          {"gl_Position", "shade"});
    case ShaderKind::baked: return Shader::link({glsl::light, baked_vertex}, {baked_fragment});
    case ShaderKind::shadow: return Shader::link({"#define SHADOW\n", baked_vertex}, {baked_fragment});
    case ShaderKind::eye: return Shader::link({eye_vertex}, {glsl::light, eye_fragment});
    case ShaderKind::screen: return Shader::link({screen_vertex}, {screen_fragment});
    case ShaderKind::textured:
    case ShaderKind::cut_out: break;
  }
  return Shader::link(
      {glsl::light, surface_light, textured_vertex},
      {kind == ShaderKind::cut_out ? "#define CUT_OUT\n" : "", glsl::light, textured_fragment});
}

Result<> Painter::prepare(ShaderKind kind) {
  if (shaders_.contains(kind)) return {};
  const Result<Shader> shader = link(kind);
  if (!shader) return shader.error();
  shaders_.emplace(kind, *shader);
  return {};
}

Result<> Painter::prepare(std::initializer_list<Shading> shadings) {
  for (const Shading shading : shadings) {
    if (Result<> prepared = prepare(kind_for({.shading = shading})); !prepared) return prepared;
  }
  return {};
}

Result<> Painter::load(const Model& model, std::string_view noun) {
  if (models_.contains(&model)) return {};
  ModelBuffers buffers;
  for (const Surface& surface : model.surfaces) {
    buffers.surfaces.emplace_back(surface.mesh, surface.uvs);
    if (Result<> prepared = prepare(kind_for(surface.material)); !prepared) return prepared;
  }
  for (const Picture& picture : model.pictures) {
    const Result<Image> image = decode_picture(picture);
    if (!image) return Error{fmt::format("a texture of the {} {}", noun, image.error().message)};
    buffers.textures.push_back(upload_texture(*image));
  }
  models_.emplace(&model, std::move(buffers));
  return {};
}

Result<> Painter::load(const Picture& picture) {
  if (pictures_.contains(&picture)) return {};
  Result<Image> image = decode_picture(picture);
  if (!image) return image.error();
  pictures_[&picture] =
      upload_texture(no_larger_than(std::move(*image), 2 * std::max(size_.width, size_.height)));
  for (const GLenum way : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, way, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  return {};
}

const Shader& Painter::light(const Material& material, const Instance& instance, const View& view,
                             const PixelBox& tile) const {
  std::array<Eigen::Vector4f, 10> rods;
  rods.fill({0, -1e3F, 0, 0});
  for (std::size_t i = 0; instance.shades_itself && i < std::min(instance.casters.size(), rods.size() / 2);
       ++i) {
    const Capsule& caster = instance.casters[i];
    rods[2 * i] << caster.from - view.eye, caster.radius;
    rods[2 * i + 1] << caster.to - caster.from, 0;
  }
  const Shader& shader = shaders_.at(kind_for(material));
  shader.use();
  shader.set("projection", view.projection(tile));
  shader.set("eye", view.eye);
  shader.set("to_key", view.to_key);
  shader.set("to_fill", view.to_fill);
  shader.set("to_rim", view.to_rim);
  shader.set("casters", rods);
  return shader;
}

void Painter::draw(const Instance& instance, const PlacedSurface& surface, RenderPass pass, const View& view,
                   const PixelBox& tile) const {
  const Material& material = instance.model->surfaces[surface.index].material;
  if (!is_drawn_in(pass, material)) return;
  const ModelBuffers& buffers = models_.at(instance.model);
  const Shader& shader = light(material, instance, view, tile);
  switch (material.shading) {
    case Shading::textured:
      set_material(shader, material, pass);
      shader.set_texture_unit("glows", 1);
      bind_texture(GL_TEXTURE1, material.glow_texture, buffers.textures);
      bind_texture(GL_TEXTURE0, material.texture, buffers.textures);
      break;
    case Shading::left_eye: set_eye(shader, instance.eyes[Side::left], material.colour, view); break;
    case Shading::right_eye: set_eye(shader, instance.eyes[Side::right], material.colour, view); break;
    case Shading::screen:
      glActiveTexture(GL_TEXTURE0);
      glBindTexture(GL_TEXTURE_2D, pictures_.at(instance.picture));
      break;
    case Shading::finished:
    case Shading::baked:
    case Shading::shadow: break;
  }
  if (pass == RenderPass::translucent) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
  }
  buffers.surfaces[surface.index].draw(surface.vertices);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glEnable(GL_CULL_FACE);
}

void Painter::shade(const Instance& instance, const PlacedSurface& surface, const View& view,
                    const PixelBox& tile, std::vector<LitVertex>& lit) const {
  lit.resize(surface.vertices.size());
  const auto bytes = static_cast<GLsizeiptr>(lit.size() * sizeof(LitVertex));
  light(instance.model->surfaces[surface.index].material, instance, view, tile);
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback_);
  GLint64 room = 0;
  glGetBufferParameteri64v(GL_TRANSFORM_FEEDBACK_BUFFER, GL_BUFFER_SIZE, &room);
  if (room < bytes) glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  models_.at(instance.model).surfaces[surface.index].draw_points(surface.vertices);
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, lit.data());
}

}  // namespace troupe
