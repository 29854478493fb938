#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// `[block:]owner:point`, with an offset. With no owner, it counts from the block's start.
struct SyncReference {
  XmlValue block;
  XmlValue owner;
  XmlValue point;
  Time offset{};
};

/// Reports what cannot be read.
std::optional<SyncReference> read_sync_reference(const XmlValue& value, Diagnostics& diagnostics);

}  // namespace troupe
