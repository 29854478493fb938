#pragma once

#include "player/serve/stage.h"
#include "runtime/camera/camera_plan.h"

namespace troupe::live {

/// How a page wants to see the stage. With no shot and no actor, the stage chooses.
struct ViewWish {
  std::optional<ShotKind> shot;
  std::optional<Id<Actor>> actor;
  int aspect_percent = 178;  ///< Of width to height.

  auto operator<=>(const ViewWish&) const = default;
};

/// A camera for a stage whose future is not known. Planned anew for each line, it would jump, so it plays the
/// scene's written shots or else holds one, and glides to another only when people move.
class LiveCamera {
 public:
  /// `opening` must outlast it.
  LiveCamera(const Program& opening, const ViewWish& wish);

  /// Frames are asked for in order.
  Camera at(const StageFrame& frame);

 private:
  Camera framing_of(Program still) const;

  CameraChoice choice_;
  float aspect_;
  std::optional<Performance> written_;
  std::optional<CameraPlan> written_shots_;
  std::vector<Actor> framed_;  ///< As they stood when the shot was set.
  Camera from_;
  Camera to_;
  Time set_at_{};
};

}  // namespace troupe::live
