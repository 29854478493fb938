#include "player/render/set_piece.h"

#include <fmt/core.h>

#include "runtime/scenery/models.h"
#include "runtime/scenery/sets.h"
#include "runtime/scenery/shading.h"

namespace troupe {
namespace {

/// A ball within the lower part of a model, which gives its shade on the floor.
void add_stand_in(std::span<const Surface> surfaces, Structure& structure) {
  constexpr float lower_part = 0.5F;
  Eigen::AlignedBox3f box;
  for (const Surface& surface : surfaces) {
    for (const Vertex& vertex : surface.mesh.vertices) {
      if (vertex.position.y() < lower_part) box.extend(vertex.position);
    }
  }
  const Vector3 size = box.sizes().array() + 0.01F;
  structure.solids.push_back({.form = SolidForm::ball, .centre = box.center(), .half_size = size / 2});
}

/// Its corners come in the order top left, top right, bottom left, bottom right.
std::shared_ptr<const Model> screen_model() {
  Surface screen = plain_surface({std::vector<Vertex>(4), {{0, 2, 1}, {1, 2, 3}}}, Shading::screen);
  screen.uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
  return model_of({std::move(screen)});
}

Error about(const AssetFile& file, const Error& error) {
  return {fmt::format("'{}': {}", file.path.string(), error.message), error.fault};
}

}  // namespace

Result<SetPiece> SetPiece::of_set(const Scenery& scenery, Painter& painter) {
  SetPiece set;
  if (scenery.set_model) {
    Cutaway cutaway = cutaway_of(*scenery.set_model->model);
    set.pieces_.push_back(piece_of(std::make_shared<const Model>(std::move(cutaway.model)), cutaway.walls));
  } else {
    set.pieces_.push_back(piece_of(*scenery.structure));
  }
  if (const Result<> loaded = set.load(painter); !loaded)
    return scenery.set_model ? about(scenery.set_model->file, loaded.error()) : loaded.error();
  return set;
}

Result<SetPiece> SetPiece::of_prop(Prop prop, bool is_carried, Painter& painter) {
  SetPiece made;
  Structure structure = prop.structure;
  if (prop.model) {
    const std::vector<Surface> surfaces = surfaces_of(prop);
    made.pieces_.push_back(piece_of(prop.model->model, surfaces));
    add_stand_in(surfaces, structure);
  } else {
    made.pieces_.push_back(piece_of(structure));
  }
  if (Mesh shadow = is_carried ? Mesh() : floor_shade(structure); !shadow.vertices.empty()) {
    made.pieces_.push_back(piece_of(model_of({plain_surface(std::move(shadow), Shading::shadow)})));
  }
  made.unmoved_ = made.pieces_;
  if (!prop.showings.empty() && prop.page) made.screen_ = screen_model();
  if (const Result<> loaded = made.load(painter); !loaded)
    return prop.model ? about(prop.model->file, loaded.error()) : loaded.error();
  for (const Showing& showing : prop.showings) {
    if (!showing.image) continue;
    if (const Result<> loaded = painter.load(*showing.image->picture); !loaded)
      return Error{
          fmt::format("the picture '{}' {}", showing.image->file.path.string(), loaded.error().message)};
  }
  made.prop_ = std::move(prop);
  made.move_to(resting_pose(made.prop_, made.prop_));
  return made;
}

SetPiece::Piece SetPiece::piece_of(std::shared_ptr<const Model> model, std::span<const Surface> surfaces,
                                   std::span<const std::optional<Wall>> walls) {
  Piece piece{std::move(model), std::vector<Part>(surfaces.size())};
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    for (const Vertex& vertex : surfaces[i].mesh.vertices)
      piece.parts[i].vertices.push_back({vertex.position, vertex.normal});
    if (i < walls.size()) piece.parts[i].wall = walls[i];
  }
  return piece;
}

