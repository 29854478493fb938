#include "player/render/set_painter.h"

#include <GL/glcorearb.h>
#include <fmt/core.h>
#include <libyuv/scale_argb.h>

#include "player/render/lighting.h"
#include "player/render/textures.h"
#include "runtime/picture/decoding.h"

namespace troupe {
namespace {

constexpr std::string_view painted_vertex = R"(
uniform mat4 projection;
uniform vec3 eye;
layout(location = 0) in vec3 position;
layout(location = 2) in vec3 albedo;
layout(location = 3) in vec3 gloss_flesh_openness;
out vec4 shade;
void main() {
#ifdef SHADE
  shade = vec4(0.05, 0.03, 0.06, 1.0) * 0.62 * (1.0 - gloss_flesh_openness.z);
#else
  shade = vec4(encoded(albedo), 1.0);
#endif
  gl_Position = projection * vec4(position - eye, 1.0);
})";

constexpr std::string_view painted_fragment = R"(
in vec4 shade;
out vec4 colour;
void main() { colour = shade; })";

constexpr std::string_view screen_vertex = R"(
uniform mat4 projection;
uniform vec3 top_left, across, down;
out vec2 spot;
void main() {
  spot = vec2(gl_VertexID >> 1, gl_VertexID & 1);
  gl_Position = projection * vec4(top_left + spot.x * across + spot.y * down, 1.0);
})";

/// A screen gives its own light, so its colours are the file's. What is clear shows as white, like paper.
constexpr std::string_view screen_fragment = R"(
uniform sampler2D picture;
in vec2 spot;
out vec4 colour;
void main() {
  vec4 texel = texture(picture, spot);
  colour = vec4(mix(vec3(1.0), texel.rgb, texel.a), 1.0);
})";

void aim(const Shader& shader, const Lighting& lighting) {
  shader.use();
  shader.set("projection", lighting.view.projection(lighting.tile));
  shader.set("eye", lighting.view.eye);
}

Image no_larger_than(Image image, int side) {
  const auto [width, height] = image.size;
  const int longest = std::max(width, height);
  if (longest <= side) return image;
  Image small{{std::max(width * side / longest, 1), std::max(height * side / longest, 1)}};
  small.pixels.resize(4 * static_cast<std::size_t>(small.size.width * small.size.height));
  libyuv::ARGBScale(image.pixels.data(), 4 * width, width, height, small.pixels.data(), 4 * small.size.width,
                    small.size.width, small.size.height, libyuv::kFilterBox);
  return small;
}

}  // namespace

Result<std::unique_ptr<SetPainter>> SetPainter::create(ImageSize size) {
  const Result<Shader> painted = Shader::link({glsl::light, painted_vertex}, {painted_fragment});
  if (!painted) return painted.error();
  const Result<Shader> shade = Shader::link({"#define SHADE\n", painted_vertex}, {painted_fragment});
  if (!shade) return shade.error();
  const Result<Shader> screen = Shader::link({screen_vertex}, {screen_fragment});
  if (!screen) return screen.error();
  return std::make_unique<SetPainter>(*painted, *shade, *screen, size);
}

SetPainter::SetPainter(Shader painted, Shader shade, Shader screen, ImageSize size)
    : painted_(painted), shade_(shade), screen_(screen), size_(size) {
  glGenVertexArrays(1, &no_vertices_);
}

Result<const AvatarBuffers*> SetPainter::load(const Model& model, const AssetFile& file) {
  if (!model_painter_) {
    const Result<AvatarPainter> painter = AvatarPainter::create();
    if (!painter) return painter.error();
    model_painter_ = *painter;
  }
  if (!models_.contains(&model)) {
    Result<AvatarBuffers> buffers = AvatarBuffers::create(model, "model");
    if (!buffers) return Error{fmt::format("'{}': {}", file.path.string(), buffers.error().message)};
    models_[&model] = std::move(*buffers);
  }
  const AvatarBuffers* loaded = &models_[&model];
  return loaded;
}

Result<> SetPainter::load(const PictureAsset& asset) {
  if (slides_.contains(asset.picture.get())) return {};
  Result<Image> image = decode_picture(*asset.picture);
  if (!image)
    return Error{fmt::format("the picture '{}' {}", asset.file.path.string(), image.error().message)};
  const unsigned texture =
      upload_texture(no_larger_than(std::move(*image), 2 * std::max(size_.width, size_.height)));
  for (const GLenum way : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, way, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  slides_[asset.picture.get()] = texture;
  return {};
}

void SetPainter::draw_painted(const MeshBuffers& mesh, std::span<const PosedVertex> vertices,
                              const Lighting& lighting) const {
  aim(painted_, lighting);
  mesh.draw(vertices);
}

void SetPainter::draw_shade(const MeshBuffers& mesh, std::span<const PosedVertex> vertices,
                            const Lighting& lighting) const {
  aim(shade_, lighting);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  mesh.draw(vertices);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
}

void SetPainter::draw_picture(const Picture& picture, const PictureCorners& corners,
                              const Lighting& lighting) const {
  aim(screen_, lighting);
  screen_.set("top_left", Vector3(corners[0] - lighting.view.eye));
  screen_.set("across", Vector3(corners[1] - corners[0]));
  screen_.set("down", Vector3(corners[2] - corners[0]));
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, slides_.at(&picture));
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace troupe
