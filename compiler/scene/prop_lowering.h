#pragma once

#include "compiler/designs/workshop.h"
#include "compiler/scene/scenery_assets.h"

namespace troupe {

/// A scene's own prop, built but not yet placed.
struct WrittenProp : BuiltProp {
  const XmlElement* element = nullptr;
  std::optional<Vector3> usual_position;
  bool is_faulty = false;
};

WrittenProp read_prop(const XmlElement& element, const SearchPath& folders, Workshop& workshop,
                      SceneryAssets& assets, Lowering& lowering);

/// The `image` or the `text` of an element, if it has one.
std::optional<Showing> read_showing(const XmlElement& element, SceneryAssets& assets,
                                    Diagnostics& diagnostics);

}  // namespace troupe
