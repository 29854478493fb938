#include "player/render/illumination.h"

namespace troupe::wide {
namespace {

constexpr std::size_t most_spots = 32;  ///< That are occluded together.

/// From some points to the nearest of a shape.
struct Gap {
  Vectors way;  ///< A unit vector, or zero deep inside the shape.
  Floats length;
};

[[gnu::always_inline]] inline Floats past(Floats x, float half) { return within(x, -half, half) - x; }

[[gnu::always_inline]] inline Gap gap_along(const Vectors& offset, float rounding) {
  const Floats squared = dot(offset, offset);
  const Floats inverse = inverse_root(squared);
  return {offset * inverse, positive(squared * inverse - rounding)};
}

template <CasterForm Form>
[[gnu::always_inline]] inline Gap gap_to(const Caster& shape, const Vectors& point) {
  const Vector3& half = shape.half_size;
  if constexpr (Form == CasterForm::block) {
    const float rounding = shape.rounding;
    return gap_along({past(point.x, half.x() - rounding), past(point.y, half.y() - rounding),
                      past(point.z, half.z() - rounding)},
                     rounding);
  } else if constexpr (Form == CasterForm::drum) {
    const Floats width = 1 + (shape.taper - 1) * within(0.5F + 0.5F / half.y() * point.y, 0, 1);
    const Floats x = point.x * (1 / (half.x() - shape.rounding));
    const Floats z = point.z * (1 / (half.z() - shape.rounding));
    const Floats inward = least(width * inverse_root(x * x + z * z) - 1, Floats{});
    return gap_along({inward * point.x, past(point.y, half.y() - shape.rounding), inward * point.z},
                     shape.rounding);
  } else {
    if (half.x() == half.y() && half.x() == half.z())
      return gap_along({-point.x, past(point.y, shape.stretch), -point.z}, half.x());
    // The distance in radii, over how fast that grows.
    const Vectors per_radius = all(Vector3(half.cwiseInverse()));
    const Vectors scaled = Vectors{-point.x, past(point.y, shape.stretch), -point.z} * per_radius;
    const Vectors slope = scaled * per_radius;
    const Floats radii = root(dot(scaled, scaled));
    const Floats inverse = inverse_root(dot(slope, slope));
    // That holds only near the surface, so further off the way to the shape's box takes over.
    constexpr float handover = 0.01F;
    const Vectors to_box{past(point.x, half.x()), past(point.y, half.y() + shape.stretch),
                         past(point.z, half.z())};
    const Floats from_box = root(dot(to_box, to_box));
    const Floats trust = 1 / (1 + from_box * (1 / half.minCoeff()));
    return {unit(slope * (handover * inverse) + to_box),
            from_box + trust * positive(radii * (radii - 1) * inverse - from_box)};
  }
}

/// How much of the key's disc the shape covers.
template <CasterForm Form>
[[gnu::always_inline]] inline Floats cover_of(const Occluder& occluder, const Vectors& point, Floats blur) {
  if constexpr (Form == CasterForm::block) {
    const Floats sharpness = 0.5F / blur;
    Floats cover = all(1);
    for (int i = 0; i < 3; ++i) {
      const Floats off = dot(point, occluder.across[static_cast<std::size_t>(i)]);
      const float half = occluder.half_widths[i];
      cover *= eased(0.5F + (half - off) * sharpness) - eased(0.5F - (half + off) * sharpness);
    }
    return cover;
  } else {
    const Floats x = dot(point, occluder.across[0]);
    const Floats y = dot(point, occluder.across[1]);
    const Floats along = within(x * occluder.along_sweep.x() + y * occluder.along_sweep.y(), -1, 1);
    const float minor = occluder.half_widths.x();
    const Floats off_x = (x - along * occluder.sweep.x()) / (minor + blur);
    const Floats off_y = (y - along * occluder.sweep.y()) / (occluder.half_widths.y() + blur);
    const Floats edge = least(all(minor), blur);
    return edge / blur * eased((1 - root(off_x * off_x + off_y * off_y)) * (minor + blur) / (2 * edge));
  }
}

/// The share of the surrounding light that the shape keeps off: more as it looks larger and rises higher over
/// the surface. What lies level with a surface keeps off none.
[[gnu::always_inline]] inline Floats dimming_by(const Occluder& occluder, const Vectors& point,
                                                const Vectors& normal, const Gap& gap) {
  const Vector3& half = occluder.shape.half_size;
  const Floats rise =
      positive(magnitude(normal.x) * half.x() + magnitude(normal.z) * half.z() +
               magnitude(normal.y) * (half.y() + occluder.shape.stretch) - dot(normal, point));
  const Floats far = 0.6F * gap.length;
  const Floats size = occluder.breadth.x() * occluder.breadth.y() * rise /
                      ((occluder.breadth.x() + far) * (occluder.breadth.y() + far) * (rise + far + 0.012F));
  const Floats facing = within(0.85F * (dot(gap.way, gap.way) + dot(gap.way, normal)), 0, 1);
  const Floats near = positive(1 - gap.length * (1 / occluder.ambient_reach));
  return occlusion_model.ambient * occluder.shape.ambient * size * facing * near * near * (2 - near);
}

[[gnu::always_inline]] inline Vectors turned_into(const Occluder& occluder, const Vectors& way) {
  return {dot(way, occluder.axes[0]), dot(way, occluder.axes[1]), dot(way, occluder.axes[2])};
}

/// The share of the key that the shape stops.
template <CasterForm Form>
[[gnu::always_inline]] inline Floats shadow_by(const Occluder& occluder, const Vectors& point,
                                               const Gap& gap) {
  const Floats below = within(occluder.top - dot(point, occluder.to_key), 0, occluder.shadow_reach);
  // A convex shape can be in the light's way only if its nearest point lies toward the light.
  const Floats ahead =
      eased(least(3.5F * dot(gap.way, occluder.to_key), below * (1 / occlusion_model.least_blur)));
  const Floats blur = occlusion_model.least_blur + occlusion_model.spread * least(1.4F * gap.length, below);
  const Floats near = eased(1.6F - gap.length * (1.6F / occluder.shadow_reach));
  return occluder.shape.key * ahead * near * cover_of<Form>(occluder, point, blur);
}

/// Whether points may lie in the shape's shadow, were it as soft as it can be there.
template <CasterForm Form>
[[gnu::always_inline]] inline Integers is_near_shadow(const Occluder& occluder, const Vectors& point) {
  const Floats below = occluder.top - dot(point, occluder.to_key);
  const Floats blur = occlusion_model.least_blur + occlusion_model.spread * below;
  Floats outside =
      magnitude(dot(point, occluder.across[0])) - (occluder.half_widths[0] + std::abs(occluder.sweep.x()));
  outside = most(outside, magnitude(dot(point, occluder.across[1])) -
                              (occluder.half_widths[1] + std::abs(occluder.sweep.y())));
  if constexpr (Form == CasterForm::block)
    outside = most(outside, magnitude(dot(point, occluder.across[2])) - occluder.half_widths[2]);
  return (outside < blur) & (below > 0);
}

/// Most spots are out of the shape's reach, and are sifted out first. Each step has a loop of its own, which
/// is short enough for the processor to overlap its rounds.
template <CasterForm Form>
[[gnu::always_inline]] inline void occlude(std::span<Spots> spots, const Occluder& occluder, bool shadows,
                                           bool dims) {
  std::array<Vectors, most_spots> points;
  std::array<Gap, most_spots> gaps;
  std::array<std::size_t, most_spots> sifted;
  for (std::size_t i = 0; i < spots.size(); ++i)
    points[i] = turned_into(occluder, spots[i].position - all(occluder.shape.centre));
  std::size_t count = 0;
  for (std::size_t i = 0; dims && i < spots.size(); ++i) {
    gaps[i] = gap_to<Form>(occluder.shape, points[i]);
    sifted[count] = i;
    count += any(spots[i].counts & (gaps[i].length < occluder.ambient_reach)) ? 1 : 0;
  }
  for (const std::size_t i : std::span(sifted).first(count))
    spots[i].open *= 1 - dimming_by(occluder, points[i], turned_into(occluder, spots[i].normal), gaps[i]);
  count = 0;
  for (std::size_t i = 0; shadows && i < spots.size(); ++i) {
    sifted[count] = i;
    count += any(spots[i].counts & is_near_shadow<Form>(occluder, points[i])) ? 1 : 0;
  }
  for (const std::size_t i : std::span(sifted).first(dims ? 0 : count))
    gaps[i] = gap_to<Form>(occluder.shape, points[i]);
  for (const std::size_t i : std::span(sifted).first(count))
    spots[i].key *= 1 - shadow_by<Form>(occluder, points[i], gaps[i]);
}

TROUPE_WIDE void add_occluder(std::span<Spots> spots, const Occluder& occluder, bool shadows, bool dims) {
  switch (occluder.shape.form) {
    case CasterForm::block: occlude<CasterForm::block>(spots, occluder, shadows, dims); break;
    case CasterForm::drum: occlude<CasterForm::drum>(spots, occluder, shadows, dims); break;
    case CasterForm::rod: occlude<CasterForm::rod>(spots, occluder, shadows, dims); break;
  }
}

TROUPE_WIDE void light_by_lamps(std::span<Spots> all_spots, std::span<const Lamp* const> lamps) {
  for (Spots& spots : all_spots) {
    spots.key = spots.open = all(1);
    spots.lamps = Vectors{};
    for (const Lamp* lamp : lamps) {
      const Gap gap = gap_along(all(lamp->position) - spots.position, 0);
      const Floats near = positive(1 - gap.length * (1 / lamp->reach));
      spots.lamps =
          spots.lamps + all(lamp->light) * (near * near * (0.65F + 0.35F * dot(spots.normal, gap.way)));
    }
  }
}

/// The lowest and the highest measure of the points along each of three directions.
TROUPE_WIDE void measure_spots(std::span<const Spots> all_spots, const std::array<Vector3, 3>& ways,
                               Eigen::AlignedBox3f& box) {
  for (int axis = 0; axis < 3; ++axis) {
    Floats low = all(box.min()[axis]);
    Floats high = all(box.max()[axis]);
    for (const Spots& spots : all_spots) {
      const Floats measure = dot(spots.position, ways[static_cast<std::size_t>(axis)]);
      low = spots.counts != 0 ? least(measure, low) : low;
      high = spots.counts != 0 ? most(measure, high) : high;
    }
    for (int i = 0; i < at_once; ++i) {
      const float least = low[i];
      const float most = high[i];
      box.min()[axis] = std::min(box.min()[axis], least);
      box.max()[axis] = std::max(box.max()[axis], most);
    }
  }
}

}  // namespace
}  // namespace troupe::wide

