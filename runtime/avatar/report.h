#pragma once

#include "runtime/avatar/avatar.h"
#include "runtime/avatar/rigged_body.h"

namespace troupe {

struct AvatarFacts {
  const Avatar& avatar;
  const RiggedBody& source;
  const Rig& rig;
  const BoneMap& bones;
  float own_height;  ///< In the file's units.
  bool rescaled;
};

/// One entry of a report on a model, broken at its spaces where it is long.
std::string report_row(std::string_view label, std::string_view text);

/// Lines that tell an avatar's owner what was mapped, what is missing, and how to mend it.
std::string report_on(const AvatarFacts& facts);

}  // namespace troupe
