#pragma once

#include "compiler/demeanour/network_draft.h"
#include "compiler/roles/role_draft.h"
#include "compiler/scene/imports.h"
#include "runtime/program/direction.h"

namespace troupe {

/// It comes before any speech, which must lose the network's commands.
demeanour::NetworkDraft lower_scene_network(const Imports& imports, Lowering& lowering);

/// Casts the actors in their roles and profiles. The compiled scene is rehearsed, to find rules that loop.
void lower_characters(const XmlElement& scene, const Imports& imports, demeanour::NetworkDraft& network,
                      Direction& direction, Lowering& lowering);

bool is_rule_file(const Path& path);

/// Checks a `.roles` or `.demeanour` file by itself. Its draft is of one actor who stands at ease.
Draft draft_of_rule_file(const Path& path, std::string bytes, const FrontEnd& front_end);

}  // namespace troupe