namespace troupe {

Region region_of(std::span<const Spots> spots, const Eigen::Matrix3f& frame) {
  Region region;
  wide::measure_spots(spots, {Vector3::UnitX(), Vector3::UnitY(), Vector3::UnitZ()}, region.in_world);
  wide::measure_spots(spots, {frame.row(0), frame.row(1), frame.row(2)}, region.in_key_frame);
  return region;
}

void Influences::clear() {
  occluders.clear();
  lamps.clear();
}

void Influences::add(std::span<const Occluder> more, std::span<const Lamp> more_lamps) {
  for (const Occluder& occluder : more) occluders.push_back(&occluder);
  for (const Lamp& lamp : more_lamps) lamps.push_back(&lamp);
}

void Influences::add_near(const Influences& all, const Region& region) {
  if (region.in_world.isEmpty()) return;
  for (const Occluder* occluder : all.occluders) {
    if (occluder->may_shadow(region) || occluder->may_dim(region)) occluders.push_back(occluder);
  }
  for (const Lamp* lamp : all.lamps) {
    if (region.in_world.squaredExteriorDistance(lamp->position) < lamp->reach * lamp->reach)
      lamps.push_back(lamp);
  }
}

void illuminate(std::span<Spots> spots, const Region& region, const Influences& influences) {
  wide::light_by_lamps(spots, influences.lamps);
  for (const Occluder* occluder : influences.occluders) {
    const bool shadows = occluder->may_shadow(region);
    const bool dims = occluder->may_dim(region);
    for (std::size_t first = 0; first < spots.size(); first += wide::most_spots)
      wide::add_occluder(spots.subspan(first, std::min(wide::most_spots, spots.size() - first)), *occluder,
                         shadows, dims);
  }
}

}  // namespace troupe
