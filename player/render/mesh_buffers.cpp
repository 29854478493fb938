#include "player/render/mesh_buffers.h"

#include <GL/glcorearb.h>
#include <bit>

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

template <class T>
void add_attribute(GLuint location, const std::vector<T>& items) {
  if (items.empty()) return;
  make_buffer(GL_ARRAY_BUFFER, items);
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, std::is_same_v<T, float> ? 1 : 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

}  // namespace

MeshBuffers::MeshBuffers(const Surface& surface)
    : corners_(static_cast<int>(3 * surface.mesh.triangles.size())) {
  const Mesh& mesh = surface.mesh;
  std::vector<Vector3> finishes;
  for (const Vertex& vertex : mesh.vertices) {
    finishes.push_back(vertex.finish.colour);
    finishes.emplace_back(vertex.finish.gloss, vertex.finish.flesh, vertex.openness);
  }
  glGenVertexArrays(1, &layout_);
  glBindVertexArray(layout_);
  in_file_order_ = make_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
  places_ = make_buffer(GL_ARRAY_BUFFER, std::vector<PosedVertex>());
  describe_pairs(0);
  make_buffer(GL_ARRAY_BUFFER, finishes);
  describe_pairs(2);
  shades_ = make_buffer(GL_ARRAY_BUFFER, std::vector<VertexShade>());
  glVertexAttribPointer(5, 2, GL_FLOAT, GL_FALSE, sizeof(VertexShade), nullptr);
  glVertexAttribPointer(6, 3, GL_FLOAT, GL_FALSE, sizeof(VertexShade),
                        reinterpret_cast<const void*>(offsetof(VertexShade, lamps)));
  add_attribute(4, surface.alphas);
  for (GLuint set = 0; set < surface.uv_sets.size(); ++set) add_attribute(7 + set, surface.uv_sets[set]);
  // The authors of toons order their triangles themselves.
  if (!is_translucent(surface.material) || surface.material.toon) return;
  triangles_ = mesh.triangles;
  glGenBuffers(1, &in_depth_order_);
}

void MeshBuffers::load(const PlacedSurface& surface) const {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, in_file_order_);
  stream_to(places_, surface.vertices);
  // An attribute with no array is zero, which leaves the light as it is.
  for (const GLuint location : {5U, 6U})
    surface.shades.empty() ? glDisableVertexAttribArray(location) : glEnableVertexAttribArray(location);
  if (!surface.shades.empty()) stream_to(shades_, surface.shades);
}

void MeshBuffers::sort(const PlacedSurface& surface, const Vector3& eye) const {
  if (triangles_.empty()) return;
  std::vector<std::uint64_t> keys;
  keys.reserve(triangles_.size());
  for (const Triangle& triangle : triangles_) {
    Vector3 offset = -3 * eye;
    for (const VertexIndex corner : triangle) offset += surface.vertices[corner].position;
    // Positive floats are in the order of their bits. The triangle's number settles a tie.
    keys.push_back(std::uint64_t{~std::bit_cast<std::uint32_t>(offset.squaredNorm())} << 32U | keys.size());
  }
  std::ranges::sort(keys);
  std::vector<Triangle> sorted;
  sorted.reserve(keys.size());
  for (const std::uint64_t key : keys) sorted.push_back(triangles_[static_cast<std::uint32_t>(key)]);
  stream_to<Triangle>(in_depth_order_, sorted);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, in_depth_order_);
}

void MeshBuffers::draw() const { glDrawElements(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr); }

void MeshBuffers::draw_points(const PlacedSurface& surface) const {
  load(surface);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(surface.vertices.size()));
}

}  // namespace troupe
