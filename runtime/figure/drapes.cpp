#include "runtime/figure/drapes.h"

#include "runtime/base/curves.h"
#include "runtime/figure/anatomy.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// Skirts and aprons have as many vertices to a row, so that one moves as the other under it does.
constexpr int skirt_row_count = 10;

float thigh_length(const Proportions& body) {
  return body.skeleton.centre[Joint::l_hip].y() - body.skeleton.centre[Joint::l_knee].y();
}

float waist_along(const Proportions& body) {
  const auto& trunk = body.skeleton.outline.trunk;
  return (trunk[TrunkLevel::hips].height - trunk[TrunkLevel::waist].height) / thigh_length(body);
}

/// The line of a plain skirt: that of the trunk above the hips, and then wide enough for both trouser legs.
TrunkSlice drape_slice(const Proportions& body, float along) {
  const TrunkSlice& hips = body.skeleton.outline.trunk[TrunkLevel::hips];
  const TrunkSlice& waist = body.skeleton.outline.trunk[TrunkLevel::waist];
  TrunkSlice slice = slice_between(hips, waist, std::clamp(along / waist_along(body), 0.0F, 1.0F));
  slice.height = hips.height - along * thigh_length(body);
  slice.half_width += body.scale * graded({{0, 0}, {0.32F, 0.010F}, {1, 0.021F}, {1.6F, 0.036F}}, along);
  slice.front = std::lerp(slice.front, 0.080F * body.girth, ease_between(0, 0.6F, along));
  slice.back = std::lerp(slice.back, -0.086F * body.girth, ease_between(0.1F, 0.7F, along));
  return slice;
}

/// Cloth stands clear of a leg that hangs, but should lie on one that is raised. So it takes a little less
/// than the whole of the thigh's turn: this is the share that it leaves, in the direction `toward` from the
/// middle.
float lag_behind_thigh(const Proportions& body, const DrapeRow& row, float front, const Vector2& toward) {
  const float on_thigh = ease_between(0.08F, 0.2F, row.along) * ease_between(1.2F, 0.9F, row.along);
  if (on_thigh == 0) return 0;
  const float thigh =
      body.girth * graded({{0.2F, 0.070F}, {0.32F, 0.090F}, {0.6F, 0.073F}, {0.88F, 0.056F}}, row.along);
  const float gap = std::max(0.95F * front - thigh - 0.3F * row.ease * body.scale, 0.0F);
  // What is wider than the legs falls further.
  const float overhang =
      0.022F * body.scale * ease_between(0.5F, 0.95F, row.along) * ease_between(0.6F, 0.95F, toward.x());
  const float drop =
      gap * ease_between(-0.2F, 0.7F, toward.y()) + overhang * ease_between(-0.5F, 0, toward.y());
  return on_thigh * std::min(drop / (pi / 2 * row.along * thigh_length(body)), 0.2F);
}

}  // namespace

Loop add_drape_row(Cage& cage, const Proportions& body, const DrapeRow& row, const Finish& finish,
                   int count) {
  const TrunkSlice slice = grown(drape_slice(body, row.along), row.ease * body.scale, 0);
  const float step = pi / static_cast<float>(count - 1);
  // Two legs side by side are squarer than one trunk.
  const float squareness = graded({{-0.1F, 2.5F}, {0.3F, 3}}, row.along);
  Loop loop;
  for (int i = 0; i < count; ++i) {
    // The further the legs can part, the nearer to the midline the cloth must already follow its own.
    const float drawn_in = i == 1 ? -1.0F : i + 2 == count ? 1.0F : 0.0F;
    const float angle =
        step * (static_cast<float>(i) + drawn_in * graded({{0.8F, 0}, {1.35F, 0.72F}}, row.along));
    const Vector2 toward(i + 1 == count ? 0 : std::sin(angle), std::cos(angle));
    const float swell = 3 / (2 + std::cos(step));
    const Vector2 place =
        swell * std::pow(toward.array().abs().pow(squareness).sum(), -1 / squareness) * toward;
    const float fold = (i % 2 == 0 ? -1.0F : 1.0F) * row.pleats * body.scale;
    const Vector3 point(place.x() * slice.half_width + fold * toward.x(), slice.height,
                        std::lerp(slice.back, slice.front, (place.y() + 1) / 2) + fold * toward.y());
    Skin skin = row.along < 0.25F ? trunk_skin(body, point) : leg_skin(row.along);
    skin = blend(skin, skin_on(Joint::sacroiliac), lag_behind_thigh(body, row, slice.front, toward));
    loop.push_back(add_vertex(cage, {point, finish, skin}));
  }
  return loop;
}

