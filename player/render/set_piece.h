#pragma once

#include "player/render/page_face.h"

namespace troupe {

/// A set or a prop, ready to be placed in frames.
class SetPiece {
 public:
  /// Even a set with nothing in it has its ground.
  static Result<SetPiece> of_set(const Scenery& scenery, Painter& painter);

  /// The prop outlasts this. It starts where it rests.
  static Result<SetPiece> of_prop(const Prop& prop, bool ever_moves, Painter& painter);

  // Its surfaces point into its parts, so it cannot be copied.
  SetPiece(SetPiece&&) = default;
  SetPiece& operator=(SetPiece&&) = default;

  /// This costs nothing where a prop already has that pose.
  void move_to(const PropPose& pose);

  /// Adds it to the frame's scenery, without the walls that the camera stands behind, and then any page.
  void add_to(Frame& frame, Time time, const Painter& painter);

  std::span<const Wall> walls() const { return walls_; }

 private:
  /// One surface of the model.
  struct Part {
    std::vector<PosedVertex> own;  ///< In the piece's own frame.
    std::optional<Wall> wall;
    bool swings = false;
    std::vector<PosedVertex> moved;
  };

  SetPiece() = default;

  void build(const Structure& structure);
  void add_part(const Mesh& mesh, const std::optional<Wall>& wall = std::nullopt, bool swings = false);
  Result<> load(Painter& painter, const std::optional<ModelAsset>& asset);
  void place(const PropPose& pose);

  std::shared_ptr<const Model> model_;
  std::shared_ptr<Model> built_;  ///< The same model, where its meshes can be freed once they are loaded.
  std::vector<Part> parts_;
  std::vector<Wall> walls_;
  std::vector<Caster> own_casters_;
  std::vector<Lamp> own_lamps_;
  const Prop* prop_ = nullptr;
  std::optional<PageFace> page_;
  bool stays_sharp_ = false;

  // In the world.
  PropPose pose_;
  std::vector<PlacedSurface> surfaces_;
  std::vector<Caster> casters_;
  std::vector<Lamp> lamps_;
  std::uint64_t revision_ = 0;
};

}  // namespace troupe
