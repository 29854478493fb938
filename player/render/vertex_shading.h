#pragma once

#include <deque>

#include "player/render/frame.h"
#include "player/render/illumination.h"

namespace troupe {

/// Works out how the scenery and other people shade and light each actor.
class VertexShading {
 public:
  /// Gives `shades` to the surfaces of `frame.moving`. They last until the next call.
  void shade(Frame& frame, const Influences& scenery);

  /// The occluders of all that moved in that frame.
  const Influences& moving() const { return moving_; }

 private:
  std::vector<std::vector<Occluder>> occluders_;  ///< For each instance.
  Influences moving_;
  std::deque<std::vector<VertexShade>> shades_;
};

}  // namespace troupe
