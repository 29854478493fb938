#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/program/direction.h"

namespace troupe {

/// Loads what the directors will need, once all cues are known.
void lower_direction(const XmlElement& scene, Direction direction, Lowering& lowering);

/// Reads the `auto` of an `<Actor>` or a `<Figure>`.
void read_automatic(const XmlElement& element, Actor& actor, Diagnostics& diagnostics);

/// Lowers a script that is in no scene. It has directors only where its `<Figure>` asks for them. The draft's
/// library is still with the assets.
Draft lower_lone_script(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe
