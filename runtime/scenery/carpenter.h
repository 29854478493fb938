#pragma once

#include "runtime/scenery/structure.h"

namespace troupe {

/// Across, up and toward the front.
struct Metres {
  double x = 0, y = 0, z = 0;
};

/// Adds to a structure, measuring from a spot of its own. Shapes are placed by the middle of their base, and
/// angles are in degrees.
class Carpenter {
 public:
  explicit Carpenter(Structure& structure) : structure_(&structure) {}

  Carpenter at(Metres spot, double heading = 0) const;

  /// With its top leaning to the front.
  Carpenter tipped(double angle) const;

  /// With its top leaning to -X.
  Carpenter rolled(double angle) const;

  Carpenter glowing(double glow = 1) const;

  /// Starts a wall through this spot, seen from the front. All that the result adds belongs to the wall.
  Carpenter wall() const;

  void block(Metres base, Metres size, Colour colour) const;
  void drum(Metres base, double width, double height, Colour colour, double taper = 1) const;
  void ball(Metres base, Metres size, Colour colour) const;
  void sheet(Metres base, double width, double height, Colour colour) const;
  void lamp(Metres spot, double reach) const;

  /// One stands here facing the front, and what is looked at is `sight`.
  void place(std::string name, Metres sight, std::optional<double> seat_height = {}) const;
  void obstacle(std::string name, Metres base, Metres size) const;

  /// One of `choices`, which seems random but is the same every time.
  template <class T>
  T any_of(std::initializer_list<T> choices) const {
    return choices.begin()[static_cast<std::size_t>(chance() * static_cast<double>(choices.size()))];
  }

  /// From 0 up to 1; it changes with each shape that is added.
  double chance() const;

 private:
  Vector3 in_world(Metres spot) const;
  Placement placement(Metres spot) const;
  Solid& add(SolidForm form, Metres base, Metres size, Colour colour) const;

  Structure* structure_;
  Vector3 origin_ = Vector3::Zero();
  Rotation rotation_ = Rotation::Identity();
  float glow_ = 0;
  std::optional<std::size_t> wall_;
};

}  // namespace troupe
