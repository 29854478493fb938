#include "player/render/vertex_shading.h"

namespace troupe {
namespace {

Caster rod_of(const Capsule& capsule) {
  const Vector3 span = capsule.to - capsule.from;
  const Vector3 along = span.norm() > 1e-5F ? span.normalized() : Vector3::UnitY();
  const Vector3 across = along.unitOrthogonal();
  Eigen::Matrix3f axes;
  axes << across, along, across.cross(along);
  return {.form = CasterForm::rod,
          .centre = (capsule.from + capsule.to) / 2,
          .rotation = Rotation(axes),
          .half_size = Vector3::Constant(std::max(capsule.radius, 1e-3F)),
          .stretch = span.norm() / 2};
}

Region region_round(const Eigen::AlignedBox3f& box, const Eigen::Matrix3f& frame) {
  const Vector3 middle = frame * box.center();
  const Vector3 half = frame.cwiseAbs() * box.sizes() / 2;
  return {box, {Vector3(middle - half), Vector3(middle + half)}};
}

/// Neighbours in a mesh lie near each other, so they share a search for what reaches them.
constexpr std::size_t vertex_batch = 256;

void shade_batch(std::span<const PosedVertex> vertices, const Influences& near, const Eigen::Matrix3f& frame,
                 Influences& nearer, VertexShade* shades) {
  constexpr std::size_t at_once = wide::at_once;
  std::array<Spots, vertex_batch / at_once> room;
  const std::span<Spots> spots = std::span(room).first((vertices.size() + at_once - 1) / at_once);
  for (std::size_t i = 0; i < spots.size() * at_once; ++i) {
    const auto& [position, normal] = vertices[std::min(i, vertices.size() - 1)];
    Spots& run = spots[i / at_once];
    const std::size_t lane = i % at_once;
    run.position.x[lane] = position.x();
    run.position.y[lane] = position.y();
    run.position.z[lane] = position.z();
    run.normal.x[lane] = normal.x();
    run.normal.y[lane] = normal.y();
    run.normal.z[lane] = normal.z();
    run.counts[lane] = -1;
  }
  const Region region = region_of(spots, frame);
  nearer.clear();
  nearer.add_near(near, region);
  illuminate(spots, region, nearer);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Spots& run = spots[i / at_once];
    const std::size_t lane = i % at_once;
    shades[i] = {
        1 - run.key[lane], 1 - run.open[lane], {run.lamps.x[lane], run.lamps.y[lane], run.lamps.z[lane]}};
  }
}

}  // namespace

void VertexShading::shade(Frame& frame, const Influences& scenery) {
  const Eigen::Matrix3f key = key_frame(frame.lights.set.to_key);
  occluders_.assign(frame.moving.size(), {});
  moving_.clear();
  for (std::size_t i = 0; i < frame.moving.size(); ++i) {
    for (const Capsule& capsule : frame.moving[i].capsules) {
      if (capsule.from.allFinite() && capsule.to.allFinite())
        occluders_[i].emplace_back(rod_of(capsule), key);
    }
    moving_.add(occluders_[i]);
  }
  std::size_t used = 0;
  Influences near;
  Influences nearer;
  for (std::size_t i = 0; i < frame.moving.size(); ++i) {
    Influences others = scenery;
    for (std::size_t other = 0; other < frame.moving.size(); ++other) {
      if (other != i) others.add(occluders_[other]);
    }
    for (PlacedSurface& surface : frame.moving[i].surfaces) {
      if (frame.view.cover(surface.bounds).empty()) continue;
      near.clear();
      near.add_near(others, region_round(surface.bounds, key));
      if (near.empty()) continue;
      if (used == shades_.size()) shades_.emplace_back();
      std::vector<VertexShade>& shades = shades_[used++];
      shades.resize(surface.vertices.size());
      for (std::size_t first = 0; first < shades.size(); first += vertex_batch) {
        shade_batch(surface.vertices.subspan(first, std::min(vertex_batch, shades.size() - first)), near, key,
                    nearer, &shades[first]);
      }
      surface.shades = shades;
    }
  }
}

}  // namespace troupe
