#pragma once

#include "runtime/program/scenery.h"
#include "runtime/scenery/floor_finding.h"

namespace troupe {

/// An empty node with a name.
struct ModelMarker {
  std::string name;
  Vector3 position;
  Vector3 front;
};

/// What was found in a set that is a model.
struct SetSurvey {
  FoundFloor floor;
  Layout layout;  ///< With the floor at height 0.
};

/// The facets and the markers are in metres, with Y up.
SetSurvey survey_set(std::vector<Facet> facets, std::span<const ModelMarker> markers, FloorWishes wishes);

/// A grip from the side goes round the bulk of a thing, and not round its handle or its spout.
void fit_grip(std::span<const Facet> facets, Grip& grip);

/// The seats, tops and obstacles of a prop, whose facets are round the middle of its base. Several seats are
/// called `id`, `id2` and so on.
Layout survey_prop(std::span<const Facet> facets, const std::string& id);

}  // namespace troupe
