#pragma once

#include "compiler/aml/aml_lowering.h"
#include "compiler/scene/imports.h"

namespace troupe {

/// Lowers a checked `<Scene>`; nothing where it has no cast. The draft's library is still with the assets.
std::optional<Draft> lower_scene(const XmlElement& root, const FrontEnd& front_end);

/// Likewise, with its imports already read.
std::optional<Draft> lower_scene(const XmlElement& written, const Imports& imports,
                                 const FrontEnd& front_end);

struct Lowering;

/// Lets the places of the scenery be targets.
void name_places(Lowering& lowering);

/// Adds a script that names its own actor.
void lower_inline_script(const XmlElement& aml, Lowering& lowering);

}  // namespace troupe
