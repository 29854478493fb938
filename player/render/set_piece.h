#pragma once

#include "player/render/painter.h"
#include "runtime/scenery/prop_pose.h"
#include "runtime/scenery/screens.h"

namespace troupe {

/// A set or a prop, ready to be placed in frames.
class SetPiece {
 public:
  static Result<SetPiece> of_set(const Scenery& scenery, Painter& painter);

  /// A prop starts where it rests, and `move_to` places one that is carried.
  static Result<SetPiece> of_prop(Prop prop, bool is_carried, Painter& painter);

  void move_to(const PropPose& pose);

  /// Adds the set or prop to `instances`, without the walls that the camera stands behind. A screen gets the
  /// picture that it shows at `time`.
  void add_to(std::vector<Instance>& instances, const View& view, Time time);

  /// The distance to the far edge of the screen's picture; 0 where none is shown in this view.
  float picture_distance(const View& view) const;

 private:
  /// One surface of a model, in world space.
  struct Part {
    std::vector<PosedVertex> vertices;
    std::optional<Wall> wall;
    bool swings = false;
    std::optional<PlacedSurface> placed;  ///< Kept, so that a still part's bounds are found once.
  };

  struct Piece {
    std::shared_ptr<const Model> model;
    std::vector<Part> parts;
    std::shared_ptr<Model> baked;  ///< The same model, where its meshes can be freed once they are loaded.
  };

  static Piece piece_of(std::shared_ptr<const Model> model, std::span<const Surface> surfaces,
                        std::span<const std::optional<Wall>> walls = {});
  static Piece piece_of(const std::shared_ptr<const Model>& model,
                        std::span<const std::optional<Wall>> walls = {});
  static Piece piece_of(const Structure& structure);
  Result<> load(Painter& painter) const;

  std::vector<Piece> pieces_;  ///< The thing itself, and then any shadow that it has on the floor.
  std::vector<Piece> unmoved_;
  Prop prop_;
  PropPose pose_;
  std::shared_ptr<const Model> screen_;
  std::array<PosedVertex, 4> screen_corners_{};
  const Picture* shown_ = nullptr;
};

}  // namespace troupe
