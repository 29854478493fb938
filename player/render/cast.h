#pragma once

#include "player/render/figure_store.h"
#include "player/render/painter.h"
#include "player/render/renderer.h"

namespace troupe {

/// Poses the actors for each frame.
class Cast {
 public:
  static Result<Cast> create(const StageSetting& setting, Painter& painter);

  /// `poses` has one entry for each actor. The instances are valid until the next call.
  void add_to(Frame& frame, std::span<const Pose> poses, const StageMoment& moment, Painter& painter);

 private:
  struct Member {
    std::shared_ptr<const Body> avatar;  ///< With none, it is a figure.
    Appearance looks;
    Proportions proportions;
    PosedBody posed;
  };

  /// Null for a figure that is out of the picture.
  const Body* body_of(const Member& member, const JointFrames& frames, const View& view, Painter& painter);

  std::vector<Member> members_;
  std::shared_ptr<FigureStore> figures_;
};

}  // namespace troupe
