#include "player/render/page_face.h"

#include <fmt/core.h>
#include <bit>

#include "player/render/textures.h"
#include "player/video/lettering.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

/// Its corners are in the order of `PictureCorners`.
Surface page_surface(const Page& page, AlphaMode alpha_mode) {
  return {.mesh = {std::vector<Vertex>(4, {.finish = {Vector3::Ones()}}), {{0, 2, 1}, {1, 2, 3}}},
          .uv_sets = {UvSet{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
          .material = {.colour = linear(page.ink),
                       .alpha_mode = alpha_mode,
                       .unlit = page.glows,
                       .shading = Shading::screen}};
}

Result<> load_showing(const Prop& prop, const Showing& showing, Painter& painter) {
  if (showing.image) {
    const Result<> loaded = painter.load(*showing.image->picture);
    if (loaded) return {};
    return Error{
        fmt::format("the picture '{}' {}", showing.image->file.path.string(), loaded.error().message)};
  }
  const std::optional<char32_t> character = first_undrawable(showing.text);
  if (!character) return {};
  std::string shown;
  append_utf8(shown, *character);
  return Error{fmt::format(
      "the text on '{}' has '{}' (U+{:04X}), which no installed font has; install one, such as fonts-noto",
      prop.id, shown, static_cast<std::uint32_t>(*character))};
}

/// A power of two that is no less than the samples along a side of a page.
int texels_along(const Vector3& from, const Vector3& to, const View& view) {
  constexpr float fewest = 16;
  constexpr float most = 4096;
  const auto seen = [&](const Vector3& point) -> Vector2 {
    const Vector3 offset = point - view.eye;
    return view.focal_length / std::max(offset.dot(view.forward), View::nearest_drawn) *
           Vector2(offset.dot(view.right), offset.dot(view.up));
  };
  const float samples = 2 * (seen(to) - seen(from)).norm();
  return static_cast<int>(
      std::bit_ceil(static_cast<unsigned>(samples > fewest ? std::min(samples, most) : fewest)));
}

}  // namespace

Result<PageFace> PageFace::create(const Prop& prop, Painter& painter) {
  PageFace face(prop);
  face.model_ =
      model_of({page_surface(*prop.page, AlphaMode::opaque), page_surface(*prop.page, AlphaMode::blend)});
  if (const Result<> loaded = painter.load(*face.model_, ModelRole::scenery); !loaded) return loaded.error();
  for (const Showing& showing : prop.showings) {
    if (const Result<> loaded = load_showing(prop, showing, painter); !loaded) return loaded.error();
  }
  return face;
}

Instance PageFace::instance_in(const View& view, const JointFrame& frame, Time time, const Painter& painter) {
  const Showing* showing = showing_at(prop_->showings, time);
  if (showing != shown_) ++revision_;
  shown_ = showing;
  Instance instance{.model = model_.get(), .revision = revision_};
  if (showing == nullptr || (!showing->image && showing->text.empty())) return instance;
  const Page& page = *prop_->page;
  const PictureCorners corners =
      showing->image ? corners_on(page, *showing->image->picture) : corners_on(page);
  const Vector3 normal = frame.rotation * page.rotation * Vector3::UnitZ();
  for (std::size_t i = 0; i < corners.size(); ++i) corners_[i] = {point_in(frame, corners[i]), normal};
  const PlacedSurface surface(showing->image ? 0 : 1, corners_);
  if (normal.dot(view.eye - corners_[0].position) <= 0 || view.cover(surface.bounds).empty()) return instance;
  if (!showing->image) letter(*showing, view);
  instance.page = showing->image ? painter.texture_of(*showing->image->picture) : ink_;
  instance.surfaces.push_back(surface);
  return instance;
}

void PageFace::letter(const Showing& showing, const View& view) {
  const auto texels = [&](std::size_t from, std::size_t to) {
    return texels_along(corners_[from].position, corners_[to].position, view);
  };
  const ImageSize size{std::max(texels(0, 1), texels(2, 3)), std::max(texels(0, 2), texels(1, 3))};
  if (lettered_ == &showing && lettered_size_ == size) return;
  lettered_ = &showing;
  lettered_size_ = size;
  const Vector2 page = prop_->page->size.cwiseMax(1e-4F);
  upload_ink(page_ink(showing.text, page.x() / page.y(), size), size, ink_);
}

}  // namespace troupe
