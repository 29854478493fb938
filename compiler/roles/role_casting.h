#pragma once

#include "compiler/roles/role_draft.h"

namespace troupe::roles {

/// From an `<Actor>`'s `roles` and `values`.
Personality personality_of(const XmlElement& actor, RoleDraft& draft, Diagnostics& diagnostics);

/// Gives the characters their book and their deeds, and checks the roles that someone has against the scene.
/// Returns the source of each step, by behaviour.
std::vector<std::vector<Span>> cast_roles(RoleDraft& draft, Characters& characters, Lowering& lowering);

}  // namespace troupe::roles
