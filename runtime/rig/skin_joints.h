#pragma once

#include "runtime/rig/rig.h"

namespace troupe {

/// The rig with the kinds of its nodes corrected by which of them carry vertices. Exporters list controls
/// and the ends of bones among a skin's joints, though they move nothing.
Rig weighed(Rig rig, std::vector<bool> carries_vertices);

/// The rig with all that is no part of its skin's skeleton hidden from the search for bones. Nothing where it
/// has no skin.
std::optional<Rig> skin_alone(Rig rig);

/// Drops from a row of nodes those that only double a skin's joint, as pivots and Rigify's mechanisms do.
std::vector<NodeIndex> without_helpers(const Rig& rig, std::vector<NodeIndex> nodes);

}  // namespace troupe
