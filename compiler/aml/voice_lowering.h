#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Whether an element's `voice` is a name, and not a kind or absent.
bool names_voice(const XmlElement& element);

VoicePart voice_part_of(const Appearance& appearance, std::size_t rank);

/// The voice that suits the present actor and an element's `voice` and `lang`; empty once it has reported an
/// error.
std::string voice_of(const XmlElement& element, Lowering& lowering);

/// The same, for a voice that will be heard: the user is told if it only stands in for a natural one.
std::string speaking_voice_of(const XmlElement& element, Lowering& lowering);

/// An element's `rate`, `pitch` and `volume`.
Delivery delivery_of(const XmlElement& element);

/// Those of the `<Say>` children.
std::vector<Pronunciation> pronunciations_in(const XmlElement& script, Diagnostics& diagnostics);

}  // namespace troupe
