#include "player/render/painter.h"

#include <GL/glcorearb.h>

#include "player/render/lighting.h"

namespace troupe {
namespace {

template <class T>
GLuint make_buffer(GLenum target, const std::vector<T>& items) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STATIC_DRAW);
  return buffer;
}

/// The bound buffer holds two vectors for each vertex.
void describe_pairs(GLuint first_location) {
  for (const GLuint i : {0U, 1U}) {
    glEnableVertexAttribArray(first_location + i);
    glVertexAttribPointer(first_location + i, 3, GL_FLOAT, GL_FALSE, 2 * sizeof(Vector3),
                          reinterpret_cast<const void*>(i * sizeof(Vector3)));
  }
}

}  // namespace

MeshBuffers::MeshBuffers(const Mesh& mesh, std::span<const Vector2> texture_places)
    : corners_(static_cast<int>(3 * mesh.triangles.size())) {
  std::vector<Vector3> finishes;
  for (const Vertex& vertex : mesh.vertices) {
    finishes.push_back(vertex.finish.colour);
    finishes.emplace_back(vertex.finish.gloss, vertex.finish.flesh, vertex.openness);
  }
  glGenVertexArrays(1, &layout_);
  glBindVertexArray(layout_);
  make_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
  places_ = make_buffer(GL_ARRAY_BUFFER, std::vector<PosedVertex>());
  describe_pairs(0);
  make_buffer(GL_ARRAY_BUFFER, finishes);
  describe_pairs(2);
  if (texture_places.empty()) return;
  make_buffer(GL_ARRAY_BUFFER, std::vector(texture_places.begin(), texture_places.end()));
  glEnableVertexAttribArray(4);
  glVertexAttribPointer(4, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void MeshBuffers::load(std::span<const PosedVertex> vertices) const {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, places_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
               GL_STREAM_DRAW);
}

void MeshBuffers::draw(std::span<const PosedVertex> vertices) const {
  load(vertices);
  glDrawElements(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr);
}

void MeshBuffers::draw_points(std::span<const PosedVertex> vertices) const {
  load(vertices);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices.size()));
}

Painter::Painter(Shader surface, Shader eye) : surface_(surface), eye_(eye) { glGenBuffers(1, &feedback_); }

Result<Painter> Painter::create() {
  const Result<Shader> surface = Shader::link({glsl::light, glsl::surface_light, glsl::surface_vertex},
                                              {glsl::surface_fragment}, {"gl_Position", "shade"});
  if (!surface) return surface.error();
  const Result<Shader> eye = Shader::link({glsl::eye_vertex}, {glsl::light, glsl::eye_fragment});
  if (!eye) return eye.error();
  return Painter(*surface, *eye);
}

void Lighting::apply(const Shader& shader) const {
  std::array<Eigen::Vector4f, 10> rods;
  rods.fill({0, -1e3F, 0, 0});
  for (std::size_t i = 0; i < std::min(casters.size(), rods.size() / 2); ++i) {
    rods[2 * i] << casters[i].from - view.eye, casters[i].radius;
    rods[2 * i + 1] << casters[i].to - casters[i].from, 0;
  }
  shader.use();
  shader.set("projection", view.projection(tile));
  shader.set("eye", view.eye);
  shader.set("to_key", view.to_key);
  shader.set("to_fill", view.to_fill);
  shader.set("to_rim", view.to_rim);
  shader.set("casters", rods);
}

void Painter::light(const Lighting& lighting) const {
  lighting.apply(surface_);
  lighting.apply(eye_);
}

void Painter::draw(const MeshBuffers& mesh, std::span<const PosedVertex> vertices) const {
  surface_.use();
  mesh.draw(vertices);
}

void Painter::shade(const MeshBuffers& mesh, std::span<const PosedVertex> vertices,
                    std::vector<LitVertex>& lit) const {
  lit.resize(vertices.size());
  const auto bytes = static_cast<GLsizeiptr>(lit.size() * sizeof(LitVertex));
  surface_.use();
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback_);
  GLint64 room = 0;
  glGetBufferParameteri64v(GL_TRANSFORM_FEEDBACK_BUFFER, GL_BUFFER_SIZE, &room);
  if (room < bytes) glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  mesh.draw_points(vertices);
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, lit.data());
}

void Painter::draw_eye(const MeshBuffers& mesh, const PosedEye& eye, const Rotation& head, float head_scale,
                       Colour iris, const View& view) const {
  const float iris_radius = head_scale * head_marks::iris_radius;
  // The glint stays on the iris, as an animator would keep it.
  const Vector3 glint =
      eye.gaze * Vector3::UnitZ() + 0.5F * (view.eye - eye.centre).normalized() + 0.37F * view.to_key;
  eye_.use();
  eye_.set("centre", eye.centre);
  eye_.set("to_gaze", Eigen::Matrix3f(eye.gaze.conjugate().toRotationMatrix() / iris_radius));
  eye_.set("to_head", Eigen::Matrix3f(head.conjugate().toRotationMatrix() / iris_radius));
  eye_.set("to_glint", glint.normalized());
  eye_.set("iris_colour", linear(iris));
  eye_.set("pupil", eye.pupil);
  eye_.set("upper_lid", eye.upper_lid / head_marks::iris_radius);
  eye_.set("pixel", 0.8F / view.pixels(eye.centre, iris_radius));
  mesh.draw(eye.vertices);
}

}  // namespace troupe
