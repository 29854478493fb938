#pragma once

#include "runtime/figure/face.h"

namespace troupe {

/// A place on or over the scalp.
struct ScalpPlace {
  float bearing;  ///< Degrees from the nose toward the left ear.
  float descent;  ///< Degrees from the crown. At 90 the head is widest; below that, hair hangs.
  float lift;     ///< Metres off the scalp.
};

/// A tapering, flattened bunch of hair.
struct Lock {
  float half_width;
  float half_thickness;
  std::vector<ScalpPlace> path;  ///< From root to tip.
};

/// Sculpts hair on one head, in head space.
class Hairdresser {
 public:
  explicit Hairdresser(const Sitter& sitter);

  /// Hair that lies close. `hairline` gives the descent of its edge at each bearing from 0 to 180, and
  /// `bald_to` that of its upper edge.
  void add_cap(const std::function<float(float)>& hairline, float lift, float bald_to = 0);

  /// From now on locks end round, as if cut, and not in points.
  void cut_blunt() { bluntness_ = 1; }

  void add_lock(const Lock& lock);

  /// A lock through points of head space, which is flattened toward `flat_side`.
  void add_tress(std::span<const Vector3> path, float half_width, float half_thickness,
                 const std::function<Vector3(const Vector3&)>& flat_side);

  void add_ball(const Vector3& centre, const Vector3& radii, const Finish& finish, float columns);

  /// `hangs` is whether hair below the widest part falls straight or follows the head.
  Vector3 point(const ScalpPlace& place, bool hangs = true) const;

  /// The hair's finish, a little different at each call.
  Finish next_shade();

  /// With normals.
  Mesh result() const;

 private:
  const Sitter& sitter_;
  Mesh mesh_;
  int shades_ = 0;
  float bluntness_ = 0;
};

}  // namespace troupe
