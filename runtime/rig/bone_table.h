#pragma once

#include "runtime/base/result.h"
#include "runtime/rig/rig.h"

namespace troupe {

/// What a `.bones` file says about a rig.
struct BoneTable {
  struct Entry {
    Joint joint = Joint::root;
    std::optional<std::string> node;  ///< Absent for a bone that is to be left alone.
    int line = 0;
  };

  /// One morph target of an avatar, as all or part of a face shape.
  struct Shape {
    std::string role;
    std::optional<std::string> target;  ///< Absent for a shape that is to be left alone.
    float weight = 1;
    int line = 0;
  };

  std::vector<Entry> entries;
  std::vector<Shape> shapes;
  std::optional<Vector3> up;  ///< Of a clip's space.
};

Result<BoneTable> read_bone_table(std::string_view text);

}  // namespace troupe
