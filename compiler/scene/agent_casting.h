#pragma once

#include "compiler/scene/imports.h"

namespace troupe {

/// Who plays which member.
struct AgentCast {
  /// As written, but with what its `.cast` files add, with the agents' own traits on their actors, and with
  /// an actor for each member of the simulated group if none plays any.
  const XmlElement* scene = nullptr;
  std::shared_ptr<const XmlElement> copy;      ///< Holds it, where anything had to be added.
  std::optional<std::uint32_t> group;          ///< The place of the one that is simulated.
  std::vector<const social::Member*> members;  ///< By actor; null for one who plays no agent.
};

AgentCast cast_agents(const XmlElement& written, const Imports& imports, Diagnostics& diagnostics);

}  // namespace troupe
