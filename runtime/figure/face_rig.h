#pragma once

#include "runtime/figure/face.h"

namespace troupe {

/// What one unit of a parameter is: metres in head space, or radians.
float size_of(FapUnit unit);

/// The share of their height that lips lose as they press together or stretch. A pout makes it negative.
float lip_thinning(const FacePose& wanted);

/// A face, ready to be moved.
class FaceRig {
 public:
  FaceRig(Face face, const HeadShape& shape);

  const Face& face() const { return face_; }

  /// Replaces `positions` with those of the face's vertices, in head space.
  void move(const FacePose& wanted, std::vector<Vector3>& positions) const;

  /// The same with no limits: `pose` is taken as it is, and the lips lose `thinning` of their height.
  void displace(const FacePose& pose, float thinning, std::vector<Vector3>& positions) const;

 private:
  struct Shift {
    VertexIndex vertex;
    Vector3 per_unit;
  };

  Face face_;
  EnumArray<Fap, std::vector<Shift>, fap_count> shifts_;
  std::vector<VertexIndex> lids_;
  std::vector<VertexIndex> lips_;
};

}  // namespace troupe
