#pragma once

#include "runtime/mesh/model.h"
#include "runtime/program/structure.h"

namespace troupe {

enum class CasterForm : std::uint8_t {
  block,
  drum,  ///< Round about Y.
  rod,   ///< An ellipsoid, drawn out along Y.
};

/// A simple convex shape, which stands in for part of a thing when it keeps light from others.
struct Caster {
  CasterForm form = CasterForm::block;
  Vector3 centre = Vector3::Zero();
  Rotation rotation = Rotation::Identity();
  Vector3 half_size = Vector3::Zero();  ///< For a rod, before it is drawn out.
  float rounding = 0;                   ///< Of a block's or a drum's edges, in metres.
  float taper = 1;                      ///< Of a drum, as a solid's.
  float stretch = 0;                    ///< Metres that each end of a rod is drawn out.
  float key = 1;                        ///< The share of the key light that it stops.
  float ambient = 1;                    ///< Likewise of the light from all round.
  float longest_shadow = 3.6F;          ///< Metres, by which it has faded away.
  Wall wall{Vector3::Zero(), 1};        ///< That it belongs to. By default, one that nothing is ever behind.
  bool swings = false;
};

/// What is too small or too flat to matter is left out, and each wall is one caster that lets the key
/// through.
std::vector<Caster> casters_of(const Structure& structure);

/// Blocks and balls that fit the connected pieces of a model.
std::vector<Caster> casters_of(std::span<const Surface> surfaces);

/// Level ground at height 0, which keeps some light from what is near it.
Caster ground_caster();

/// A room is lit as a film set is, through its walls and its ceiling. This is how much of its shadow a caster
/// keeps: none where it belongs to a wall that the key comes through, or lies in one or beyond it.
float key_share_of(const Caster& caster, std::span<const Wall> walls, const Vector3& to_key);

}  // namespace troupe
