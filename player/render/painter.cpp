#include "player/render/painter.h"

#include <GL/glcorearb.h>
#include <fmt/core.h>

#include "player/render/material_uniforms.h"
#include "player/render/textures.h"
#include "runtime/picture/decoding.h"

namespace troupe {
namespace {

/// Actors and scenery are each drawn on a clear layer, which has only one alpha for three colours. So tinted
/// glass first filters what its layer already holds, and then veils in its colour what is still clear there.
enum class DrawStage : std::uint8_t { solid, filter, veil, blend };

void set_stage(const Shader& shader, DrawStage stage) { shader.set("stage", static_cast<float>(stage)); }

bool is_tinted_glass(const Surface& surface) {
  const auto is_tinted = [](const Vector3& colour) { return colour.minCoeff() < 0.99F; };
  const Material& material = surface.material;
  return material.transmission > 0 && (material.maps[MapKind::colour] || is_tinted(material.colour) ||
                                       std::ranges::any_of(surface.mesh.vertices, [&](const Vertex& vertex) {
                                         return is_tinted(vertex.finish.colour);
                                       }));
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

/// The outline is the far side of a swollen copy of the surface.
void draw_outline(const MeshBuffers& mesh, const Shader& shader, const Material& material, const View& view) {
  if (!material.toon || !material.toon->outline) return;
  set_outline(shader, &*material.toon->outline, view);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT);
  mesh.draw();
  glCullFace(GL_BACK);
  if (material.double_sided) glDisable(GL_CULL_FACE);
  set_outline(shader, nullptr, view);
}

}  // namespace

Painter::Painter(ImageSize size) : size_(size) { glGenBuffers(1, &feedback_); }

Result<const Shader*> Painter::shader_for(const Surface& surface, ModelRole role) {
  const ShaderRecipe recipe(surface, role);
  if (!shaders_.contains(recipe)) {
    const Result<Shader> shader = recipe.link();
    if (!shader) return shader.error();
    shaders_.emplace(recipe, *shader);
  }
  return &std::as_const(shaders_).at(recipe);
}

Result<> Painter::prepare(std::initializer_list<Shading> shadings) {
  for (const Shading shading : shadings) {
    if (const auto shader = shader_for(plain_surface({}, shading), ModelRole::moving); !shader)
      return shader.error();
  }
  return {};
}

Result<Painter::LoadedSurface> Painter::load(const Surface& surface, ModelRole role) {
  const bool may_veil_actors =
      surface.material.shading == Shading::textured && is_translucent(surface.material);
  const Result<const Shader*> shader = shader_for(surface, role);
  if (!shader) return shader.error();
  const Result<const Shader*> over_actors = may_veil_actors ? shader_for(surface, ModelRole::moving) : shader;
  if (!over_actors) return over_actors.error();
  return LoadedSurface{MeshBuffers(surface), *shader, *over_actors, is_tinted_glass(surface)};
}

Result<> Painter::load(const Model& model, ModelRole role, std::string_view noun) {
  if (models_.contains(&model)) return {};
  ModelBuffers buffers{role, {}, std::vector<unsigned>(model.pictures.size())};
  for (const Surface& surface : model.surfaces) {
    Result<LoadedSurface> loaded = load(surface, role);
    if (!loaded) return loaded.error();
    buffers.surfaces.push_back(std::move(*loaded));
    for (const std::optional<Texture>& map : surface.material.maps) {
      if (!map || buffers.textures[map->picture.index] != 0) continue;
      const Result<Image> image = decode_picture(model.pictures[map->picture]);
      if (!image) return Error{fmt::format("a texture of the {} {}", noun, image.error().message)};
      buffers.textures[map->picture.index] = upload_texture(*image);
    }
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

const Shader& Painter::light(const SurfaceDraw& drawn, const Frame& frame, const PixelBox& tile) const {
  const Instance& instance = *drawn.instance;
  const Material& material = material_of(instance, *drawn.surface);
  const ModelBuffers& buffers = models_.at(instance.model);
  const LoadedSurface& loaded = buffers.surfaces[drawn.surface->index];
  const Shader& shader = drawn.pass == RenderPass::over_actors ? *loaded.over_actors : *loaded.shader;
  shader.use();
  shader.set("projection", frame.view.projection(tile));
  shader.set("eye", frame.view.eye);
  // In the scenery, the people's light is what metal and glass mirror, and what falls on toons.
  if (buffers.role == ModelRole::moving || material.shading == Shading::textured) {
    set_lights(shader, frame.lights.people);
    set_own_casters(shader, instance, frame.view);
  }
  if (buffers.role == ModelRole::scenery) {
    shader.set("stays_sharp", instance.stays_sharp ? 1.0F : 0.0F);
    shader.set("glow", material.glow);
  }
  return shader;
}

void Painter::draw(const SurfaceDraw& drawn, const Frame& frame, const PixelBox& tile) const {
  const Instance& instance = *drawn.instance;
  const Material& material = material_of(instance, *drawn.surface);
  const ModelBuffers& buffers = models_.at(instance.model);
  const Shader& shader = light(drawn, frame, tile);
  if (material.shading == Shading::textured || material.shading == Shading::screen) {
    set_material(shader, material, buffers.textures);
    set_stage(shader, DrawStage::solid);
    if (material.shading == Shading::screen) glBindTexture(GL_TEXTURE_2D, instance.page);
  } else if (material.shading != Shading::finished) {
    set_eye(shader, instance.eyes[material.shading == Shading::left_eye ? Side::left : Side::right],
            material.colour, frame.view);
  }
  if (material.double_sided) glDisable(GL_CULL_FACE);
  const MeshBuffers& mesh = buffers.surfaces[drawn.surface->index].mesh;
  mesh.load(*drawn.surface);
  if (drawn.pass == RenderPass::solid) {
    mesh.draw();
    draw_outline(mesh, shader, material, frame.view);
  } else {
    blend(drawn, shader, frame.view);
  }
  glEnable(GL_CULL_FACE);
}

void Painter::blend(const SurfaceDraw& drawn, const Shader& shader, const View& view) const {
  const Material& material = material_of(*drawn.instance, *drawn.surface);
  const ModelBuffers& buffers = models_.at(drawn.instance->model);
  const LoadedSurface& loaded = buffers.surfaces[drawn.surface->index];
  const bool is_over_actors = drawn.pass == RenderPass::over_actors;
  // What shows through takes the light of the scenery behind it, unless it is a screen.
  const GLboolean is_screen = material.shading == Shading::screen && material.unlit ? GL_TRUE : GL_FALSE;
  const bool writes_depth = buffers.role == ModelRole::moving && material.toon && material.toon->writes_depth;
  glEnablei(GL_BLEND, 0);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(writes_depth ? GL_TRUE : is_screen);
  glColorMaski(1, is_screen, is_screen, is_screen, is_screen);
  loaded.mesh.sort(*drawn.surface, view.eye);
  if (loaded.tints) {
    set_stage(shader, DrawStage::filter);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    loaded.mesh.draw();
  }
  if (loaded.tints && !is_over_actors) {
    set_stage(shader, DrawStage::veil);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    loaded.mesh.draw();
  }
  set_stage(shader, DrawStage::blend);
  // Where no actor is, the scenery's own picture already shows it.
  glBlendFunc(is_over_actors ? GL_DST_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (!writes_depth) draw_outline(loaded.mesh, shader, material, view);
  loaded.mesh.draw();
  if (writes_depth) draw_outline(loaded.mesh, shader, material, view);
  glDisable(GL_BLEND);
  glDepthFunc(GL_LESS);
  glDepthMask(GL_TRUE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void Painter::shade(const Instance& instance, const PlacedSurface& surface, const Frame& frame,
                    const PixelBox& tile, std::vector<LitVertex>& lit) const {
  lit.resize(surface.vertices.size());
  const auto bytes = static_cast<GLsizeiptr>(lit.size() * sizeof(LitVertex));
  light({&instance, &surface, RenderPass::solid}, frame, tile);
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback_);
  GLint64 room = 0;
  glGetBufferParameteri64v(GL_TRANSFORM_FEEDBACK_BUFFER, GL_BUFFER_SIZE, &room);
  if (room < bytes) glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  models_.at(instance.model).surfaces[surface.index].mesh.draw_points(surface);
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, lit.data());
}

}  // namespace troupe
