#include "player/render/draw_order.h"

#include "player/render/material_uniforms.h"

namespace troupe {
namespace {

struct RankedDraw {
  SurfaceDraw draw;
  float distance = 0;
  bool writes_depth = false;
  int queue = 0;
};

Eigen::AlignedBox3f bounds_round(const Instance& instance) {
  Eigen::AlignedBox3f bounds;
  for (const PlacedSurface& surface : instance.surfaces) bounds.extend(surface.bounds);
  return bounds;
}

/// Its near side counts too, so that a glass comes after the wine in it.
float sorting_distance(const Eigen::AlignedBox3f& box, const View& view) {
  const float distance = (box.center() - view.eye).norm() + box.exteriorDistance(view.eye);
  return std::isnan(distance) ? 0 : distance;
}

/// A model with blended toons has their order from its author, so all its surfaces count as equally far.
void rank_translucent(const Instance& instance, RenderPass pass, const View& view,
                      std::vector<RankedDraw>& ranked) {
  const bool is_queued = std::ranges::any_of(instance.surfaces, [&](const PlacedSurface& surface) {
    return material_of(instance, surface).toon && is_translucent(material_of(instance, surface));
  });
  const float shared_distance = is_queued ? sorting_distance(bounds_round(instance), view) : 0;
  for (const PlacedSurface& surface : instance.surfaces) {
    const Material& material = material_of(instance, surface);
    if (!is_translucent(material)) continue;
    ranked.push_back({{&instance, &surface, pass},
                      is_queued ? shared_distance : sorting_distance(surface.bounds, view),
                      material.toon && material.toon->writes_depth,
                      material.toon ? material.toon->queue : 0});
  }
}

bool may_veil(const PlacedSurface& surface, const Instance& actor, const View& view) {
  const Eigen::AlignedBox3f bounds = bounds_round(actor);
  return view.cover(surface.bounds).overlaps(view.cover(bounds)) &&
         depths_of(surface.bounds, view).first < depths_of(bounds, view).second;
}

std::vector<SurfaceDraw> in_order(std::span<const Instance> instances, const View& view,
                                  std::vector<RankedDraw> ranked) {
  std::vector<SurfaceDraw> draws;
  for (const Instance& instance : instances) {
    for (const PlacedSurface& surface : instance.surfaces) {
      if (has_solid_part(material_of(instance, surface)))
        draws.push_back({&instance, &surface, RenderPass::solid});
    }
    rank_translucent(instance, RenderPass::translucent, view, ranked);
  }
  std::ranges::stable_sort(ranked, {}, [](const RankedDraw& each) {
    return std::tuple(-each.distance, !each.writes_depth, each.queue);
  });
  for (const RankedDraw& each : ranked) draws.push_back(each.draw);
  return draws;
}

}  // namespace

std::vector<SurfaceDraw> scenery_draws(const Frame& frame) { return in_order(frame.scenery, frame.view, {}); }

std::vector<SurfaceDraw> moving_draws(const Frame& frame) {
  std::vector<RankedDraw> veils;
  for (const Instance& instance : frame.scenery)
    rank_translucent(instance, RenderPass::over_actors, frame.view, veils);
  std::erase_if(veils, [&](const RankedDraw& veil) {
    const PlacedSurface& surface = *veil.draw.surface;
    return material_of(*veil.draw.instance, surface).shading != Shading::textured ||
           std::ranges::none_of(frame.moving,
                                [&](const Instance& actor) { return may_veil(surface, actor, frame.view); });
  });
  return in_order(frame.moving, frame.view, std::move(veils));
}

}  // namespace troupe
