#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

/// Whether the root element of an XML text is that of BML or of a dialect of it.
bool is_bml(std::string_view bytes);

/// Reads, checks and lowers a BML file. The draft's library is still with the assets.
std::optional<Draft> lower_bml(const Path& path, std::string bytes, const FrontEnd& front_end);

}  // namespace troupe
