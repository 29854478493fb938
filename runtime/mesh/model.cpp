#include "runtime/mesh/model.h"

namespace troupe {

Surface with_vertices(const Surface& whole, std::span<const VertexIndex> vertices) {
  const auto picked = [&]<class T>(const std::vector<T>& all) {
    std::vector<T> some;
    some.reserve(vertices.size());
    for (const VertexIndex vertex : vertices) some.push_back(all[vertex]);
    return some;
  };
  Surface part{.name = whole.name, .mesh = {picked(whole.mesh.vertices)}, .material = whole.material};
  for (const UvSet& uvs : whole.uv_sets) part.uv_sets.push_back(picked(uvs));
  if (!whole.alphas.empty()) part.alphas = picked(whole.alphas);
  return part;
}

}  // namespace troupe
