#include "runtime/scenery/solid_mesh.h"

#include <map>

namespace troupe {
namespace {

struct MeshingModel {
  float finest = 0.0001F;       ///< Metres of tolerance.
  float coarseness = 0.00025F;  ///< Tolerance for each metre of a structure's size.
  float largest = 4;            ///< Metres. Past this size, only the distance from the middle adds tolerance.
  float part_side = 2.5F;
  float glow_steps = 15;
};

constexpr MeshingModel meshing_model;

/// A polygon of n sides strays from its circle by about r π² / 2n².
int sides_round(float radius, float tolerance) {
  return static_cast<int>(std::clamp(pi * std::sqrt(radius / (2 * tolerance)), 8.0F, 64.0F));
}

Vertex facing(const Vector3& position, const Vector3& normal) {
  return {.position = position, .normal = normal};
}

/// One side of a block, whose edges are rounded by `bevel`.
void add_side(const Vector3& half, int axis, float sign, float bevel, float tolerance, Mesh& mesh) {
  const int across = (axis + 1) % 3;
  const int up = (axis + 2) % 3;
  // Each side takes an eighth of the way round.
  const int rims = bevel > 0 ? std::min(sides_round(bevel, tolerance) / 8, 4) : 0;
  const Vector3 inner = half.array() - bevel;
  const int lines = 1 + 2 * rims;
  const auto coordinate = [&](int along, float share) {
    const auto count = static_cast<float>(lines);
    const float from_middle = (share - 0.5F) * count;
    const float flat = count / 2 - static_cast<float>(rims);
    const float on_rim = std::max(std::abs(from_middle) - flat, 0.0F) / static_cast<float>(std::max(rims, 1));
    return inner[along] * std::clamp(from_middle / flat, -1.0F, 1.0F) +
           std::copysign(bevel * on_rim, from_middle);
  };
  add_sheet(mesh, lines, lines, [&](float u, float v) {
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

void add_block(const Solid& solid, float tolerance, Mesh& mesh) {
  const float bevel = bevel_of(solid) > 3 * tolerance ? bevel_of(solid) : 0;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {-1.0F, 1.0F}) add_side(solid.half_size, axis, sign, bevel, tolerance, mesh);
  }
}

void add_drum(const Solid& solid, float tolerance, Mesh& mesh) {
  const float half = solid.half_size.y();
  const float base = solid.half_size.x();
  const float top = base * solid.taper;
  const int sides = sides_round(std::max(base, top), tolerance);
  const auto outward = [](float u) { return Vector3(std::sin(2 * pi * u), 0, std::cos(2 * pi * u)); };
  add_tube(mesh, sides, 1, [&](float u, float v) {
    return facing(std::lerp(base, top, v) * outward(u) + Vector3(0, half * (2 * v - 1), 0),
                  (2 * half * outward(u) + Vector3(0, base - top, 0)).normalized());
  });
  if (solid.form == SolidForm::bowl) {
    // A lip, the inner wall and the floor, as radii and heights from the rim inward.
    const float wall = std::min(0.1F * top, 0.006F);
    const std::array<Vector2, 4> section = {{{top, half},
                                             {top - wall, half},
                                             {std::max(base - wall, 0.0F), std::min(wall, half) - half},
                                             {0, std::min(wall, half) - half}}};
    for (std::size_t i = 0; i + 1 < section.size(); ++i) {
      const Vector2 along = section[i + 1] - section[i];
      add_tube(mesh, sides, 1, [&](float u, float v) {
        const Vector2 point = section[i] + v * along;
        return facing(point.x() * outward(u) + Vector3(0, point.y(), 0),
                      (along.y() * outward(u) - Vector3(0, along.x(), 0)).normalized());
      });
    }
  }
  for (const float sign : {-1.0F, 1.0F}) {
    const float radius = sign > 0 ? top : base;
    if (radius < 0.003F || (sign > 0 && solid.form == SolidForm::bowl)) continue;
    add_tube(mesh, sides, 1, [&](float u, float v) {
      return facing(radius * (sign > 0 ? 1 - v : v) * outward(u) + Vector3(0, sign * half, 0), {0, sign, 0});
    });
  }
}

void add_ball(const Solid& solid, float tolerance, Mesh& mesh) {
  const int sides = std::max(sides_round(solid.half_size.mean(), tolerance) * 3 / 4, 8);
  add_tube(mesh, sides, sides / 2 + 1, [&](float u, float v) {
    const Vector3 unit(std::sin(pi * v) * std::sin(2 * pi * u), -std::cos(pi * v),
                       std::sin(pi * v) * std::cos(2 * pi * u));
    return facing(unit.cwiseProduct(solid.half_size), unit.cwiseQuotient(solid.half_size).normalized());
  });
}

void add_ring(const Solid& solid, float tolerance, Mesh& mesh) {
  const float wire = solid.half_size.y();
  const int wire_sides = sides_round(wire, tolerance) * 3 / 4;
  add_tube(mesh, std::max(sides_round(solid.half_size.x(), tolerance), 12), wire_sides,
           [&](float u, float v) {
             const Vector3 outward(std::sin(2 * pi * u), 0, std::cos(2 * pi * u));
             const Vector3 normal = std::cos(2 * pi * v) * outward + Vector3(0, std::sin(2 * pi * v), 0);
             return facing(outward.cwiseProduct((solid.half_size.array() - wire).matrix()) + wire * normal,
                           normal);
           });
}

void add_wedge(const Solid& solid, float tolerance, Mesh& mesh) {
  const Vector3& half = solid.half_size;
  const std::size_t first = mesh.vertices.size();
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {-1.0F, 1.0F}) {
      if (axis != 2 || sign < 0) add_side(half, axis, sign, 0, tolerance, mesh);
    }
  }
  for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
    vertex.position.y() =
        (vertex.position.y() + half.y()) * (0.5F - 0.5F * vertex.position.z() / half.z()) - half.y();
    if (vertex.normal.y() > 0) vertex.normal = Vector3(0, half.z(), half.y()).normalized();
  }
}

