#include "runtime/scenery/solid_mesh.h"

namespace troupe {
namespace {

int cells_along(float length, float cell) {
  return std::clamp(static_cast<int>(length / cell + 0.7F), 1, 48);
}

int sides_round(float radius, float cell) {
  return std::clamp(static_cast<int>(22 * std::sqrt(radius / cell)), 5, 28);
}

Vertex facing(const Vector3& position, const Vector3& normal) {
  return {.position = position, .normal = normal};
}

/// One side of a block, whose edges are rounded by `bevel`.
void add_side(const Vector3& half, int axis, float sign, float bevel, float cell, Mesh& mesh) {
  const int across = (axis + 1) % 3;
  const int up = (axis + 2) % 3;
  const int rims = bevel > 0 ? 1 : 0;
  const Vector3 inner = half.array() - bevel;
  const auto lines = [&](int along) { return cells_along(2 * inner[along], cell) + 2 * rims; };
  const auto coordinate = [&](int along, float share) {
    const auto count = static_cast<float>(lines(along));
    const float from_rim =
        (share * count - static_cast<float>(rims)) / (count - static_cast<float>(2 * rims));
    return std::clamp(inner[along] * (2 * from_rim - 1), -half[along], half[along]);
  };
  add_sheet(mesh, lines(across), lines(up), [&](float u, float v) {
    Vector3 point;
    point[axis] = sign * half[axis];
    point[across] = sign * coordinate(across, u);
    point[up] = coordinate(up, v);
    if (bevel == 0) return facing(point, sign * Vector3::Unit(axis));
    const Vector3 core = point.cwiseMax(-inner).cwiseMin(inner);
    const Vector3 normal = (point - core).normalized();
    return facing(core + bevel * normal, normal);
  });
}

void add_block(const Solid& solid, float cell, Mesh& mesh) {
  // What hangs on a wall is too far off for its edges to show.
  const float bevel = solid.wall ? 0 : std::min(0.016F, 0.6F * solid.half_size.minCoeff());
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {-1.0F, 1.0F}) add_side(solid.half_size, axis, sign, bevel, cell, mesh);
  }
}

void add_drum(const Solid& solid, float cell, Mesh& mesh) {
  const float half = solid.half_size.y();
  const float base = solid.half_size.x();
  const float top = base * solid.taper;
  const int sides = sides_round(std::max(base, top), cell);
  const auto outward = [](float u) { return Vector3(std::sin(2 * pi * u), 0, std::cos(2 * pi * u)); };
  add_tube(mesh, sides, cells_along(half, cell), [&](float u, float v) {
    return facing(std::lerp(base, top, v) * outward(u) + Vector3(0, half * (2 * v - 1), 0),
                  (2 * half * outward(u) + Vector3(0, base - top, 0)).normalized());
  });
  for (const float sign : {-1.0F, 1.0F}) {
    const float radius = sign > 0 ? top : base;
    if (radius < 0.015F) continue;
    add_tube(mesh, sides, cells_along(radius, cell), [&](float u, float v) {
      return facing(radius * (sign > 0 ? 1 - v : v) * outward(u) + Vector3(0, sign * half, 0), {0, sign, 0});
    });
  }
}

void add_ball(const Solid& solid, float cell, Mesh& mesh) {
  const int sides = std::max(sides_round(solid.half_size.mean(), cell) * 3 / 4, 8);
  add_tube(mesh, sides, sides / 2 + 1, [&](float u, float v) {
    const Vector3 unit(std::sin(pi * v) * std::sin(2 * pi * u), -std::cos(pi * v),
                       std::sin(pi * v) * std::cos(2 * pi * u));
    return facing(unit.cwiseProduct(solid.half_size), unit.cwiseQuotient(solid.half_size).normalized());
  });
}

}  // namespace

void add_solid(const Solid& solid, float cell, Mesh& mesh) {
  const std::size_t first = mesh.vertices.size();
  switch (solid.form) {
    case SolidForm::block: add_block(solid, cell, mesh); break;
    case SolidForm::drum: add_drum(solid, cell, mesh); break;
    case SolidForm::ball: add_ball(solid, cell, mesh); break;
    case SolidForm::sheet: add_side(solid.half_size, 2, 1, 0, cell, mesh); break;
  }
  const Finish finish{linear(solid.colour)};
  const Eigen::Matrix3f turn = solid.rotation.toRotationMatrix();
  for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
    vertex.position = solid.centre + turn * vertex.position;
    vertex.normal = turn * vertex.normal;
    vertex.finish = finish;
  }
}

float distance_to(const Solid& solid, const Vector3& point) {
  const Vector3 local = solid.rotation.conjugate() * (point - solid.centre);
  const Vector3& half = solid.half_size;
  Vector3 beyond = local.cwiseAbs() - half;
  if (solid.form == SolidForm::ball) {
    const float radii = std::max(local.cwiseQuotient(half).norm(), 1e-3F);
    return local.norm() * (1 - 1 / radii);
  }
  if (solid.form == SolidForm::drum) {
    const float along = std::clamp(0.5F + 0.5F * local.y() / half.y(), 0.0F, 1.0F);
    beyond = {on_floor(local).norm() - half.x() * (1 + along * (solid.taper - 1)), beyond.y(), -1e3F};
  }
  return beyond.cwiseMax(0.0F).norm() + std::min(beyond.maxCoeff(), 0.0F);
}

Eigen::AlignedBox3f extent_of(const Solid& solid) {
  const float widest = std::max(solid.taper, 1.0F);
  const Vector3 half =
      solid.rotation.toRotationMatrix().cwiseAbs() * solid.half_size.cwiseProduct(Vector3(widest, 1, widest));
  return {Vector3(solid.centre - half), Vector3(solid.centre + half)};
}

}  // namespace troupe
