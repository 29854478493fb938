#pragma once

#include <map>
#include <string>

namespace troupe::unpack {

/// The true names of nodes, by those that Assimp is shown.
using TrueNames = std::map<std::string, std::string>;

/// Assimp tells nodes apart by name, so it would mix the keys of a mesh "Head" with those of a bone "Head".
/// This changes such a mesh's name in the file, to one of the same length.
TrueNames rename_meshes_named_as_bones(std::string& file);

}  // namespace troupe::unpack
