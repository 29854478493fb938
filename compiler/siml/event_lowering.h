#pragma once

#include "compiler/siml/roster.h"

namespace troupe::siml {

struct WrittenEvent {
  social::Event event;
  const XmlElement* element;
};

/// For each roll, its events in the order in which they take place. Names that are not found are reported
/// only if the files are whole.
std::vector<std::vector<WrittenEvent>> lower_events(const Roots& roots, std::span<const Roll> rolls,
                                                    bool is_whole, Diagnostics& diagnostics);

}  // namespace troupe::siml
