#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "runtime/body/baps.h"

namespace troupe {

BodyMask mask_of(std::initializer_list<Bap> baps);

/// The parameters of a joint and of all that hangs from it.
BodyMask mask_from(Joint joint);

/// Position on the floor and heading: the parameters that the ground track owns.
BodyMask travel_mask();

/// All six parameters of the root.
BodyMask root_mask();

/// The spine below the neck.
BodyMask spine_mask();

/// The neck and the skull.
BodyMask head_mask();

/// From the collarbone to the fingertips.
BodyMask arm_mask(Side side);
BodyMask arms_mask();

/// Both collarbones and shoulder blades.
BodyMask shoulder_girdle_mask();

/// From the hips to the toes.
BodyMask legs_mask();

/// The part of the body that authors call `name`, such as `upper_body`.
std::optional<BodyMask> mask_named(std::string_view name);
std::vector<std::string> mask_names();

}  // namespace troupe
