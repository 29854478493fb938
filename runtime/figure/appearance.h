#pragma once

#include <map>
#include <string>

#include "runtime/base/demography.h"
#include "runtime/base/result.h"
#include "runtime/body/skeleton.h"
#include "runtime/figure/colour.h"

namespace troupe {

enum class Build : std::uint8_t { slim, average, heavy };
enum class HairStyle : std::uint8_t { bald, receding, cropped, parted, curly, bob, flowing, ponytail, bun };
enum class Beard : std::uint8_t { none, moustache, full };
enum class Glasses : std::uint8_t { none, round, square };
enum class Top : std::uint8_t { tshirt, shirt, sweater, jacket, uniform };
enum class Sleeves : std::uint8_t { upper_arm, elbow, wrist };
enum class Trousers : std::uint8_t { knee, ankle };

/// What the built-in figure looks like, with every choice made.
struct Appearance {
  Gender gender = Gender::female;
  AgeGroup age = AgeGroup::adult;
  float height = 1.70F;  ///< Metres, to the crown.
  Build build = Build::average;
  Colour skin{0xe9b48f};
  Colour eyes{0x6b4023};
  HairStyle hair = HairStyle::bob;
  Colour hair_colour{0x5a3420};
  Beard beard = Beard::none;
  Glasses glasses = Glasses::none;
  Top top = Top::uniform;
  Colour top_colour{0x1f9490};
  Sleeves sleeves = Sleeves::elbow;
  Trousers trousers = Trousers::ankle;
  Colour trousers_colour{0x2c3a5c};
  Colour shoes_colour{0x74482c};

  bool operator==(const Appearance&) const = default;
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
