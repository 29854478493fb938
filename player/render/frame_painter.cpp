#include "player/render/frame_painter.h"

#include "player/render/defocus.h"

namespace troupe {
namespace {

bool overlap(const PixelBox& a, const PixelBox& b) { return !a.within(b).empty(); }

/// Merges boxes that overlap, so that the pixels between people who stand apart are not paid for.
void add_apart(PixelBox box, std::vector<PixelBox>& boxes) {
  const auto overlaps = [&](const PixelBox& other) { return overlap(box, other); };
  for (auto other = std::ranges::find_if(boxes, overlaps); other != boxes.end();
       other = std::ranges::find_if(boxes, overlaps)) {
    box.extend(*other);
    boxes.erase(other);
  }
  if (!box.empty()) boxes.push_back(box);
}

bool shows_through(const Instance& instance) {
  return instance.model != nullptr &&
         std::ranges::any_of(instance.model->surfaces, is_translucent, &Surface::material);
}

}  // namespace

void FramePainter::draw(const Frame& frame, Image& image) {
  const View& view = frame.view;
  image = background_of(frame);
  // The filler comes last, so nothing translucent may be in front of what it fills.
  const bool may_fill = is_software_ && std::ranges::none_of(frame.moving, shows_through);
  const SurfaceTest is_filled = [&](const Instance& instance, const PlacedSurface& surface) {
    return may_fill && instance.model->surfaces[surface.index].material.shading == Shading::finished &&
           view.is_ahead(surface.bounds);
  };
  std::vector<PixelBox> boxes;
  for (const Instance& instance : frame.moving) {
    cast_on_floor(instance.casters, view, image);
    PixelBox covered;
    for (const PlacedSurface& surface : instance.surfaces) covered.extend(view.cover(surface.bounds));
    add_apart(covered, boxes);
  }
  const auto paint_tile = [&](const PixelBox& tile) { paint(frame.moving, view, tile, is_filled); };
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

const Image& FramePainter::background_of(const Frame& frame) {
  if (frame.still.empty()) return studio_.seen_in(frame.view, canvas_);
  if (last_still_ && last_still_->view == frame.view &&
      std::ranges::equal(last_still_->still, frame.still, {}, &Instance::picture, &Instance::picture))
    return background_;
  last_still_.emplace(Frame{frame.view, frame.still});
  background_ = studio_.seen_in(frame.view, canvas_);
  const std::vector<float> nearness = canvas_.paint_still(
      [this](const PixelBox& tile) { paint(last_still_->still, last_still_->view, tile, nullptr); },
      background_);
  mark_hidden_floor(frame.view, nearness, background_);
  if (frame.focus) defocus(frame.view, *frame.focus, nearness, background_);
  return background_;
}

void FramePainter::paint(std::span<const Instance> instances, const View& view, const PixelBox& tile,
                         const SurfaceTest& is_left_out) const {
  for (const RenderPass pass : {RenderPass::solid, RenderPass::translucent}) {
    for (const Instance& instance : instances) {
      for (const PlacedSurface& surface : instance.surfaces) {
        if (overlap(view.cover(surface.bounds), tile) && !(is_left_out && is_left_out(instance, surface)))
          painter_.draw(instance, surface, pass, view, tile);
      }
    }
  }
}

void FramePainter::fill(const Frame& frame, const PixelBox& tile, const SurfaceTest& is_filled,
                        Samples& samples) {
  for (const Instance& instance : frame.moving) {
    for (const PlacedSurface& surface : instance.surfaces) {
      if (!is_filled(instance, surface) || !overlap(frame.view.cover(surface.bounds), tile)) continue;
      painter_.shade(instance, surface, frame.view, tile, lit_);
      filler_.fill(lit_, instance.model->surfaces[surface.index].mesh.triangles, samples);
    }
  }
}

}  // namespace troupe
