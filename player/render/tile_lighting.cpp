#include "player/render/tile_runs.h"

namespace troupe::wide {
namespace {

struct SurfaceModel {
  float wrap = 0.3F;           ///< How far the key reaches round a shape, as a cosine.
  float least_open = 0.25F;    ///< Light finds its way into any corner.
  float key_in_corner = 0.5F;  ///< The share of the key that a corner dims as it does the rest.
  float thrown_back = 0.3F;    ///< The share of the key that comes back onto what faces away from it.
  float streak = 0.5F;         ///< Upright polish mirrors the bright side of the set, at any height.
  float highlight = 1.1F;
  float sheen = 0.035F;         ///< What polish mirrors of the surrounding light, seen squarely,
  float grazing_sheen = 0.35F;  ///< and what it adds edge on.
};

constexpr SurfaceModel surface_model;

[[gnu::always_inline]] inline Integers load_pixels(const Image& image, int x, int y) {
  const std::uint8_t* first = image.pixels.data() + 4 * (std::ptrdiff_t{y} * image.size.width + x);
  Integers pixels{};
  x + at_once <= image.size.width
      ? std::memcpy(&pixels, first, sizeof pixels)
      : std::memcpy(&pixels, first, 4 * static_cast<std::size_t>(image.size.width - x));
  return pixels;
}

[[gnu::always_inline]] inline Vectors colour_of(Integers pixels) {
  return {byte_of(pixels, 0), byte_of(pixels, 1), byte_of(pixels, 2)};
}

[[gnu::always_inline]] inline void store_pixels(const Vectors& colour, Image& image, int x, int y) {
  const Integers pixels = as_byte(within(colour.x, 0, 255), 0) | as_byte(within(colour.y, 0, 255), 1) |
                          as_byte(within(colour.z, 0, 255), 2) | static_cast<std::int32_t>(0xFF000000U);
  store_run(pixels, image.pixels.data() + 4 * (std::ptrdiff_t{y} * image.size.width + x),
            image.size.width - x);
}

/// Colours are sRGB, and their squares stand in for linear light. This bends an amount of light to suit: it
/// is near to the power 2 / 2.2.
[[gnu::always_inline]] inline Floats for_squares(Floats light) { return 0.8F * light + 0.2F * root(light); }

/// An sRGB colour from 0 to 255, as it is seen in some light. Highlights roll off as the actors' do.
[[gnu::always_inline]] inline Floats seen_in(Floats colour, Floats light, Floats shine) {
  const Floats own = colour * (1.0F / 255);
  const Floats squared = own * own * for_squares(light) + shine;
  const Floats over = positive(squared - 0.72F);
  return 255 * root(squared - over + 0.28F * over / (0.28F + over));
}

[[gnu::always_inline]] inline Vectors ambient_from(Floats rise, const Lighting& lighting) {
  return all(lighting.bounce) + (all(lighting.sky) - all(lighting.bounce)) * (0.5F + 0.5F * rise);
}

[[gnu::always_inline]] inline Floats key_on(Floats cosine) {
  const Floats facing = positive(cosine + surface_model.wrap) * (1 / (1 + surface_model.wrap));
  // It starts with no slope, or a line would show where it ends.
  return 1.15F * facing * facing / (facing + 0.15F);
}

[[gnu::always_inline]] inline Floats open_of(const Spots& spots) {
  return surface_model.least_open + (1 - surface_model.least_open) * spots.open;
}

[[gnu::always_inline]] inline Floats key_of(const Spots& spots) {
  return spots.key * (1 - surface_model.key_in_corner * (1 - spots.open));
}

/// 1 where a cosine is, and falling away faster with more gloss.
[[gnu::always_inline]] inline Floats peak_at(Floats cosine, Floats gloss) {
  const Floats peak = 1 / (1 + (5 + 45 * gloss) * positive(1 - cosine));
  return peak * peak * peak;
}

/// The key's highlight, and the surroundings as polish mirrors them.
[[gnu::always_inline]] inline Vectors shine_of(const Spots& spots, Floats gloss, const Vectors& key,
                                               const View& view, const Lighting& lighting) {
  const Vectors to_eye = unit(all(view.eye) - spots.position);
  const Vectors halfway = to_eye + all(lighting.to_key);
  const Floats peak = peak_at(dot(spots.normal, unit(halfway)), gloss);
  const Floats streak = peak_at(dot(spots.normal, unit({halfway.x, Floats{}, halfway.z})), 2 * gloss);
  const Floats cosine = within(dot(spots.normal, to_eye), 0, 1);
  const Floats edge = (1 - cosine) * (1 - cosine);
  const Vectors mirrored = ambient_from(2 * cosine * spots.normal.y - to_eye.y, lighting) + spots.lamps;
  const Floats sheen = surface_model.sheen + surface_model.grazing_sheen * edge * edge;
  return key * (gloss * (surface_model.highlight * peak + surface_model.streak * gloss * streak)) +
         mirrored * (gloss * gloss * sheen * spots.key * spots.open);
}

TROUPE_WIDE void paint_runs(std::span<SceneryTile::Run> runs, const Spots* spots, const PixelBox& box,
                            const View& view, const Lighting& lighting, const Image* backdrop, Image& image) {
  const Vectors on_open_floor =
      ambient_from(all(1), lighting) + all(lighting.key) * key_on(all(lighting.to_key.y()));
  const Vector3 level_key(lighting.to_key.x(), 0, lighting.to_key.z());
  Vectors sum{};
  for (SceneryTile::Run& run : runs) {
    const auto [column, row] = pixel_of(run.place);
    const Vectors key = all(lighting.key) * (key_on(dot(spots->normal, lighting.to_key)) * key_of(*spots));
    const Floats turned_away = positive(-dot(spots->normal, level_key));
    const Vectors around = ambient_from(spots->normal.y, lighting) +
                           all(lighting.key) * (surface_model.thrown_back * turned_away);
    const Vectors light = key + (around + spots->lamps) * open_of(*spots);
    const Floats gloss = gloss_of(run.facing);
    const Vectors shine = any(gloss > 0) ? shine_of(*spots, gloss, key, view, lighting) : Vectors{};
    Vectors own = colour_of(run.colour);
    Vectors lit{seen_in(own.x, light.x, shine.x), seen_in(own.y, light.y, shine.y),
                seen_in(own.z, light.z, shine.z)};
    if (backdrop != nullptr) {
      // Its floor is painted as already lit, so it takes only the difference that shadows and lamps make.
      const Vectors behind = colour_of(load_pixels(*backdrop, box.left + column, box.top + row)) *
                             (1 - byte_of(run.colour, 3) * (1.0F / 255));
      own = own + behind;
      lit = lit + behind * Vectors{root(for_squares((light.x + 1e-4F) / (on_open_floor.x + 1e-4F))),
                                   root(for_squares((light.y + 1e-4F) / (on_open_floor.y + 1e-4F))),
                                   root(for_squares((light.z + 1e-4F) / (on_open_floor.z + 1e-4F)))};
    }
    const Floats glow = glow_of(run.facing);
    run.shares = as_byte(255 * key.x / (light.x + 1e-6F), 0) | as_byte(255 * key.y / (light.y + 1e-6F), 1) |
                 as_byte(255 * key.z / (light.z + 1e-6F), 2) | as_byte(255 * (1 - glow), 3);
    // A pixel's runs follow each other, so the last to be stored holds them all.
    sum = (run.sample == 0 ? Vectors{} : sum) + (lit * (1 - glow) + own * glow) * run.weight;
    store_pixels(sum, image, box.left + column, box.top + row);
    ++spots;
  }
}

/// The share of its sRGB value that a colour loses with a share of its light.
[[gnu::always_inline]] inline Floats loss_of(Floats key_share, Floats key_lost, Floats open_lost) {
  const Floats lost = open_lost + key_share * (1.0F / 255) * (key_lost - open_lost);
  return lost * (0.44F + 0.2F * lost);
}

TROUPE_WIDE void darken_runs(std::span<const SceneryTile::Run> runs, const Spots* spots, const PixelBox& box,
                             Image& image) {
  Vectors loss{};
  for (std::size_t i = 0; i < runs.size(); ++i, ++spots) {
    const SceneryTile::Run& run = runs[i];
    const Floats key_lost = 1 - key_of(*spots);
    const Floats open_lost = 1 - open_of(*spots);
    const Vectors shares = colour_of(run.shares);
    loss = loss + Vectors{loss_of(shares.x, key_lost, open_lost), loss_of(shares.y, key_lost, open_lost),
                          loss_of(shares.z, key_lost, open_lost)} *
                      (run.weight * byte_of(run.shares, 3) * (1.0F / 255));
    if (i + 1 < runs.size() && runs[i + 1].sample > 0) continue;
    const auto [column, row] = pixel_of(run.place);
    const Vectors seen = colour_of(load_pixels(image, box.left + column, box.top + row));
    store_pixels(seen - seen * loss, image, box.left + column, box.top + row);
    loss = Vectors{};
  }
}

}  // namespace
}  // namespace troupe::wide

namespace troupe {

void SceneryTile::light(const View& view, const Lighting& lighting, const Influences& near,
                        const Image* backdrop, Image& image) {
  wide::TileSpots room;
  const std::span<Spots> spots = wide::spots_of(runs_, box_, view, room);
  illuminate(spots, region_, near);
  wide::paint_runs(runs_, spots.data(), box_, view, lighting, backdrop, image);
}

void SceneryTile::darken(const View& view, const Influences& near, Image& image) const {
  wide::TileSpots room;
  const std::span<Spots> spots = wide::spots_of(runs_, box_, view, room);
  illuminate(spots, region_, near);
  wide::darken_runs(runs_, spots.data(), box_, image);
}

}  // namespace troupe
