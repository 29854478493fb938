#include "player/render/frame_painter.h"

#include "player/render/material_uniforms.h"

namespace troupe {
namespace {

void make_room_for_outlines(std::span<Instance> instances, const View& view) {
  for (Instance& instance : instances) {
    for (PlacedSurface& surface : instance.surfaces) {
      const std::optional<Toon>& toon = material_of(instance, surface).toon;
      if (!toon || !toon->outline) continue;
      const float depth = std::max(depths_of(surface.bounds, view).second, 0.0F);
      const Vector3 margin = Vector3::Constant(outline_width(*toon->outline, view, depth));
      surface.bounds = {Vector3(surface.bounds.min() - margin), Vector3(surface.bounds.max() + margin)};
    }
  }
}

}  // namespace

void FramePainter::draw(Frame frame, Image& image) {
  const View& view = frame.view;
  make_room_for_outlines(frame.scenery, view);
  make_room_for_outlines(frame.moving, view);
  draw_background(frame, image);
  const std::vector<SurfaceDraw> draws = moving_draws(frame);
  // The filler comes last, so nothing translucent may be in front of what it fills.
  const bool may_fill = is_software_ && (draws.empty() || draws.back().pass == RenderPass::solid);
  const SurfaceTest is_filled = [&](const Instance& instance, const PlacedSurface& surface) {
    return may_fill && instance.model->surfaces[surface.index].material.shading == Shading::finished &&
           view.is_ahead(surface.bounds);
  };
  std::vector<PixelBox> boxes;
  for (const Instance& instance : frame.moving) add_apart(cover_of(instance, view), boxes);
  const auto paint_tile = [&](const PixelBox& tile) { paint(draws, frame, tile, tile, is_filled); };
  const auto fill_tile = [&](const PixelBox& tile, Samples& samples) {
    fill(frame, tile, is_filled, samples);
  };
  for (const PixelBox& box : boxes) {
    PixelBox by_driver;
    PixelBox by_filler;
    for (const Instance& instance : frame.moving) {
      for (const PlacedSurface& surface : instance.surfaces)
        (is_filled(instance, surface) ? by_filler : by_driver).extend(view.cover(surface.bounds).within(box));
    }
    by_filler.empty() ? canvas_.paint_over(box, paint_tile, image)
                      : canvas_.paint_over(box, by_driver, paint_tile, fill_tile, image);
  }
}

void FramePainter::draw_background(Frame& frame, Image& image) {
  if (frame.scenery.empty()) {
    image = studio_.seen_in(frame.view, frame.lights, canvas_);
    if (frame.lights.background) return;
    for (const Instance& instance : frame.moving) cast_on_floor(instance.capsules, frame.view, image);
    return;
  }
  const auto paint_scenery = [this, &frame](const PixelBox& tile, const PixelBox& part) {
    paint(scenery_draws(frame), frame, tile, part, nullptr);
  };
  image = scenery_.update(frame, canvas_, paint_scenery, studio_);
  canvas_.hide_behind(paint_scenery);
  shading_.shade(frame, scenery_.influences());
  scenery_.darken(shading_.moving(), image);
}

void FramePainter::paint(std::span<const SurfaceDraw> draws, const Frame& frame, const PixelBox& tile,
                         const PixelBox& part, const SurfaceTest& is_left_out) const {
  for (const SurfaceDraw& drawn : draws) {
    if (frame.view.cover(drawn.surface->bounds).overlaps(part) &&
        !(is_left_out && is_left_out(*drawn.instance, *drawn.surface)))
      painter_.draw(drawn, frame, tile);
  }
}

void FramePainter::fill(const Frame& frame, const PixelBox& tile, const SurfaceTest& is_filled,
                        Samples& samples) {
  for (const Instance& instance : frame.moving) {
    for (const PlacedSurface& surface : instance.surfaces) {
      if (!is_filled(instance, surface) || !frame.view.cover(surface.bounds).overlaps(tile)) continue;
      painter_.shade(instance, surface, frame, tile, lit_);
      filler_.fill(lit_, instance.model->surfaces[surface.index].mesh.triangles, samples);
    }
  }
}

}  // namespace troupe
