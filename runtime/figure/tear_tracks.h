#pragma once

#include "runtime/figure/proportions.h"
#include "runtime/mesh/bones.h"
#include "runtime/mesh/secondary_motion.h"

namespace troupe {

/// The way that tears take from each lower lid down the cheek. It is tied to the skin, and so moves with it.
class TearTracks {
 public:
  /// `face` is in head space.
  TearTracks(const Mesh& face, const Proportions& body);

  /// The triangles and finishes of both streaks. Only `place` gives them a shape.
  static Mesh mesh(const Finish& skin);

  /// Replaces `posed` with that mesh's vertices on the posed `face`, or with none where the face is dry.
  void place(const Tears& tears, std::span<const PosedVertex> face, std::vector<PosedVertex>& posed) const;

 private:
  /// A place within a triangle of the face.
  struct Spot {
    Triangle corners{};
    Vector3 shares = Vector3::UnitX();
  };

  static Spot spot_at(const Mesh& face, std::span<const Triangle> triangles, const Vector2& place);

  /// `along` is 0 at the lid and 1 at the end of the track.
  PosedVertex skin_along(Side side, float along, std::span<const PosedVertex> face) const;

  PerSide<std::array<Spot, 16>> spots_;
  float scale_;
};

}  // namespace troupe
