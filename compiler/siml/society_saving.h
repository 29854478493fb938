#pragma once

#include "compiler/xml/schemas.h"
#include "runtime/social/groups/engine.h"

namespace troupe::siml {

/// How far a group has come through its events.
struct GroupClock {
  Time now{};
  Time step{};  ///< An act that fell due within the last step has not begun.
};

/// The society's source, with one group as it now stands: its relationships, who is there, and the events
/// still to come. All else is kept as it was written.
Result<std::string> saved_society(const social::Society& society, const social::GroupState& state,
                                  const GroupClock& clock, const Schemas& schemas);

inline Result<std::string> saved_society(const social::Society& society, const social::GroupEngine& engine,
                                         const Schemas& schemas) {
  return saved_society(society, engine.state(), {engine.now(), engine.step_length()}, schemas);
}

/// The source with every relationship that scenes have moved, after the last has lasted that long.
Result<std::string> society_after(const social::Society& society, Time duration, const Schemas& schemas);

/// Whether a file's root is `<SIML>`, so that a saved group may take its place.
bool is_siml(const std::string& bytes, const Schemas& schemas);

}  // namespace troupe::siml
