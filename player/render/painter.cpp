#include "player/render/painter.h"

#include <GL/glcorearb.h>
#include <fmt/core.h>

#include "player/render/lighting.h"
#include "player/render/scenery_shaders.h"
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

void set_lights(const Shader& shader, const PeopleLight& light) {
  shader.set("sky_light", light.sky);
  shader.set("floor_light", light.bounce);
  shader.set("key_light", light.key);
  shader.set("to_key", light.to_key);
  shader.set("fill_light", light.fill);
  shader.set("to_fill", light.to_fill);
  shader.set("rim_light", light.rim);
  shader.set("to_rim", light.to_rim);
  shader.set("eye_light", light.eyes);
}

void set_own_casters(const Shader& shader, const Instance& instance, const View& view) {
  std::array<Eigen::Vector4f, 10> rods;
  rods.fill({0, -1e3F, 0, 0});
  for (std::size_t i = 0; instance.shades_itself && i < std::min(instance.capsules.size(), rods.size() / 2);
       ++i) {
    const Capsule& caster = instance.capsules[i];
    rods[2 * i] << caster.from - view.eye, caster.radius;
    rods[2 * i + 1] << caster.to - caster.from, 0;
  }
  shader.set("casters", rods);
}

/// What shows through takes the light of the scenery behind it, unless it is a screen.
void begin_blending(const Material& material) {
  glEnablei(GL_BLEND, 0);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  const GLboolean is_screen = material.shading == Shading::screen && material.unlit ? GL_TRUE : GL_FALSE;
  glDepthMask(is_screen);
  glColorMaski(1, is_screen, is_screen, is_screen, is_screen);
}

void end_blending() {
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace

bool is_translucent(const Material& material) { return material.alpha_mode == AlphaMode::blend; }

Painter::Painter(ImageSize size) : size_(size) { glGenBuffers(1, &feedback_); }

Painter::ShaderKind Painter::kind_for(const Material& material, ModelRole role) {
  const bool moves = role == ModelRole::moving;
  if (material.shading == Shading::finished) return moves ? ShaderKind::finished : ShaderKind::solid;
  if (material.shading == Shading::screen) return ShaderKind::page;
  if (material.shading != Shading::textured) return ShaderKind::eye;
  if (material.alpha_mode == AlphaMode::opaque && !material.glow_texture)
    return moves ? ShaderKind::textured : ShaderKind::model;
  return moves ? ShaderKind::cut_out : ShaderKind::model_cut_out;
}

Result<Shader> Painter::link(ShaderKind kind) {
  using namespace glsl;
  const std::string_view cuts =
      kind == ShaderKind::cut_out || kind == ShaderKind::model_cut_out ? "#define CUT_OUT\n" : "";
  const auto for_scenery = [&](std::string_view vertex, std::string_view fragment) {
    return Shader::link({scenery_shared, scenery_places, vertex},
                        {cuts, scenery_shared, scenery_targets, fragment});
  };
  switch (kind) {
    case ShaderKind::finished:
      return Shader::link({glsl::light, surface_light, finished_vertex}, {finished_fragment},
                          {"gl_Position", "shade"});
    case ShaderKind::eye: return Shader::link({eye_vertex}, {glsl::light, eye_fragment});
    case ShaderKind::solid: return for_scenery(solid_vertex, solid_fragment);
    case ShaderKind::page: return for_scenery(model_vertex, page_fragment);
    case ShaderKind::model:
    case ShaderKind::model_cut_out: return for_scenery(model_vertex, model_fragment);
    case ShaderKind::textured:
    case ShaderKind::cut_out: break;
  }
  return Shader::link({glsl::light, surface_light, textured_vertex}, {cuts, glsl::light, textured_fragment});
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
    if (Result<> prepared = prepare(kind_for({.shading = shading}, ModelRole::moving)); !prepared)
      return prepared;
  }
  return {};
}

Result<> Painter::load(const Model& model, ModelRole role, std::string_view noun) {
  if (models_.contains(&model)) return {};
  ModelBuffers buffers{role};
  for (const Surface& surface : model.surfaces) {
    buffers.surfaces.emplace_back(surface.mesh, surface.uvs);
    if (Result<> prepared = prepare(kind_for(surface.material, role)); !prepared) return prepared;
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

const Shader& Painter::light(const Instance& instance, const PlacedSurface& surface, const Frame& frame,
                             const PixelBox& tile) const {
  const Material& material = instance.model->surfaces[surface.index].material;
  const ModelRole role = models_.at(instance.model).role;
  const Shader& shader = shaders_.at(kind_for(material, role));
  shader.use();
  shader.set("projection", frame.view.projection(tile));
  shader.set("eye", frame.view.eye);
  if (role == ModelRole::moving) {
    set_lights(shader, frame.lights.people);
    set_own_casters(shader, instance, frame.view);
  } else {
    shader.set("stays_sharp", instance.stays_sharp ? 1.0F : 0.0F);
    shader.set("glow", material.glow);
  }
  return shader;
}

void Painter::draw(const Instance& instance, const PlacedSurface& surface, RenderPass pass,
                   const Frame& frame, const PixelBox& tile) const {
  const Material& material = instance.model->surfaces[surface.index].material;
  // Ink has no solid part.
  if (pass == RenderPass::solid && material.shading == Shading::screen && is_translucent(material)) return;
  const ModelBuffers& buffers = models_.at(instance.model);
  const Shader& shader = light(instance, surface, frame, tile);
  if (material.shading == Shading::textured) {
    set_material(shader, material, pass);
    shader.set_texture_unit("glows", 1);
    bind_texture(GL_TEXTURE1, material.glow_texture, buffers.textures);
    bind_texture(GL_TEXTURE0, material.texture, buffers.textures);
  } else if (material.shading == Shading::screen) {
    set_material(shader, material, pass);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, instance.page);
  } else if (material.shading != Shading::finished) {
    set_eye(shader, instance.eyes[material.shading == Shading::left_eye ? Side::left : Side::right],
            material.colour, frame.view);
  }
  if (pass == RenderPass::translucent) begin_blending(material);
  buffers.surfaces[surface.index].draw(surface);
  if (pass == RenderPass::translucent) end_blending();
  glEnable(GL_CULL_FACE);
}

void Painter::shade(const Instance& instance, const PlacedSurface& surface, const Frame& frame,
                    const PixelBox& tile, std::vector<LitVertex>& lit) const {
  lit.resize(surface.vertices.size());
  const auto bytes = static_cast<GLsizeiptr>(lit.size() * sizeof(LitVertex));
  light(instance, surface, frame, tile);
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback_);
  GLint64 room = 0;
  glGetBufferParameteri64v(GL_TRANSFORM_FEEDBACK_BUFFER, GL_BUFFER_SIZE, &room);
  if (room < bytes) glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  models_.at(instance.model).surfaces[surface.index].draw_points(surface);
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, lit.data());
}

}  // namespace troupe
