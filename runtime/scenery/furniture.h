#pragma once

#include "runtime/scenery/carpenter.h"

namespace troupe {

inline constexpr Metres chair_size{0.44, 0.86, 0.44};

/// Each adds its shapes, an obstacle and a place of that name.
void add_counter(const Carpenter& here, const std::string& name, Metres size, Colour colour);
void add_chair(const Carpenter& here, const std::string& name, Metres size, Colour colour);

/// A round table with a chair on either side and one behind, which are numbered from `first_chair`.
void add_cafe_table(const Carpenter& here, const std::string& name, int first_chair, Colour seats);

/// The width, height and depth of a kind of prop where a scene gives none.
Vector3 usual_size(PropKind kind, bool in_hand);

/// A prop where it stands. A model has only its place and its obstacle here.
Structure structure_of(const Prop& prop);

}  // namespace troupe
