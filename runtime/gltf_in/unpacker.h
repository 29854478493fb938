#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// What `troupe-unpack` and its caller say to each other. Assimp and Draco can crash on a damaged file, or
/// ask for all memory, so they run in that program. Its one argument is `fbx` or `draco`.
///
/// `fbx` takes the file, and answers with a `.glb`. Each texture that is not embedded has the file's own
/// name for it as its URI, and `asset.extras.omissions` lists what was left out.
///
/// `draco` takes streams, each after its length as 32 bits. For each it answers with a `DracoMesh`, that
/// mesh's corners as 32 bits each, and then each attribute as a `DracoAttribute` and its values, padded to
/// four bytes.
namespace troupe::gltf {

struct DracoMesh {
  std::uint32_t vertices = 0;
  std::uint32_t corners = 0;
  std::uint32_t attributes = 0;
};

struct DracoAttribute {
  std::uint32_t id = 0;
  std::uint32_t component_type = 0;  ///< As glTF numbers them.
  std::uint32_t width = 0;
  std::uint32_t bytes = 0;  ///< Of all its values, without the padding.
};

/// The program's exit status. One that refuses an FBX file prints its reason in place of the answer.
enum class UnpackStatus : std::uint8_t { done, refused, past_memory };

struct Unpacked {
  bool is_whole = false;
  bool is_refused = false;  ///< It failed with no crash.
  std::string output;
};

/// Throws a `Fault` where the program is missing, or passes its limit of time or memory.
Unpacked run_unpacker(const std::string& format, std::string_view input);

}  // namespace troupe::gltf
