#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

struct Lowering;

/// Whether the root element of an XML text is that of BML or of a dialect of it.
bool is_bml(std::string_view bytes);

/// Reads, checks and lowers a BML file. The draft's library is still with the assets.
std::optional<Draft> lower_bml(const Path& path, std::string bytes, const FrontEnd& front_end);

/// Whom a BML file is for.
enum class BmlCasting : std::uint8_t {
  lone_actor,  ///< Who takes its `characterId` as an id.
  present_actor,
  by_character_id,
};

/// Adds the cues of a BML file, as a part of their own, for an actor who must have been placed. Returns its
/// first block, or null if it cannot be read.
const XmlElement* add_bml(const Path& path, std::string bytes, BmlCasting casting, Lowering& lowering);

}  // namespace troupe
