#pragma once

#include "runtime/scenery/height_field.h"

namespace troupe {

/// What one who stood on a cell would meet. Lengths are metres, and heights are from the storey's.
struct StoreyCell {
  std::optional<float> ground;  ///< The height of what would be stood on.
  float slope = 0;              ///< Of that, as a sine.
  float top = 0;                ///< Of what is in the way; 0 where nothing is.
  bool is_covered = false;
  bool is_lidded = false;  ///< What covers it is seen from behind.
  int walls = 0;           ///< How many of the four ways from it meet one.
  float room = 0;          ///< To the nearest cell that cannot be stood on.

  bool is_free() const { return ground && top == 0; }
};

/// A height field as it is for those who stand at one height. With `is_paved`, there is ground everywhere.
std::vector<StoreyCell> storey_at(const HeightField& field, float height, bool is_paved);

}  // namespace troupe