/// A drum is built round, and then pressed to its depth.
void press_to_depth(const Solid& solid, std::span<Vertex> vertices) {
  const Vector3 scale(1, 1, solid.half_size.z() / solid.half_size.x());
  for (Vertex& vertex : vertices) {
    vertex.position.array() *= scale.array();
    vertex.normal = vertex.normal.cwiseQuotient(scale).normalized();
  }
}

}  // namespace

void add_solid(const Solid& solid, float tolerance, Mesh& mesh) {
  const std::size_t first = mesh.vertices.size();
  switch (solid.form) {
    case SolidForm::block: add_block(solid, tolerance, mesh); break;
    case SolidForm::drum:
    case SolidForm::bowl:
      add_drum(solid, tolerance, mesh);
      press_to_depth(solid, std::span(mesh.vertices).subspan(first));
      break;
    case SolidForm::ring: add_ring(solid, tolerance, mesh); break;
    case SolidForm::wedge: add_wedge(solid, tolerance, mesh); break;
    case SolidForm::ball: add_ball(solid, tolerance, mesh); break;
    case SolidForm::sheet: add_side(solid.half_size, 2, 1, 0, tolerance, mesh); break;
  }
  const Finish finish{linear(solid.colour), solid.gloss};
  const Eigen::Matrix3f turn = solid.rotation.toRotationMatrix();
  for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
    vertex.position = solid.centre + turn * vertex.position;
    vertex.normal = turn * vertex.normal;
    vertex.finish = finish;
  }
}

std::vector<StructurePart> parts_of(const Structure& structure) {
  Eigen::AlignedBox3f whole;
  for (const Solid& solid : structure.solids) whole.extend(extent_of(solid));
  const float size = std::min(whole.sizes().maxCoeff(), meshing_model.largest);
  const auto steps = [](float value) { return std::lround(value); };
  std::map<std::tuple<std::optional<std::size_t>, bool, long, long, long>, StructurePart> parts;
  for (const Solid& solid : structure.solids) {
    const Vector3 cell = solid.centre / meshing_model.part_side;
    const long glow = steps(solid.glow * meshing_model.glow_steps);
    StructurePart& part = parts[{solid.wall, solid.swings, glow, steps(cell.x()), steps(cell.z())}];
    part.glow = static_cast<float>(glow) / meshing_model.glow_steps;
    part.swings = solid.swings;
    if (solid.wall) part.wall = structure.walls[*solid.wall];
    add_solid(solid,
              std::max(meshing_model.finest, meshing_model.coarseness * std::max(size, solid.centre.norm())),
              part.mesh);
  }
  std::vector<StructurePart> listed;
  listed.reserve(parts.size());
  for (auto& [key, part] : parts) listed.push_back(std::move(part));
  return listed;
}

float bevel_of(const Solid& solid) {
  if (solid.rounding > 0) return std::min(solid.rounding, solid.half_size.minCoeff());
  // What hangs on a wall is too far off for its edges to show.
  return solid.wall ? 0 : std::min(0.016F, 0.6F * solid.half_size.minCoeff());
}

float distance_to(const Solid& solid, const Vector3& point) {
  const Vector3 local = solid.rotation.conjugate() * (point - solid.centre);
  const Vector3& half = solid.half_size;
  Vector3 beyond = local.cwiseAbs() - half;
  if (solid.form == SolidForm::ball) {
    const float radii = std::max(local.cwiseQuotient(half).norm(), 1e-3F);
    return local.norm() * (1 - 1 / radii);
  }
  if (solid.form == SolidForm::drum || solid.form == SolidForm::bowl) {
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
