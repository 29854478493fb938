#pragma once

#include "runtime/program/prop.h"
#include "runtime/scenery/facets.h"

namespace troupe {

struct LengthUnit {
  std::string_view name;
  std::string_view plural;
  float metres;
  float rarity;  ///< How much better it must suit a set than metres do.
};

/// The last is that of a file whose exporter took its metres for centimetres.
inline constexpr std::array<LengthUnit, 7> length_units = {{{"m", "metres", 1, 0},
                                                            {"cm", "centimetres", 0.01F, 1},
                                                            {"mm", "millimetres", 0.001F, 1},
                                                            {"in", "inches", 0.0254F, 1.3F},
                                                            {"ft", "feet", 0.3048F, 2.4F},
                                                            {"dm", "decimetres", 0.1F, 2.6F},
                                                            {"hm", "hundreds of metres", 100, 2}}};

/// Whether a room lies on its side: its floor is toward -Z, and its furniture stands on that.
bool seems_z_up(std::span<const Facet> facets);

/// The unit that gives an upright set the height of a room, and furniture at the height of furniture.
const LengthUnit& likely_unit_of_set(std::span<const Facet> facets);

/// `size` is in the file's units. A prop that `is_handy` is in a hand or on furniture.
const LengthUnit& likely_unit_of_prop(const Vector3& size, bool is_handy);

Eigen::Affine3f transform_of(const ModelFit& fit);

void fit_model(const ModelFit& fit, Model& model);

}  // namespace troupe
