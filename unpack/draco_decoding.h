#pragma once

#include <string_view>

namespace troupe::unpack {

/// Writes each stream's mesh to a descriptor, as `runtime/gltf_in/unpacker.h` has it. False at the first
/// stream that cannot be decoded.
bool decode_draco_streams(std::string_view streams, int output);

}  // namespace troupe::unpack
