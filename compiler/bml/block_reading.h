#pragma once

#include <set>

#include "compiler/xml/documents.h"

namespace troupe {

/// A `<bml>` in the clean form of `schemas/bml.xsd`, with local names.
struct CheckedBlock {
  const XmlElement* element;
  std::set<std::string> unperformed;  ///< The ids of the behaviours that were taken out of it.
};

/// Whether a root element of that name holds blocks, and is not one itself.
bool is_block_wrapper(std::string_view name);

/// The blocks of a file, in order. Dialects are translated and extensions taken out, each with a warning.
std::vector<CheckedBlock> read_blocks(const Path& path, std::string bytes, Documents& documents,
                                      Parameters& parameters, Diagnostics& diagnostics);

}  // namespace troupe
