#include "runtime/scenery/shading.h"

#include <map>

#include "runtime/scenery/solid_mesh.h"

namespace troupe {
namespace {

struct ShadeProbe {
  float height;  ///< Metres off the surface.
  float weight;
};

struct ShadingModel {
  float cell = 0.11F;           ///< Metres between vertices, near the middle.
  float fine_within = 3.2F;     ///< Further from the middle, cells grow with distance.
  float least_caster = 0.045F;  ///< Half the width of the narrowest thing that gives shade.
  float part_side = 4;
  std::array<ShadeProbe, 3> probes = {{{0.09F, 0.26F}, {0.24F, 0.26F}, {0.6F, 0.24F}}};
  std::array<float, 3> ambient = {0.60F, 0.60F, 0.63F};
  std::array<float, 3> sun = {0.46F, 0.43F, 0.37F};
  std::array<float, 3> to_sun = {-0.3F, 0.77F, 0.56F};
};

constexpr ShadingModel shading_model;

struct Caster {
  const Solid* solid;
  Eigen::AlignedBox3f extent;
};

std::vector<Caster> casters_of(const Structure& structure) {
  std::vector<Caster> casters;
  for (const Solid& solid : structure.solids) {
    const Vector3& half = solid.half_size;
    const float middle_measure = half.sum() - half.minCoeff() - half.maxCoeff();
    if (solid.form != SolidForm::sheet && solid.glow < 1 && middle_measure >= shading_model.least_caster)
      casters.push_back({&solid, extent_of(solid)});
  }
  return casters;
}

/// Whatever is nearer to a spot above the surface than the surface is, keeps light from it.
float openness_at(const Vertex& vertex, std::span<const Caster> casters, std::span<const Wall> walls) {
  float openness = 1;
  for (const auto [height, weight] : shading_model.probes) {
    const Vector3 spot = vertex.position + height * vertex.normal;
    float nearest = std::min(height, spot.y());
    // A lit wall gives back much of the light that it keeps off.
    for (const Wall& wall : walls) {
      if (wall.signedDistance(vertex.position) > -0.01F)
        nearest = std::min(nearest, 0.6F * height + 0.4F * wall.signedDistance(spot));
    }
    for (const Caster& caster : casters) {
      if (nearest > 0 && caster.extent.squaredExteriorDistance(spot) < nearest * nearest)
        nearest = std::min(nearest, distance_to(*caster.solid, spot));
    }
    openness -= weight * ease(1 - nearest / height);
  }
  return openness;
}

Vector3 light_at(const Vertex& vertex, const Structure& structure) {
  const float sunward = std::max(vertex.normal.dot(Vector3(shading_model.to_sun.data())) + 0.6F, 0.0F) / 1.6F;
  Vector3 light = Vector3(shading_model.ambient.data()) + sunward * Vector3(shading_model.sun.data());
  for (const Lamp& lamp : structure.lamps) {
    const Vector3 way = lamp.position - vertex.position;
    if (way.squaredNorm() >= lamp.reach * lamp.reach) continue;
    const float near = 1 - way.norm() / lamp.reach;
    light += near * near * (0.7F + 0.3F * vertex.normal.dot(way.normalized())) * lamp.light;
  }
  return vertex.openness * light;
}

}  // namespace

std::vector<ShadedPart> shade(const Structure& structure) {
  const std::vector<Caster> casters = casters_of(structure);
  std::map<std::tuple<std::optional<std::size_t>, bool, long, long>, ShadedPart> parts;
  std::vector<Caster> near;
  for (const Solid& solid : structure.solids) {
    const Vector2 from_middle = on_floor(solid.centre);
    ShadedPart& part =
        parts[{solid.wall, solid.swings, std::lround(from_middle.x() / shading_model.part_side),
               std::lround(from_middle.y() / shading_model.part_side)}];
    part.swings = solid.swings;
    if (solid.wall) part.wall = structure.walls[*solid.wall];
    const Eigen::AlignedBox3f extent = extent_of(solid);
    const float reach = 2 * shading_model.probes.back().height;
    near.clear();
    for (const Caster& caster : casters) {
      if (caster.solid != &solid && caster.extent.squaredExteriorDistance(extent) < reach * reach)
        near.push_back(caster);
    }
    add_solid(solid, shading_model.cell * std::max(from_middle.norm() / shading_model.fine_within, 1.0F),
              part.mesh);
    for (Vertex& vertex : std::span(part.mesh.vertices).subspan(part.light.size())) {
      vertex.openness = solid.glow < 1 ? openness_at(vertex, near, structure.walls) : 1;
      part.light.emplace_back(solid.glow * Vector3::Constant(1.1F) +
                              (1 - solid.glow) * light_at(vertex, structure));
    }
  }
  std::vector<ShadedPart> listed;
  listed.reserve(parts.size());
  for (auto& [key, part] : parts) listed.push_back(std::move(part));
  return listed;
}

Mesh floor_shade(const Structure& structure) {
  constexpr float lift = 0.004F;
  const float reach = shading_model.probes.back().height;
  const std::vector<Caster> casters = casters_of(structure);
  Eigen::AlignedBox3f extent;
  for (const Caster& caster : casters) {
    if (caster.extent.min().y() < 2 * reach) extent.extend(caster.extent);
  }
  Mesh mesh;
  if (extent.isEmpty()) return mesh;
  const Vector2 half = on_floor(extent.sizes()).array() / 2 + reach;
  add_solid({.form = SolidForm::sheet,
             .centre = {extent.center().x(), lift, extent.center().z()},
             .rotation = turn_about(Vector3::UnitX(), -pi / 2),
             .half_size = {half.x(), half.y(), 0}},
            shading_model.cell / 2, mesh);
  for (Vertex& vertex : mesh.vertices) vertex.openness = openness_at(vertex, casters, {});
  return mesh;
}

}  // namespace troupe
