#include "player/render/set_piece.h"

#include <utility>

#include "runtime/scenery/furniture.h"
#include "runtime/scenery/models.h"
#include "runtime/scenery/sets.h"
#include "runtime/scenery/shading.h"

namespace troupe {
namespace {

/// A ball within the lower part of a model, which gives its shade on the floor.
void add_stand_in(const Prop& prop, std::span<const Surface> surfaces, Structure& structure) {
  constexpr float lower_part = 0.5F;
  const Placement place{on_floor(prop.position), prop.heading};
  Eigen::AlignedBox3f box;
  for (const Surface& surface : surfaces) {
    for (const Vertex& vertex : surface.mesh.vertices) {
      if (vertex.position.y() < prop.position.y() + lower_part) box.extend(seen_from(place, vertex.position));
    }
  }
  const Vector3 size = box.sizes().array() + 0.01F;
  Carpenter(structure)
      .at({prop.position.x(), prop.position.y(), prop.position.z()}, degrees(prop.heading))
      .ball({box.center().x(), 0, box.center().z()}, {size.x(), size.y(), size.z()}, {});
}

}  // namespace

Result<SetPiece> SetPiece::of_set(const Scenery& scenery, SetPainter& painter) {
  SetPiece piece(painter);
  if (!scenery.set_model) {
    piece.add_structure(structure_of(scenery.set));
    return piece;
  }
  Cutaway cutaway = cutaway_of(*scenery.set_model->model);
  for (std::size_t i = 0; i < cutaway.walls.size(); ++i)
    piece.parts_.push_back(part_of(cutaway.model.surfaces[i].mesh, cutaway.walls[i]));
  piece.model_ = std::make_shared<const Model>(std::move(cutaway.model));
  const Result<const AvatarBuffers*> buffers = painter.load(*piece.model_, scenery.set_model->file);
  if (!buffers) return buffers.error();
  piece.model_buffers_ = *buffers;
  return piece;
}

Result<SetPiece> SetPiece::of_prop(Prop prop, bool is_carried, float daylight, SetPainter& painter) {
  if (is_carried) {
    prop.position.setZero();
    prop.heading = 0;
  }
  SetPiece piece(painter);
  Structure structure = structure_of(prop);
  structure.daylight = daylight;
  if (prop.model) {
    const Result<const AvatarBuffers*> buffers = painter.load(*prop.model->model, prop.model->file);
    if (!buffers) return buffers.error();
    piece.model_ = prop.model->model;
    piece.model_buffers_ = *buffers;
    const std::vector<Surface> surfaces = surfaces_of(prop);
    for (const Surface& surface : surfaces) piece.parts_.push_back(part_of(surface.mesh, std::nullopt));
    add_stand_in(prop, surfaces, structure);
  } else {
    piece.add_structure(structure);
  }
  if (is_carried) piece.unmoved_parts_ = piece.parts_;
  if (!is_carried) piece.add_floor_shade(structure);
  for (const Showing& showing : prop.showings) {
    if (const Result<> loaded = painter.load(showing.picture); !loaded) return loaded.error();
  }
  piece.prop_ = std::move(prop);
  return piece;
}

SetPiece::Part SetPiece::part_of(const Mesh& mesh, const std::optional<Wall>& wall) {
  Part part{.wall = wall};
  for (const Vertex& vertex : mesh.vertices) {
    part.vertices.push_back({vertex.position, vertex.normal});
    part.bounds.extend(vertex.position);
  }
  return part;
}

void SetPiece::add_structure(const Structure& structure) {
  for (ShadedPart& shaded : shade(structure)) {
    for (std::size_t i = 0; i < shaded.light.size(); ++i)
      shaded.mesh.vertices[i].finish.colour.array() *= shaded.light[i].array();
    parts_.emplace_back(part_of(shaded.mesh, shaded.wall)).buffers = MeshBuffers(shaded.mesh);
  }
}

void SetPiece::add_floor_shade(const Structure& structure) {
  const Mesh mesh = floor_shade(structure);
  if (!mesh.vertices.empty()) floor_shade_.emplace(part_of(mesh, std::nullopt)).buffers = MeshBuffers(mesh);
}

void SetPiece::move_to(const JointFrame& frame) {
  const Eigen::Matrix3f turn = frame.rotation.toRotationMatrix();
  parts_ = unmoved_parts_;
  for (Part& part : parts_) {
    part.bounds.setEmpty();
    for (PosedVertex& vertex : part.vertices) {
      vertex = {frame.position + turn * vertex.position, turn * vertex.normal};
      part.bounds.extend(vertex.position);
    }
  }
  moved_ = frame;
}

bool SetPiece::show(Time time) {
  const Picture* picture = picture_at(prop_.showings, time);
  return std::exchange(shown_, picture) != picture;
}

PixelBox SetPiece::cover(const View& view) const {
  PixelBox covered = floor_shade_ ? view.cover(floor_shade_->bounds) : PixelBox();
  for (const Part& part : parts_) covered.extend(view.cover(part.bounds));
  return covered;
}

float SetPiece::picture_distance(const View& view) const {
  float distance = 0;
  if (shown_ == nullptr || cover(view).empty()) return distance;
  for (const Vector3& corner : corners_on(prop_, *shown_))
    distance = std::max(distance, (corner - view.eye).dot(view.forward));
  return distance;
}

void SetPiece::draw(Coat coat, const Lighting& lighting) const {
  const View& view = lighting.view;
  const auto is_seen = [&](const Part& part) {
    return (!part.wall || part.wall->signedDistance(view.eye) > 0) && !view.cover(part.bounds).empty();
  };
  if (model_) {
    PosedSurfaces seen(parts_.size());
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (is_seen(parts_[i])) seen[i] = parts_[i].vertices;
    }
    painter_->model_painter().draw(*model_, *model_buffers_, seen, coat, lighting);
  } else if (coat == Coat::solid) {
    for (const Part& part : parts_) {
      if (is_seen(part)) painter_->draw_painted(part.buffers, part.vertices, lighting);
    }
  }
  if (coat == Coat::solid && shown_ != nullptr) {
    PictureCorners corners = corners_on(prop_, *shown_);
    for (Vector3& corner : corners) corner = moved_.position + moved_.rotation * corner;
    painter_->draw_picture(*shown_, corners, lighting);
  }
  if (coat == Coat::translucent && floor_shade_)
    painter_->draw_shade(floor_shade_->buffers, floor_shade_->vertices, lighting);
}

}  // namespace troupe
