#pragma once

#include "runtime/figure/proportions.h"
#include "runtime/mesh/bones.h"
#include "runtime/mesh/secondary_motion.h"

namespace troupe {

bool has_loose_hair(const Appearance& looks);

/// A skirt, a dress, a long coat or an apron.
bool has_loose_cloth(const Appearance& looks);

/// How hair or cloth answers to a lag. Lengths are metres, where the looseness is 1.
struct SwayStyle {
  float most_shift;
  float most_turn;  ///< Radians.
  float tilting;    ///< The share that it makes of a lag in a nod or a lean. Cloth follows the legs in those.
  float room;       ///< How far it can come toward the body before it lies on it.
  float sliding;    ///< The share that it makes of a movement along the body.
  float lift;       ///< How far it rises, and how far it spreads, for each metre that it lags upward.
  float spread;
  float whirl;  ///< How far it spreads for each radian that it lags in a turn.
};

/// The vertices of one mesh that hang loose. They move out from the body and along it, but never into it, so
/// nothing under them shows.
class Swaying {
 public:
  /// Each takes a mesh in the modelled pose, in which it finds the hair or the cloth by its finish.
  static Swaying of_hair(const Mesh& mesh, const Appearance& looks, const Proportions& body);
  static Swaying of_cloth(const Mesh& mesh, const Appearance& looks, const Proportions& body);

  /// Moves `posed`, which `motions` have carried. `pivot` is where the joint of the lag is.
  void sway(const Lag& lag, const Vector3& pivot, const BoneMotions& motions,
            std::span<PosedVertex> posed) const;

 private:
  struct LooseVertex {
    VertexIndex index;
    float looseness;
    Vector3 outward;  ///< Away from the body, in the modelled pose.
    Skin skin;
  };

  Swaying(const SwayStyle& style, float scale) : style_(style), scale_(scale) {}

  SwayStyle style_;
  float scale_;
  std::vector<LooseVertex> vertices_;
};

}  // namespace troupe
