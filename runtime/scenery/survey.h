#pragma once

#include "runtime/mesh/model.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// An empty node with a name.
struct ModelMarker {
  std::string name;
  Vector3 position;
  Vector3 front;
};

Eigen::AlignedBox3f extent_of(const Model& model);

/// Gives the scenery the obstacles and places of a set that is a model.
void survey_set(const Model& model, std::span<const ModelMarker> markers, Scenery& scenery);

}  // namespace troupe
