#pragma once

#include <map>
#include <string>

#include "runtime/base/result.h"
#include "runtime/body/skeleton.h"

namespace troupe {

enum class Gender : std::uint8_t { female, male };
enum class AgeGroup : std::uint8_t { child, adolescent, adult, elder };

/// What the built-in figure looks like, with every choice made.
struct Appearance {
  Gender gender = Gender::female;
  AgeGroup age = AgeGroup::adult;
  float height = 1.70F;  ///< Metres, to the crown.
};

/// An appearance as authors write it: the attributes of `schemas/figure.xsd`, by name.
using Traits = std::map<std::string, std::string>;

/// Traits that are not given take defaults that suit those that are. The error names the wrong trait.
Result<Appearance> appearance_from(const Traits& traits);

/// Every trait, such that `appearance_from` gives the same appearance back.
Traits traits_of(const Appearance& appearance);

/// The joints and outline of that figure. Cheap: it builds no mesh.
Skeleton skeleton_of(const Appearance& appearance);

}  // namespace troupe
