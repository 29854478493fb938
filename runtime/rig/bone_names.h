#pragma once

#include <string>
#include <vector>

#include "runtime/body/joints.h"

namespace troupe {

/// What a name says once its maker's prefixes, case and punctuation are set aside.
struct NameParts {
  std::optional<Side> side;
  std::string words;   ///< In lower case, run together: `mixamorig:LeftForeArm` gives `forearm`.
  std::string digits;  ///< The last number in it.
};

NameParts parts_of(std::string_view name);

struct HumanoidName {
  std::string name;
  Joint joint;
};

/// The names of VRM 1.0's bones, less those of the spine, which is found between the hips and the head.
const std::vector<HumanoidName>& humanoid_names();

/// By its VRM or its H-Anim name, in any letter case.
std::optional<Joint> joint_named(std::string_view name);

/// The VRM name where there is one, or else H-Anim's.
std::string humanoid_name_of(Joint joint);

}  // namespace troupe
