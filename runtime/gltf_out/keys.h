#pragma once

#include "runtime/gltf_out/layout.h"

namespace troupe::gltf {

/// Writes the keys of the tracks that change, into the room after the held part of the buffer, which
/// `file` already has. The buffer starts at byte `buffer_start` of the file.
Result<> write_keys(const GlbScene& scene, const Layout& layout, FrameRows& rows, std::uint64_t buffer_start,
                    OutputFile& file);

}  // namespace troupe::gltf
