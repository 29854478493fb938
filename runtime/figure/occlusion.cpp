#include "runtime/figure/occlusion.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

/// How near to a distant light the nearest surface is, over a square seen from that light.
class HeightMap {
 public:
  HeightMap(const Vector3& toward_light, const Eigen::AlignedBox3f& bounds)
      : centre_(bounds.center()),
        cell_(bounds.diagonal().norm() / (side - 2)),
        heights_(std::size_t{side} * side, -1e9F) {
    const Vector3 across = toward_light.unitOrthogonal();
    axes_ << across.transpose(), toward_light.cross(across).transpose(), toward_light.transpose();
    axes_ /= cell_;
  }

  void add(const Mesh& mesh) {
    places_.clear();
    for (const Vertex& vertex : mesh.vertices) places_.push_back(place_of(vertex.position));
    for (const auto [a, b, c] : mesh.triangles) fill(places_[a], places_[b], places_[c]);
  }

  /// From 0 in shadow to 1 in the light.
  float light_at(const Vertex& vertex) const {
    const Vector3 place = place_of(vertex.position + 1.3F * cell_ * vertex.normal);
    const int x = std::clamp(static_cast<int>(place.x()), 0, side - 2);
    const int y = std::clamp(static_cast<int>(place.y()), 0, side - 2);
    const auto lit = [&](int column, int row) {
      return heights_[cell_at(column, row)] < place.z() + 0.7F ? 1.0F : 0.0F;
    };
    const float right = place.x() - static_cast<float>(x);
    const float low = lit(x, y) + right * (lit(x + 1, y) - lit(x, y));
    const float high = lit(x, y + 1) + right * (lit(x + 1, y + 1) - lit(x, y + 1));
    return low + (place.y() - static_cast<float>(y)) * (high - low);
  }

 private:
  static constexpr int side = 224;

  static std::size_t cell_at(int column, int row) {
    return static_cast<std::size_t>(row) * side + static_cast<std::size_t>(column);
  }

  Vector3 place_of(const Vector3& point) const {
    return axes_ * (point - centre_) + Vector3(side / 2.0F, side / 2.0F, 0);
  }

  void fill(const Vector3& a, const Vector3& b, const Vector3& c) {
    const auto area = [](const Vector3& from, const Vector3& to, float x, float y) {
      return (to.x() - from.x()) * (y - from.y()) - (to.y() - from.y()) * (x - from.x());
    };
    const float whole = area(a, b, c.x(), c.y());
    if (whole <= 0) return;
    const Eigen::Vector3i low = a.cwiseMin(b).cwiseMin(c).cast<int>();
    const Eigen::Vector3i high = a.cwiseMax(b).cwiseMax(c).cast<int>();
    for (int row = std::max(low.y() + 1, 0); row <= std::min(high.y(), side - 1); ++row) {
      for (int column = std::max(low.x() + 1, 0); column <= std::min(high.x(), side - 1); ++column) {
        const auto x = static_cast<float>(column);
        const auto y = static_cast<float>(row);
        const Vector3 shares(area(b, c, x, y), area(c, a, x, y), area(a, b, x, y));
        if (shares.minCoeff() < 0) continue;
        float& height = heights_[cell_at(column, row)];
        height = std::max(height, shares.dot(Vector3(a.z(), b.z(), c.z())) / whole);
      }
    }
  }

  Vector3 centre_;
  float cell_;
  Eigen::Matrix3f axes_;
  std::vector<float> heights_;
  std::vector<Vector3> places_;
};

/// Averages each vertex with its neighbours, which hides the steps between the lights' shadows.
void soften(Mesh& mesh) {
  std::vector<Vector2> sums(mesh.vertices.size(), Vector2::Zero());
  for (const Triangle& triangle : mesh.triangles) {
    Vector2 sum(0, 3);
    for (const VertexIndex corner : triangle) sum.x() += mesh.vertices[corner].openness;
    for (const VertexIndex corner : triangle) sums[corner] += sum;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].y() > 0) mesh.vertices[i].openness = sums[i].x() / sums[i].y();
  }
}

}  // namespace

void bake_occlusion(std::span<Mesh* const> receivers, std::span<const Mesh* const> others) {
  constexpr int lights = 36;
  Eigen::AlignedBox3f bounds;
  std::vector<Vector2> light_and_most;
  for (const Mesh* mesh : receivers) {
    for (const Vertex& vertex : mesh->vertices) bounds.extend(vertex.position);
    light_and_most.resize(light_and_most.size() + mesh->vertices.size(), Vector2::Constant(1e-3F));
  }
  for (int light = 0; light < lights; ++light) {
    // Spread by the golden angle, and crowded toward the top, where most light comes from.
    const float y = 1 - 1.75F * std::pow((static_cast<float>(light) + 0.5F) / lights, 1.3F);
    const float bearing = radians(137.508F) * static_cast<float>(light);
    const Vector3 toward(std::sqrt(1 - y * y) * std::sin(bearing), y,
                         std::sqrt(1 - y * y) * std::cos(bearing));
    HeightMap map(toward, bounds);
    for (const Mesh* mesh : receivers) map.add(*mesh);
    for (const Mesh* mesh : others) map.add(*mesh);
    auto sum = light_and_most.begin();
    for (const Mesh* mesh : receivers) {
      for (const Vertex& vertex : mesh->vertices) {
        const float facing = vertex.normal.dot(toward);
        if (facing > 0) *sum += facing * Vector2(map.light_at(vertex), 1);
        ++sum;
      }
    }
  }
  auto sum = light_and_most.begin();
  for (Mesh* mesh : receivers) {
    for (Vertex& vertex : mesh->vertices) {
      vertex.openness = sum->x() / sum->y();
      ++sum;
    }
    soften(*mesh);
  }
}

}  // namespace troupe
