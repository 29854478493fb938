#pragma once

#include "compiler/xml/schemas.h"
#include "runtime/social/groups/engine.h"

namespace troupe::siml {

/// The society's source, with the group that `engine` runs as it now stands: its relationships, who is there,
/// and the events still to come. All else is kept as it was written.
Result<std::string> saved_society(const social::Society& society, const social::GroupEngine& engine,
                                  const Schemas& schemas);

/// Whether a file's root is `<SIML>`, so that a saved group may take its place.
bool is_siml(const std::string& bytes, const Schemas& schemas);

}  // namespace troupe::siml
