#include "player/render/mesh_buffers.h"

#include <GL/glcorearb.h>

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

template <class T>
void stream_to(GLuint buffer, std::span<const T> items) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), GL_STREAM_DRAW);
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

MeshBuffers::MeshBuffers(const Mesh& mesh, std::span<const Vector2> uvs)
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
  shades_ = make_buffer(GL_ARRAY_BUFFER, std::vector<VertexShade>());
  glVertexAttribPointer(5, 2, GL_FLOAT, GL_FALSE, sizeof(VertexShade), nullptr);
  glVertexAttribPointer(6, 3, GL_FLOAT, GL_FALSE, sizeof(VertexShade),
                        reinterpret_cast<const void*>(offsetof(VertexShade, lamps)));
  if (uvs.empty()) return;
  make_buffer(GL_ARRAY_BUFFER, std::vector(uvs.begin(), uvs.end()));
  glEnableVertexAttribArray(4);
  glVertexAttribPointer(4, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void MeshBuffers::load(const PlacedSurface& surface) const {
  glBindVertexArray(layout_);
  stream_to(places_, surface.vertices);
  // An attribute with no array is zero, which leaves the light as it is.
  for (const GLuint location : {5U, 6U})
    surface.shades.empty() ? glDisableVertexAttribArray(location) : glEnableVertexAttribArray(location);
  if (!surface.shades.empty()) stream_to(shades_, surface.shades);
}

void MeshBuffers::draw(const PlacedSurface& surface) const {
  load(surface);
  glDrawElements(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr);
}

void MeshBuffers::draw_points(const PlacedSurface& surface) const {
  load(surface);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(surface.vertices.size()));
}

}  // namespace troupe
