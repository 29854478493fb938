#pragma once

#include "runtime/figure/anatomy.h"
#include "runtime/figure/detail.h"
#include "runtime/figure/patches.h"

namespace troupe {

/// Lays pieces on a garment, so that they take its shape and move with it. Lengths are metres on a body of
/// scale 1. A place on the front is given as X and the distance down from the front of the neckline.
class Tailor {
 public:
  Tailor(const Proportions& body, const Mesh& garment, Detail detail);

  /// How far down a level of the trunk is.
  float down_to(TrunkLevel level) const;

  /// How far down a top ends that has no tails.
  float hem() const { return std::lerp(down_to(TrunkLevel::hips), down_to(TrunkLevel::waist), 0.24F); }

  /// What lies within all the borders, each of which is given X, the distance down, and Z.
  Mesh piece(std::initializer_list<Border> borders) const { return trimmed(garment_, borders); }
  Mesh trimmed(Mesh piece, std::initializer_list<Border> borders) const;

  /// What lies of `piece` between two distances down.
  Mesh band(const Mesh& piece, float from, float to) const;

  /// A convex piece of the front, whose corners go anticlockwise.
  Mesh panel(std::initializer_list<Vector2> corners) const;
  Mesh rectangle(const Vector2& top_left, const Vector2& bottom_right) const;

  void lay(const Mesh& piece, float lift, const Finish& finish);
  void lay_on_both_sides(const Mesh& left, float lift, const Finish& finish);

  void add_button(float down, const Finish& finish);

  /// A band that stands round the neck and folds down to two points.
  void add_collar(const Finish& finish);

  /// A knitted ring round the neck.
  void add_neckband(const Finish& finish);

  /// Adds what was made elsewhere, with its normals.
  void add(const Mesh& mesh) { append(pieces_, mesh); }

  const Mesh& result() const { return pieces_; }

 private:
  float throat() const { return (neck_.centre + 1.2F * neck_.ahead).y(); }
  Vector3 by_neck(float angle, float spread, float rise) const;
  Vertex laid_on(const Vector3& near, const Vector3& outward, float lift, const Finish& finish) const;

  /// The point of the garment that lies `reach` from the neck in some direction.
  Vertex round_neck(float angle, float reach, float lift, const Finish& finish) const;

  const Proportions& body_;
  const Mesh& garment_;
  Neckline neck_;
  Detail detail_;
  Mesh front_;
  Mesh pieces_;
};

}  // namespace troupe
