#include "player/render/set_piece.h"

#include <fmt/core.h>

#include "runtime/scenery/models.h"
#include "runtime/scenery/solid_mesh.h"

namespace troupe {
namespace {

Wall wall_in(const JointFrame& frame, const Wall& wall) {
  const Vector3 normal = frame.rotation * wall.normal();
  return {normal, wall.offset() - normal.dot(frame.position)};
}

}  // namespace

Result<SetPiece> SetPiece::of_set(const Scenery& scenery, Painter& painter) {
  constexpr float overhead = 1.9F;
  SetPiece set;
  if (scenery.set_model) {
    Cutaway cutaway = cutaway_of(*scenery.set_model->model);
    for (std::size_t i = 0; i < cutaway.walls.size(); ++i) {
      const std::optional<Wall>& wall = cutaway.walls[i];
      set.add_part(cutaway.model.surfaces[i].mesh, wall);
      for (Caster caster : casters_of(std::span(cutaway.model.surfaces).subspan(i, 1))) {
        if (wall) caster.wall = *wall;
        // A model does not say which of its parts are walls and roofs, and those must let the key through.
        if (caster.centre.y() + caster.half_size.y() > overhead) caster.key = 0;
        set.own_casters_.push_back(caster);
      }
    }
    set.model_ = set.built_ = std::make_shared<Model>(std::move(cutaway.model));
  } else {
    set.build(scenery.structure ? *scenery.structure : Structure());
  }
  set.own_casters_.push_back(ground_caster());
  if (const Result<> loaded = set.load(painter, scenery.set_model); !loaded) return loaded.error();
  set.place({});
  return set;
}

Result<SetPiece> SetPiece::of_prop(const Prop& prop, bool ever_moves, Painter& painter) {
  SetPiece made;
  made.prop_ = &prop;
  // What an actor carries is as sharp as the actor, and must not change as it is picked up.
  made.stays_sharp_ = ever_moves && prop.grip;
  if (prop.model) {
    const std::vector<Surface> surfaces = surfaces_of(prop);
    for (const Surface& surface : surfaces) made.add_part(surface.mesh);
    made.own_casters_ = casters_of(surfaces);
    made.model_ = prop.model->model;
  } else {
    made.build(prop.structure);
  }
  // All that a carried thing shades is lit again in each frame, and from afar its shadow is too faint to be
  // worth that.
  constexpr float carried_shadow = 0.6F;
  for (Caster& caster : made.stays_sharp_ ? std::span(made.own_casters_) : std::span<Caster>())
    caster.longest_shadow = carried_shadow;
  if (const Result<> loaded = made.load(painter, prop.model); !loaded) return loaded.error();
  if (prop.page && !prop.showings.empty()) {
    Result<PageFace> page = PageFace::create(prop, painter);
    if (!page) return page.error();
    made.page_ = std::move(*page);
  }
  made.place(resting_pose(prop, prop));
  return made;
}

void SetPiece::build(const Structure& structure) {
  std::vector<Surface> surfaces;
  for (StructurePart& part : parts_of(structure)) {
    add_part(part.mesh, part.wall, part.swings);
    surfaces.push_back(plain_surface(std::move(part.mesh), Shading::finished));
    surfaces.back().material.glow.setConstant(part.glow);
  }
  model_ = built_ = model_of(std::move(surfaces));
  walls_ = structure.walls;
  own_casters_ = casters_of(structure);
  own_lamps_ = structure.lamps;
}

void SetPiece::add_part(const Mesh& mesh, const std::optional<Wall>& wall, bool swings) {
  Part& part = parts_.emplace_back(Part{.wall = wall, .swings = swings});
  part.own.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) part.own.push_back({vertex.position, vertex.normal});
}

Result<> SetPiece::load(Painter& painter, const std::optional<ModelAsset>& asset) {
  if (Result<> loaded = painter.load(*model_, ModelRole::scenery); !loaded) {
    if (!asset) return loaded;
    return Error{fmt::format("'{}': {}", asset->file.path.string(), loaded.error().message),
                 loaded.error().fault};
  }
  for (Surface& surface : built_ ? std::span(built_->surfaces) : std::span<Surface>()) surface.mesh = Mesh();
  return {};
}

void SetPiece::move_to(const PropPose& pose) {
  if (!(pose == pose_)) place(pose);
}

void SetPiece::place(const PropPose& pose) {
  pose_ = pose;
  ++revision_;
  surfaces_.clear();
  casters_.clear();
  lamps_.clear();
  if (!pose.is_seen) return;
  const JointFrame swung = prop_ != nullptr ? swung_frame(*prop_, pose) : pose.frame;
  for (Part& part : parts_) {
    const JointFrame& frame = part.swings ? swung : pose.frame;
    const Eigen::Matrix3f turn = frame.rotation.toRotationMatrix();
    part.moved.resize(prop_ != nullptr ? part.own.size() : 0);
    for (std::size_t i = 0; i < part.moved.size(); ++i)
      part.moved[i] = {frame.position + turn * part.own[i].position, turn * part.own[i].normal};
    surfaces_.emplace_back(surfaces_.size(), prop_ != nullptr ? part.moved : part.own);
  }
  for (Caster caster : own_casters_) {
    const JointFrame& frame = caster.swings ? swung : pose.frame;
    caster.centre = point_in(frame, caster.centre);
    caster.rotation = frame.rotation * caster.rotation;
    caster.wall = wall_in(pose.frame, caster.wall);
    casters_.push_back(caster);
  }
  for (const Lamp& lamp : own_lamps_)
    lamps_.push_back({point_in(pose.frame, lamp.position), lamp.reach, lamp.light});
}

void SetPiece::add_to(Frame& frame, Time time, const Painter& painter) {
  const View& view = frame.view;
  Instance body{.model = model_.get(),
                .casters = casters_,
                .lamps = lamps_,
                .stays_sharp = stays_sharp_,
                .revision = revision_};
  for (const PlacedSurface& surface : surfaces_) {
    const std::optional<Wall>& wall = parts_[surface.index].wall;
    if (!wall || wall_in(pose_.frame, *wall).signedDistance(view.eye) > 0) body.surfaces.push_back(surface);
  }
  const bool is_seen = !body.surfaces.empty() || (pose_.is_seen && parts_.empty());
  frame.scenery.push_back(std::move(body));
  if (!page_) return;
  Instance& page = frame.scenery.emplace_back(page_->instance_in(
      view, prop_->page->swings ? swung_frame(*prop_, pose_) : pose_.frame, time, painter));
  page.revision += revision_;
  page.stays_sharp = stays_sharp_;
  if (!is_seen) page.surfaces.clear();
  if (!frame.focus || stays_sharp_ || page.surfaces.empty()) return;
  // A page is there to be read.
  for (const PosedVertex& corner : page.surfaces.front().vertices)
    frame.focus = std::max(*frame.focus, (corner.position - view.eye).dot(view.forward));
}

}  // namespace troupe
