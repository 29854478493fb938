#pragma once

#include "compiler/scene/imports.h"

namespace troupe {

/// Who plays which member.
struct AgentCast {
  /// As written, but with what its `.cast` files add, with the agents' own traits on their actors, and with
  /// an actor for each member of a simulated group if none plays any, and the drinks that a gathering needs.
  const XmlElement* scene = nullptr;
  std::shared_ptr<const XmlElement> copy;  ///< Holds it, where anything had to be added.
  /// By `<Simulate>`: the place of its group in the society, unless that is at fault.
  std::vector<std::optional<std::uint32_t>> groups;
  std::vector<const social::Member*> members;  ///< By actor; null for one who plays no agent.
};

/// The member that an actor plays in a group, if it plays one.
std::optional<Id<social::Member>> part_of(const AgentCast& cast, std::size_t actor,
                                          const social::Group& group);

AgentCast cast_agents(const XmlElement& written, const Imports& imports, Diagnostics& diagnostics);

}  // namespace troupe
