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
enum class Outfit : std::uint8_t { none, suit, dress, scrubs, lab_coat, apron, safety_vest };
enum class Skirt : std::uint8_t { none, thigh, knee, calf };
enum class Necktie : std::uint8_t { none, plain, striped, bow };
enum class Hat : std::uint8_t { none, cap, beanie, brimmed, hard_hat, chef, headscarf };
enum class JawShape : std::uint8_t { average, narrow, round, square, pointed };
enum class NoseShape : std::uint8_t { average, small, button, broad, tall, hooked };
enum class EyeShape : std::uint8_t { average, round, narrow, almond, hooded };
enum class LipShape : std::uint8_t { average, small, wide, full, thin };
enum class BrowShape : std::uint8_t { average, thin, thick, straight, arched };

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
  Outfit outfit = Outfit::none;  ///< A dress and scrubs take the place of the top; the others go over it.
  Colour outfit_colour{0xf0eee9};
  Skirt skirt = Skirt::none;  ///< Takes the place of the trousers.
  Colour skirt_colour{0x2c3a5c};
  Necktie tie = Necktie::none;
  Colour tie_colour{0x9c3238};
  Hat hat = Hat::none;
  Colour hat_colour{0xf0eee9};
  JawShape jaw = JawShape::average;
  NoseShape nose = NoseShape::average;
  EyeShape eye_shape = EyeShape::average;
  LipShape mouth = LipShape::average;
  BrowShape brows = BrowShape::average;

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
