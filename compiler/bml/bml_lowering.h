#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

struct Lowering;

/// Whether the root element of an XML text is that of BML or of a dialect of it.
bool is_bml(std::string_view bytes);

/// Reads, checks and lowers a BML file. The draft's library is still with the assets.
std::optional<Draft> lower_bml(const Path& path, std::string bytes, const FrontEnd& front_end);

/// Adds the cues of a BML file, as a part of their own, for the present actor, who must have been placed.
void add_bml(const Path& path, std::string bytes, Lowering& lowering);

}  // namespace troupe
