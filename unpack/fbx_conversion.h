#pragma once

#include <string>

#include "runtime/base/result.h"

namespace troupe::unpack {

/// Assimp reads the file. Its own glTF writer is not used, since that keeps the file's unit, and makes a
/// node of each pivot.
Result<std::string> glb_of_fbx(std::string bytes);

}  // namespace troupe::unpack
