#pragma once

#include "player/render/painter.h"
#include "runtime/scenery/prop_pose.h"
#include "runtime/scenery/screens.h"

namespace troupe {

/// The text or the picture on a prop's page.
class PageFace {
 public:
  /// The prop has a page, and outlasts this. An error names the picture or the letter that cannot be shown.
  static Result<PageFace> create(const Prop& prop, Painter& painter);

  /// What the page shows at `time`, where `frame` takes it from the prop's own frame to the world. It is
  /// valid until the next call.
  Instance instance_in(const View& view, const JointFrame& frame, Time time, const Painter& painter);

 private:
  explicit PageFace(const Prop& prop) : prop_(&prop) {}

  /// Text is lettered at about the size at which it is seen, along each side, so it is sharp even at a slant.
  void letter(const Showing& showing, const View& view);

  const Prop* prop_;
  std::shared_ptr<const Model> model_;  ///< A surface for pictures, and one for text.
  std::array<PosedVertex, 4> corners_{};
  unsigned ink_ = 0;
  const Showing* lettered_ = nullptr;
  ImageSize lettered_size_;
  const Showing* shown_ = nullptr;
  std::uint64_t revision_ = 0;
};

}  // namespace troupe
