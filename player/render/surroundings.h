#pragma once

#include "player/render/renderer.h"
#include "player/render/set_piece.h"

namespace troupe {

/// Places a scene's set, props and stools in each frame.
class Surroundings {
 public:
  static Result<Surroundings> create(const StageSetting& setting, Painter& painter);

  /// All but the actors. The instances are valid until the next call.
  Frame frame_at(const View& view, const StageMoment& moment, const Painter& painter);

 private:
  struct ShownStool {
    Stool stool;
    std::shared_ptr<const Model> model;
    std::vector<PosedVertex> vertices;  ///< For this frame.
  };

  Result<> add_scenery(const StageSetting& setting, Painter& painter);
  static Instance instance_of(ShownStool& shown, Time time);

  std::shared_ptr<const Scenery> scenery_;
  std::optional<Colour> background_;
  std::vector<SetPiece> props_;
  std::optional<SetPiece> set_;  ///< None in the bare studio by day.
  std::vector<ShownStool> stools_;
};

}  // namespace troupe
