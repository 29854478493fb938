#include "player/render/frame_painter.h"

namespace troupe {
namespace {

bool shows_through(const Instance& instance) {
  return instance.model != nullptr &&
         std::ranges::any_of(instance.model->surfaces, is_translucent, &Surface::material);
}

}  // namespace

void FramePainter::draw(Frame frame, Image& image) {
  const View& view = frame.view;
  draw_background(frame, image);
  // The filler comes last, so nothing translucent may be in front of what it fills.
  const bool may_fill = is_software_ && std::ranges::none_of(frame.moving, shows_through);
  const SurfaceTest is_filled = [&](const Instance& instance, const PlacedSurface& surface) {
    return may_fill && instance.model->surfaces[surface.index].material.shading == Shading::finished &&
           view.is_ahead(surface.bounds);
  };
  std::vector<PixelBox> boxes;
  for (const Instance& instance : frame.moving) add_apart(cover_of(instance, view), boxes);
  const auto paint_tile = [&](const PixelBox& tile) { paint(frame.moving, frame, tile, tile, is_filled); };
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
    paint(frame.scenery, frame, tile, part, nullptr);
  };
  image = scenery_.update(frame, canvas_, paint_scenery, studio_);
  canvas_.hide_behind(paint_scenery);
  shading_.shade(frame, scenery_.influences());
  scenery_.darken(shading_.moving(), image);
}

void FramePainter::paint(std::span<const Instance> instances, const Frame& frame, const PixelBox& tile,
                         const PixelBox& part, const SurfaceTest& is_left_out) const {
  for (const RenderPass pass : {RenderPass::solid, RenderPass::translucent}) {
    for (const Instance& instance : instances) {
      for (const PlacedSurface& surface : instance.surfaces) {
        if (pass == RenderPass::translucent &&
            !is_translucent(instance.model->surfaces[surface.index].material))
          continue;
        if (frame.view.cover(surface.bounds).overlaps(part) &&
            !(is_left_out && is_left_out(instance, surface)))
          painter_.draw(instance, surface, pass, frame, tile);
      }
    }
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
