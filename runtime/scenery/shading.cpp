#include "runtime/scenery/shading.h"

#include <map>
#include <numeric>

#include "runtime/scenery/solid_mesh.h"

namespace troupe {
namespace {

/// Measures are half sizes, in metres.
struct CasterModel {
  float least = 0.011F;       ///< A shape needs two measures this large.
  float rug = 0.035F;         ///< What is no higher than this, in a set, is part of the floor.
  float panel = 0.04F;        ///< What stands no further out from its wall is part of that.
  float room_side = 1.05F;    ///< A slab with two measures this large is a wall or a roof,
  float room_depth = 0.25F;   ///< if it is no thicker than this.
  float wall_ambient = 0.5F;  ///< A lit wall gives back much of the light that it keeps off.
  float ground_ambient = 0.4F;
  float drum_rounding = 0.008F;
  float slack = 0.012F;     ///< What sticks out of a block by less adds nothing to its shadow.
  std::size_t most = 4000;  ///< The largest are kept.
};

constexpr CasterModel caster_model;

float middle_measure(const Vector3& half) { return half.sum() - half.minCoeff() - half.maxCoeff(); }

/// How far a caster's box reaches from its centre along each axis of a frame.
Vector3 reach_in(const Rotation& frame, const Caster& caster) {
  return (frame.conjugate() * caster.rotation).toRotationMatrix().cwiseAbs() * caster.half_size;
}

Caster caster_like(const Solid& solid) {
  Caster caster{.centre = solid.centre,
                .rotation = solid.rotation,
                .half_size = solid.half_size.cwiseMax(1e-3F),
                .taper = solid.taper,
                .swings = solid.swings};
  if (solid.form == SolidForm::block) caster.rounding = bevel_of(solid);
  if (solid.form == SolidForm::drum || solid.form == SolidForm::bowl) {
    caster.form = CasterForm::drum;
    // The floor between its flat sides and its true circle must be shaded too.
    caster.rounding = std::min(caster_model.drum_rounding, caster.half_size.minCoeff() / 2);
  }
  if (solid.form == SolidForm::ball) caster.form = CasterForm::rod;
  if (solid.form == SolidForm::wedge) {
    caster.half_size.tail<2>() /= 2;
    caster.centre -= solid.rotation * Vector3(0, caster.half_size.y(), caster.half_size.z());
  }
  return caster;
}

/// A slab behind a wall's plane, as wide and as high as all that belongs to the wall.
Caster caster_behind(const Structure& structure, std::size_t index) {
  const Wall& wall = structure.walls[index];
  const Vector3 level = Vector3::UnitY().cross(wall.normal());
  const Vector3 across = level.norm() > 0.01F ? level.normalized() : wall.normal().unitOrthogonal();
  Eigen::Matrix3f axes;
  axes << across, wall.normal().cross(across), wall.normal();
  const Rotation frame(axes);
  Eigen::AlignedBox3f box;
  for (const Solid& solid : structure.solids) {
    if (solid.wall != index) continue;
    const Vector3 centre = frame.conjugate() * solid.centre;
    const Vector3 reach = reach_in(frame, caster_like(solid));
    box.extend(centre - reach).extend(centre + reach);
  }
  if (box.isEmpty()) return {};
  box.max().z() = -wall.offset();
  box.min().z() = -wall.offset() - 2 * caster_model.room_depth;
  return {.centre = frame * box.center(),
          .rotation = frame,
          .half_size = box.sizes() / 2,
          .key = 0,
          .ambient = caster_model.wall_ambient,
          .wall = wall};
}

bool swallows(const Caster& block, const Caster& other) {
  if (block.form != CasterForm::block || block.swings != other.swings || block.key == 0) return false;
  const Vector3 offset = other.centre - block.centre;
  if (offset.squaredNorm() > block.half_size.squaredNorm()) return false;
  const Vector3 furthest = (block.rotation.conjugate() * offset).cwiseAbs() + reach_in(block.rotation, other);
  return (furthest - block.half_size).maxCoeff() < caster_model.slack;
}

/// Shadows that lie on each other would cost more, and make a harder edge.
std::vector<Caster> without_needless(std::vector<Caster> casters) {
  std::erase_if(casters,
                [](const Caster& each) { return !(middle_measure(each.half_size) >= caster_model.least); });
  std::ranges::stable_sort(casters, std::greater(), [](const Caster& each) { return each.half_size.prod(); });
  casters.resize(std::min(casters.size(), caster_model.most));
  std::vector<Caster> kept;
  for (Caster& caster : casters) {
    if (middle_measure(caster.half_size) > caster_model.room_side &&
        caster.half_size.minCoeff() < caster_model.room_depth) {
      caster.key = 0;
      caster.ambient = caster_model.wall_ambient;
    }
    if (std::ranges::none_of(kept, [&](const Caster& larger) { return swallows(larger, caster); }))
      kept.push_back(caster);
  }
  return kept;
}

struct BoxedFacet {
  Eigen::AlignedBox3f box;
  float area;
};

float area_of(const Eigen::AlignedBox3f& box) {
  const Vector3 size = box.sizes();
  return box.isEmpty() ? 0 : 2 * (size.x() * size.y() + size.y() * size.z() + size.z() * size.x());
}

/// Orders the facets along the axis where a cut leaves the two boxes of least area, and returns where that
/// is.
std::size_t best_cut(std::span<BoxedFacet> facets) {
  const auto order_by = [&](int axis) {
    std::ranges::stable_sort(facets, {}, [&](const BoxedFacet& facet) { return facet.box.center()[axis]; });
  };
  std::tuple<float, int, std::size_t> best{INFINITY, 0, 1};
  std::vector<float> before(facets.size());
  for (int axis = 0; axis < 3; ++axis) {
    order_by(axis);
    Eigen::AlignedBox3f box;
    for (std::size_t i = 0; i < facets.size(); ++i) before[i] = area_of(box.extend(facets[i].box));
    box.setEmpty();
    for (std::size_t i = facets.size() - 1; i > 0; --i) {
      const auto share = static_cast<float>(i) / static_cast<float>(facets.size());
      best =
          std::min(best, {share * before[i - 1] + (1 - share) * area_of(box.extend(facets[i].box)), axis, i});
    }
  }
  order_by(std::get<1>(best));
  return std::get<2>(best);
}

/// Adds one caster round the facets, or several where those take far less room, as a table's top and legs do.
/// Returns their volume.
float fit_casters(std::span<BoxedFacet> facets, int cuts_left, std::vector<Caster>& casters) {
  constexpr float boxlike = 0.7F;  // Of its box's area. A ball has 0.52.
  constexpr float worth_cutting = 0.35F;
  constexpr std::size_t most_cut = 4000;
  Eigen::AlignedBox3f box;
  float area = 0;
  for (const BoxedFacet& facet : facets) {
    box.extend(facet.box);
    area += facet.area;
  }
  const Vector3 half = (box.sizes() / 2).cwiseMax(1e-3F);
  const bool is_flat = half.minCoeff() < caster_model.panel;
  const bool is_room = middle_measure(half) > caster_model.room_side && !is_flat;
  const bool is_block = is_flat || area > boxlike * area_of(box);
  const std::size_t first = casters.size();
  if (!is_flat && cuts_left > 0 && facets.size() > 1 && facets.size() < most_cut) {
    const std::size_t cut = best_cut(facets);
    float volume = fit_casters(facets.first(cut), cuts_left - 1, casters);
    volume += fit_casters(facets.subspan(cut), cuts_left - 1, casters);
    if (is_room || (!is_block && volume < worth_cutting * box.volume())) return volume;
    casters.resize(first);
  }
  if (is_room || box.max().y() < caster_model.rug) return 0;
  casters.push_back(
      {is_block ? CasterForm::block : CasterForm::rod, box.center(), Rotation::Identity(), half});
  return box.volume();
}

/// The triangles of a mesh, in groups that share corners.
std::map<VertexIndex, std::vector<BoxedFacet>> pieces_in(const Mesh& mesh) {
  std::vector<VertexIndex> leaders(mesh.vertices.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto place = [&](VertexIndex vertex) {
    const Vector3& position = mesh.vertices[vertex].position;
    return std::tuple(position.x(), position.y(), position.z());
  };
  std::vector<VertexIndex> ordered = leaders;
  std::ranges::stable_sort(ordered, {}, place);
  for (std::size_t i = 1; i < ordered.size(); ++i) {
    if (place(ordered[i]) == place(ordered[i - 1])) leaders[ordered[i]] = leaders[ordered[i - 1]];
  }
  const auto leader_of = [&](VertexIndex vertex) {
    while (leaders[vertex] != vertex) {
      leaders[vertex] = leaders[leaders[vertex]];
      vertex = leaders[vertex];
    }
    return vertex;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    for (const VertexIndex other : {b, c}) leaders[leader_of(other)] = leader_of(a);
  }
  std::map<VertexIndex, std::vector<BoxedFacet>> pieces;
  for (const Triangle& triangle : mesh.triangles) {
    const auto at = [&](std::size_t corner) { return mesh.vertices[triangle[corner]].position; };
    pieces[leader_of(triangle[0])].push_back({Eigen::AlignedBox3f(at(0)).extend(at(1)).extend(at(2)),
                                              (at(1) - at(0)).cross(at(2) - at(0)).norm() / 2});
  }
  return pieces;
}

}  // namespace

std::vector<Caster> casters_of(const Structure& structure) {
  Eigen::AlignedBox3f whole;
  for (const Solid& solid : structure.solids) whole.extend(extent_of(solid));
  // A prop is smaller than this, and has no floor or walls of its own.
  const bool is_set = middle_measure(whole.sizes() / 2) > caster_model.room_side;
  std::vector<Caster> casters;
  for (const Solid& solid : structure.solids) {
    if (solid.form == SolidForm::sheet || solid.form == SolidForm::ring || solid.glow >= 1) continue;
    if (is_set && extent_of(solid).max().y() < caster_model.rug) continue;
    Caster caster = caster_like(solid);
    if (solid.wall) {
      caster.wall = structure.walls[*solid.wall];
      const Vector3 outward = caster.rotation.conjugate() * caster.wall.normal();
      const float stands_out =
          caster.wall.signedDistance(caster.centre) + outward.cwiseAbs().dot(caster.half_size);
      if (stands_out < caster_model.panel / 2) continue;
    }
    casters.push_back(caster);
  }
  for (std::size_t wall = 0; is_set && wall < structure.walls.size(); ++wall)
    casters.push_back(caster_behind(structure, wall));
  return without_needless(std::move(casters));
}

std::vector<Caster> casters_of(std::span<const Surface> surfaces) {
  constexpr int most_cuts = 5;
  std::vector<Caster> casters;
  for (const Surface& surface : surfaces) {
    const bool is_cut_away =
        !surface.alphas.empty() && std::ranges::max(surface.alphas) < surface.material.alpha_cutoff;
    if (is_translucent(surface.material) || is_cut_away) continue;
    for (auto& [leader, facets] : pieces_in(surface.mesh)) fit_casters(facets, most_cuts, casters);
  }
  return without_needless(std::move(casters));
}

Caster ground_caster() {
  constexpr float far = 1000;
  return {.centre = {0, -1, 0}, .half_size = {far, 1, far}, .key = 0, .ambient = caster_model.ground_ambient};
}

float key_share_of(const Caster& caster, std::span<const Wall> walls, const Vector3& to_key) {
  const auto lets_through = [&](const Wall& wall) { return wall.normal().dot(to_key) < 0; };
  if (lets_through(caster.wall)) return 0;
  float share = caster.key;
  // A door gains its shadow by degrees, as it swings into the room.
  for (const Wall& wall : walls) {
    if (lets_through(wall)) share *= ease_between(0.1F, 0.3F, wall.signedDistance(caster.centre));
  }
  return share;
}

}  // namespace troupe
