#include "player/render/tile_runs.h"

namespace troupe::wide {
namespace {

constexpr float sky_nearness = 1e-3F;

/// One of the four samples of eight pixels.
struct PixelSamples {
  Floats nearness;
  Integers colour, facing;
};

/// Every second one of sixteen values.
template <class Vector, class Value>
[[gnu::always_inline]] inline Vector alternate(const Value* values, int first) {
  Vector low;
  Vector high;
  std::memcpy(&low, values, sizeof low);
  std::memcpy(&high, values + at_once, sizeof high);
  return first == 0 ? __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14)
                    : __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}

/// Where nothing was drawn, the backdrop's floor or its sky is seen.
[[gnu::always_inline]] inline PixelSamples samples_at(const SurfaceSamples& samples, const View& view, int x,
                                                      int y, int sample) {
  const std::ptrdiff_t first = std::ptrdiff_t{2 * (y - samples.box.top) + sample / 2} * samples.stride +
                               std::ptrdiff_t{2} * (x - samples.box.left);
  const auto depth = alternate<Floats>(samples.depths.data() + first, sample % 2);
  const float rise = view.forward.y() - (static_cast<float>(y) + sample_offset(sample / 2) -
                                         static_cast<float>(view.size.height) / 2) /
                                            view.focal_length * view.up.y();
  const float floor = view.eye.y() > 0 ? -rise / view.eye.y() : 0;
  const std::int32_t backdrop =
      floor > sky_nearness ? FacingBits::upward : FacingBits::upward | FacingBits::glow;
  const Integers is_drawn = depth < 1;
  return {is_drawn ? (1 - depth) * (1 / View::nearest_drawn) : all(std::max(floor, sky_nearness)),
          alternate<Integers>(samples.colours.data() + first, sample % 2),
          is_drawn ? alternate<Integers>(samples.facings.data() + first, sample % 2) : backdrop + Integers{}};
}

[[gnu::always_inline]] inline Integers are_one_surface(const PixelSamples& a, const PixelSamples& b) {
  constexpr int most_turn = 20;
  Integers alike =
      (magnitude(a.nearness - b.nearness) < 0.015F * a.nearness) & ((a.facing ^ b.facing) >> 24 == 0);
  for (const int shift : {0, 8, 16}) {
    const Integers turn = (a.facing >> shift & 255) - (b.facing >> shift & 255);
    alike &= (turn < most_turn) & (turn > -most_turn);
  }
  return alike;
}

/// Fills in a run with the samples that are still `left` and that lie on the same surface as sample `first`.
[[gnu::always_inline]] inline void take_surface(const std::array<PixelSamples, 4>& samples, std::size_t first,
                                                Integers* left, SceneryTile::Run& run) {
  constexpr std::int32_t alternate_bytes = 0x00FF00FF;
  const Integers is_new = left[first];
  Integers count{};
  Integers even{};
  Integers odd{};
  for (std::size_t i = first; i < samples.size(); ++i) {
    const Integers joins =
        i == first ? is_new : is_new & left[i] & are_one_surface(samples[first], samples[i]);
    left[i] &= ~joins;
    count -= joins;
    even += samples[i].colour & alternate_bytes & joins;
    odd += samples[i].colour >> 8 & alternate_bytes & joins;
  }
  const Floats joined = __builtin_convertvector(count, Floats);
  const Floats each = 1 / most(joined, all(1));
  run.nearness = samples[first].nearness;
  run.facing = samples[first].facing;
  run.weight = 0.25F * joined;
  run.colour = as_byte(each * __builtin_convertvector(even & 0xFFFF, Floats), 0) |
               as_byte(each * __builtin_convertvector(odd & 0xFFFF, Floats), 1) |
               as_byte(each * __builtin_convertvector(even >> 16, Floats), 2) |
               as_byte(each * __builtin_convertvector(odd >> 16, Floats), 3);
}

/// Returns whether any of the backdrop shows.
TROUPE_WIDE bool gather_runs(const PixelBox& box, const SurfaceSamples& all_samples, const View& view,
                             std::span<float> nearness, std::vector<SceneryTile::Run>& runs) {
  Integers shows_backdrop{};
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; x += at_once) {
      const Integers is_within = counting < static_cast<float>(box.right - x);
      std::array<PixelSamples, 4> samples;
      Integers left[4];
      Floats nearest{};
      for (int i = 0; i < 4; ++i) {
        const PixelSamples& sample = samples[static_cast<std::size_t>(i)] =
            samples_at(all_samples, view, x, y, i);
        left[i] = is_within;
        shows_backdrop |= is_within & (sample.colour >> 24 != -1);
        nearest = most(nearest, (sample.facing & FacingBits::sharp) != 0 ? all(1 / View::nearest_drawn)
                                                                         : sample.nearness);
      }
      store_run(nearest, nearness.data() + std::ptrdiff_t{y} * view.size.width + x, box.right - x);
      for (int i = 0; i < 4; ++i) {
        if (i > 0 && !any(left[i])) continue;
        SceneryTile::Run& run = runs.emplace_back();
        run.place = ((y - box.top) * SceneryTile::side + x - box.left) / at_once;
        run.sample = i;
        take_surface(samples, static_cast<std::size_t>(i), left, run);
      }
    }
  }
  return any(shows_backdrop);
}

TROUPE_WIDE void place_spots(std::span<const SceneryTile::Run> runs, const PixelBox& box, const View& view,
                             Spots* spots) {
  const float left = static_cast<float>(box.left) - static_cast<float>(view.size.width) / 2;
  const float top = static_cast<float>(box.top) - static_cast<float>(view.size.height) / 2;
  const float per_pixel = 1 / view.focal_length;
  for (const SceneryTile::Run& run : runs) {
    const auto [column, row] = pixel_of(run.place);
    const Floats x =
        (left + static_cast<float>(column) + sample_offset(run.sample % 2) + counting) * per_pixel;
    const Floats y = all((top + static_cast<float>(row) + sample_offset(run.sample / 2)) * per_pixel);
    const Floats distance = 1 / run.nearness;
    spots->normal =
        unit({byte_of(run.facing, 0) - 127, byte_of(run.facing, 1) - 127, byte_of(run.facing, 2) - 127});
    // What is further off is built more coarsely, and its depth is less exact.
    spots->position = all(view.eye) +
                      (all(view.forward) + all(view.right) * x - all(view.up) * y) * distance +
                      spots->normal * (0.001F + 0.0008F * distance);
    spots->counts = (run.weight > 0) & ((run.facing & FacingBits::glow) != FacingBits::glow);
    ++spots;
  }
}

}  // namespace

std::span<Spots> spots_of(std::span<const SceneryTile::Run> runs, const PixelBox& box, const View& view,
                          TileSpots& room) {
  place_spots(runs, box, view, room.data());
  return std::span(room).first(runs.size());
}

}  // namespace troupe::wide

namespace troupe {

void SceneryTile::gather(const PixelBox& box, const SurfaceSamples& samples, const View& view,
                         const Eigen::Matrix3f& frame, std::span<float> nearness) {
  box_ = box;
  runs_.clear();
  runs_.reserve(wide::tile_places);
  shows_backdrop_ = wide::gather_runs(box, samples, view, nearness, runs_);
  wide::TileSpots room;
  region_ = region_of(wide::spots_of(runs_, box, view, room), frame);
}

}  // namespace troupe
