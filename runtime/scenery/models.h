#pragma once

#include "runtime/mesh/model.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// A set's model with its outer walls and its ceiling as surfaces of their own.
struct Cutaway {
  Model model;
  std::vector<std::optional<Wall>> walls;  ///< One for each surface.
};

/// Those of its four sides and its top that are mostly closed.
std::vector<Wall> outer_walls(const Model& model);

Cutaway cutaway_of(const Model& model);

/// The surfaces of a prop that is a model, at its size and round the middle of its base.
std::vector<Surface> surfaces_of(const Prop& prop);

}  // namespace troupe
