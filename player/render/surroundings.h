#pragma once

#include "player/render/renderer.h"
#include "player/render/set_piece.h"

namespace troupe {

/// Places a scene's set, props and stools in each frame.
class Surroundings {
 public:
  static Result<Surroundings> create(const StageSetting& setting, Painter& painter);

  /// The instances are valid until the next call.
  void add_to(Frame& frame, const StageMoment& moment);

 private:
  struct ShownStool {
    Stool stool;
    std::shared_ptr<const Model> model;
    std::vector<PosedVertex> vertices;  ///< For this frame.
  };

  Result<> add_scenery(const StageSetting& setting, Painter& painter);
  static Instance instance_of(ShownStool& shown, Time time);

  bool has_set_ = false;
  std::vector<SetPiece> still_;
  std::map<std::size_t, SetPiece> carried_;  ///< By their places among the props.
  std::vector<ShownStool> stools_;
};

}  // namespace troupe
