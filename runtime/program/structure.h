#pragma once

#include <optional>
#include <vector>

#include "runtime/base/enum_array.h"
#include "runtime/figure/colour.h"

namespace troupe {

enum class SolidForm : std::uint8_t {
  block,
  drum,  ///< Round about Y.
  ball,
  sheet,  ///< Flat, and seen only from +Z.
  ring,   ///< Round about Y. Its height is the thickness of its wire.
  bowl,   ///< A drum that is open at the top.
  wedge,  ///< A block that slopes from the top of its back to the foot of its front.
};
inline constexpr EnumNames<SolidForm, 7> solid_form_names = {
    {"block", "drum", "ball", "sheet", "ring", "bowl", "wedge"}};

/// The inner face of a wall or a ceiling. From behind, neither it nor what belongs to it is drawn.
using Wall = Eigen::Hyperplane<float, 3>;

/// One simple shape in one colour.
struct Solid {
  SolidForm form = SolidForm::block;
  Vector3 centre = Vector3::Zero();
  Rotation rotation = Rotation::Identity();
  Vector3 half_size = Vector3::Zero();
  Colour colour;
  float taper = 1;     ///< The width of a drum or a bowl at its top, as a share of that at its base.
  float glow = 0;      ///< At 1 it shows its own colour in any light.
  float gloss = 0;     ///< From cloth (0) to polish (1).
  float rounding = 0;  ///< The radius of a block's edges, in metres. At 0 they are only eased.
  std::optional<std::size_t> wall;
  bool swings = false;  ///< It turns with its prop's hinge.
};

/// Throws a pool of light.
struct Lamp {
  Vector3 position = Vector3::Zero();
  float reach = 1;                  ///< Metres.
  Vector3 light = Vector3::Zero();  ///< Linear, at the lamp itself.
};

/// What is seen of a set or a prop.
struct Structure {
  std::vector<Solid> solids;
  std::vector<Wall> walls;
  std::vector<Lamp> lamps;
};

/// The light that a set gives to all that is in it. Amounts are linear, and 1 shows a surface's own colour.
struct Lighting {
  Vector3 sky = Vector3::Zero();      ///< On what faces up, from all round.
  Vector3 bounce = Vector3::Zero();   ///< On what faces down.
  Vector3 key = Vector3::Zero();      ///< From one direction. It alone casts shadows.
  Vector3 to_key = Vector3::UnitY();  ///< A unit vector.
  Colour zenith;                      ///< Of the backdrop, where nothing hides it.
  Colour horizon;
};

}  // namespace troupe
