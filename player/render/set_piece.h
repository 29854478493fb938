#pragma once

#include "player/render/set_painter.h"

namespace troupe {

/// A set or a prop, ready to draw.
class SetPiece {
 public:
  static Result<SetPiece> of_set(const Scenery& scenery, SetPainter& painter);

  /// One that is carried is made at the origin, to be moved from there.
  static Result<SetPiece> of_prop(Prop prop, bool is_carried, float daylight, SetPainter& painter);

  void move_to(const JointFrame& frame);

  /// Puts on a screen the picture that it has at that time. True if that is a change.
  bool show(Time time);

  /// The pixels that it may cover.
  PixelBox cover(const View& view) const;

  /// How far off the far edge of its picture is; 0 where it shows none in this view.
  float picture_distance(const View& view) const;

  void draw(Coat coat, const Lighting& lighting) const;

 private:
  struct Part {
    MeshBuffers buffers;  ///< None for a model's surface, whose buffers are shared.
    std::vector<PosedVertex> vertices;
    Eigen::AlignedBox3f bounds;
    std::optional<Wall> wall;
  };

  explicit SetPiece(const SetPainter& painter) : painter_(&painter) {}

  static Part part_of(const Mesh& mesh, const std::optional<Wall>& wall);
  void add_structure(const Structure& structure);
  void add_floor_shade(const Structure& structure);

  const SetPainter* painter_;
  std::vector<Part> parts_;
  std::vector<Part> unmoved_parts_;
  std::optional<Part> floor_shade_;
  std::shared_ptr<const Model> model_;  ///< Where set, the parts are its surfaces.
  const AvatarBuffers* model_buffers_ = nullptr;
  Prop prop_;
  JointFrame moved_{Vector3::Zero(), Rotation::Identity()};
  const Picture* shown_ = nullptr;
};

}  // namespace troupe