SetPiece::Piece SetPiece::piece_of(const std::shared_ptr<const Model>& model,
                                   std::span<const std::optional<Wall>> walls) {
  return piece_of(model, model->surfaces, walls);
}

SetPiece::Piece SetPiece::piece_of(const Structure& structure) {
  std::vector<Surface> surfaces;
  std::vector<std::optional<Wall>> walls;
  std::vector<bool> swings;
  for (ShadedPart& shaded : shade(structure)) {
    swings.push_back(shaded.swings);
    for (std::size_t i = 0; i < shaded.light.size(); ++i)
      shaded.mesh.vertices[i].finish.colour.array() *= shaded.light[i].array();
    surfaces.push_back(plain_surface(std::move(shaded.mesh), Shading::baked));
    walls.push_back(shaded.wall);
  }
  const std::shared_ptr<Model> model = model_of(std::move(surfaces));
  Piece piece = piece_of(model, walls);
  piece.baked = model;
  for (std::size_t i = 0; i < swings.size(); ++i) piece.parts[i].swings = swings[i];
  return piece;
}

Result<> SetPiece::load(Painter& painter) const {
  for (const Piece& piece : pieces_) {
    if (Result<> loaded = painter.load(*piece.model); !loaded) return loaded;
    for (Surface& surface : piece.baked ? std::span(piece.baked->surfaces) : std::span<Surface>())
      surface.mesh = Mesh();
  }
  return screen_ ? painter.load(*screen_) : Result<>();
}

void SetPiece::move_to(const PropPose& pose) {
  pieces_ = unmoved_;
  for (Piece& piece : pieces_) {
    for (Part& part : piece.parts) {
      const JointFrame frame = part.swings ? swung_frame(prop_, pose) : pose.frame;
      const Eigen::Matrix3f turn = frame.rotation.toRotationMatrix();
      for (PosedVertex& vertex : part.vertices)
        vertex = {frame.position + turn * vertex.position, turn * vertex.normal};
      if (!part.wall) continue;
      const Vector3 normal = pose.frame.rotation * part.wall->normal();
      part.wall = Wall(normal, part.wall->offset() - normal.dot(pose.frame.position));
    }
  }
  pose_ = pose;
}

void SetPiece::add_to(std::vector<Instance>& instances, const View& view, Time time) {
  for (Piece& piece : pieces_) {
    Instance& instance = instances.emplace_back(Instance{piece.model.get()});
    for (std::size_t i = 0; i < piece.parts.size(); ++i) {
      Part& part = piece.parts[i];
      if (!part.placed) part.placed.emplace(i, part.vertices);
      if (!part.wall || part.wall->signedDistance(view.eye) > 0) instance.surfaces.push_back(*part.placed);
    }
  }
  if (!screen_) return;
  shown_ = picture_at(prop_.showings, time);
  Instance& screen = instances.emplace_back(Instance{.model = screen_.get(), .picture = shown_});
  if (shown_ == nullptr) return;
  const PictureCorners corners = corners_on(*prop_.page, *shown_);
  const std::array<Vector3, 4> all = {corners[0], corners[1], corners[2],
                                      corners[1] + corners[2] - corners[0]};
  for (std::size_t i = 0; i < all.size(); ++i)
    screen_corners_[i] = {point_in(prop_.page->swings ? swung_frame(prop_, pose_) : pose_.frame, all[i]),
                          Vector3::Zero()};
  screen.surfaces.emplace_back(0, screen_corners_);
}

float SetPiece::picture_distance(const View& view) const {
  const auto is_seen = [&](const Piece& piece) {
    return std::ranges::any_of(piece.parts, [&](const Part& part) {
      return part.placed && !view.cover(part.placed->bounds).empty();
    });
  };
  float distance = 0;
  if (shown_ == nullptr || std::ranges::none_of(pieces_, is_seen)) return distance;
  for (const PosedVertex& corner : screen_corners_)
    distance = std::max(distance, (corner.position - view.eye).dot(view.forward));
  return distance;
}

}  // namespace troupe
