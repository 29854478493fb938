#pragma once

#include "player/render/scenery_tile.h"

/// What the gathering and the lighting of a `SceneryTile` share.
namespace troupe::wide {

inline constexpr std::size_t tile_places = SceneryTile::side * SceneryTile::side / at_once;

/// The parts of one of `SurfaceSamples::facings`.
struct FacingBits {
  static constexpr std::int32_t upward = 0x007FFE7F;
  static constexpr std::int32_t sharp = 0x01000000;
  static constexpr std::int32_t glow = static_cast<std::int32_t>(0xF0000000U);
};

[[gnu::always_inline]] inline Floats gloss_of(Integers facing) {
  return __builtin_convertvector(facing >> 25 & 7, Floats) * (1.0F / 7);
}

[[gnu::always_inline]] inline Floats glow_of(Integers facing) {
  return __builtin_convertvector(facing >> 28 & 15, Floats) / 15;
}

/// From a pixel's edge to its first or its second sample.
constexpr float sample_offset(int index) { return index == 0 ? 0.25F : 0.75F; }

/// The column and the row of a run's first pixel, within its tile.
constexpr std::pair<int, int> pixel_of(int place) {
  return {place * at_once % SceneryTile::side, place * at_once / SceneryTile::side};
}

/// Writes no more than `room` of the eight values.
template <class Vector>
[[gnu::always_inline]] inline void store_run(Vector values, void* to, int room) {
  room >= at_once ? std::memcpy(to, &values, sizeof values)
                  : std::memcpy(to, &values, sizeof values / at_once * static_cast<std::size_t>(room));
}

using TileSpots = std::array<Spots, 4 * tile_places>;

/// Where each run lies, and which way it faces.
std::span<Spots> spots_of(std::span<const SceneryTile::Run> runs, const PixelBox& box, const View& view,
                          TileSpots& room);

}  // namespace troupe::wide
