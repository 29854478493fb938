#pragma once

#include "compiler/draft/draft.h"
#include "compiler/draft/front_end.h"
#include "runtime/social/nonverbal/display.h"

namespace troupe::sedml {

/// The displays of checked `<SEDML>` elements that one group may use. A later one takes the place of an
/// earlier one of its name.
std::vector<social::Display> lower_displays(std::span<const XmlElement* const> roots, std::uint32_t group,
                                            const FrontEnd& front_end);

/// One actor shows all of a catalogue's displays in turn.
Draft draft_of_catalogue(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe::sedml