float along_drape(const Proportions& body, float height) {
  return (body.skeleton.outline.trunk[TrunkLevel::hips].height - height) / thigh_length(body);
}

float skirt_end(Skirt skirt) {
  constexpr EnumArray<Skirt, float, 4> ends = {{0, 0.68F, 0.97F, 1.58F}};
  return ends[skirt];
}

Mesh skirt_mesh(const Appearance& looks, const Proportions& body, Detail detail) {
  const Finish cloth = cloth_finish(looks.skirt_colour);
  const float end = skirt_end(looks.skirt);
  const auto pleats = [&](float along) {
    return looks.outfit == Outfit::suit ? 0 : 0.010F * ease_between(0.1F, 1.1F, along);
  };
  Cage cage;
  Loop above;
  const auto extend = [&](float along, float ease, const Finish& finish) {
    const Loop row = add_drape_row(cage, body, {along, ease, pleats(along)}, finish, skirt_row_count);
    if (!above.empty()) join_rows(cage, row, above);
    above = row;
  };
  if (looks.outfit == Outfit::dress) {
    const float waist = waist_along(body);
    const Finish belt = shaded(cloth, 0.4F);
    extend(waist - 0.03F, -0.012F, belt);
    extend(waist - 0.03F, 0.007F, belt);
    extend(waist + 0.035F, 0.005F, belt);
    extend(waist + 0.04F, 0.001F, belt);
    extend(waist + 0.042F, 0.002F, cloth);
    extend(waist / 2, 0.008F, cloth);
    extend(-0.06F, 0.004F, cloth);
  } else {
    extend(-0.2F, -0.018F, cloth);
    extend(-0.06F, -0.003F, cloth);
  }
  for (const float along : {0.11F, 0.32F, 0.6F, 0.86F, 1.0F, 1.14F, 1.38F}) {
    if (along < end - 0.09F) extend(along, 0, cloth);
  }
  extend(end - 0.03F, 0, cloth);
  extend(end, 0, cloth);
  extend(end, -0.006F, shaded(cloth, 0.6F));
  extend(end - 0.12F, -0.012F, shaded(cloth, 0.25F));
  close_below(cage, above);
  return smoothed(with_mirror_image(cage), detail_levels[detail].subdivisions);
}

Mesh apron_skirt_mesh(const Finish& cloth, const Proportions& body, Detail detail) {
  constexpr std::size_t columns = 4;
  const float waist = waist_along(body);
  Cage cage;
  Loop above;
  for (const DrapeRow& level : {DrapeRow{waist, 0.003F},
                                {waist + 0.03F, 0.004F},
                                {-0.24F, 0.012F},
                                {-0.06F, 0.015F},
                                {0.11F, 0.012F},
                                {0.32F, 0.010F},
                                {0.6F, 0.012F},
                                {0.76F, 0.014F},
                                {0.8F, 0.014F}}) {
    Loop row = add_drape_row(cage, body, level, cloth, skirt_row_count);
    // It covers only the front.
    cage.vertices.resize(row[columns]);
    row.resize(columns);
    if (!above.empty()) join_rows(cage, row, above);
    above = row;
  }
  return smoothed(with_mirror_image(cage), detail_levels[detail].subdivisions);
}

}  // namespace troupe
