#pragma once

#include "runtime/avatar/face_roles.h"

namespace troupe {

struct ShapeMeaning {
  const FaceRole* role = nullptr;  ///< Null where the name tells nothing.
  bool is_part = false;            ///< Other targets of the same mesh make the rest of the role.
  float weight = 1;                ///< At which it makes the role in full.
};

/// What a morph target's name tells, as ARKit, Oculus, VRM, Character Creator, Daz, MetaHuman or VALID spells
/// it.
ShapeMeaning meaning_of(std::string_view target_name);

}  // namespace troupe
