#include "player/render/surroundings.h"

namespace troupe {
namespace {

std::vector<Capsule> stool_capsules(const Stool& stool) {
  std::vector<Capsule> capsules;
  for (const auto& [foot, top] : legs_of(stool)) capsules.push_back({foot, top, stool_shape.leg_radius});
  const Vector3 seat(stool.position.x(), stool.height, stool.position.y());
  capsules.push_back({seat, seat, stool_shape.seat_radius});
  return capsules;
}

}  // namespace

Result<Surroundings> Surroundings::create(const StageSetting& setting, Painter& painter) {
  Surroundings surroundings;
  surroundings.background_ = setting.background;
  for (const Stool& stool : setting.stools) {
    auto model = model_of({plain_surface(stool_mesh(stool), Shading::finished)});
    if (const Result<> loaded = painter.load(*model, ModelRole::moving); !loaded) return loaded.error();
    surroundings.stools_.push_back({stool, std::move(model)});
  }
  if (setting.scenery) {
    if (const Result<> added = surroundings.add_scenery(setting, painter); !added) return added.error();
  }
  return surroundings;
}

Result<> Surroundings::add_scenery(const StageSetting& setting, Painter& painter) {
  scenery_ = setting.scenery;
  const Scenery& scenery = *scenery_;
  if (!scenery.structure && !scenery.set_model && !scenery.lighting && scenery.props.empty()) return {};
  for (std::size_t i = 0; i < scenery.props.size(); ++i) {
    Result<SetPiece> prop =
        SetPiece::of_prop(scenery.props[i], i < setting.carried.size() && setting.carried[i], painter);
    if (!prop) return prop.error();
    props_.push_back(std::move(*prop));
  }
  Result<SetPiece> set = SetPiece::of_set(scenery, painter);
  if (!set) return set.error();
  set_ = std::move(*set);
  return {};
}

/// A stool that arrives grows from the floor.
Instance Surroundings::instance_of(ShownStool& shown, Time time) {
  constexpr double growing_seconds = 0.3;
  const Stool& stool = shown.stool;
  const float size =
      stool.arrives ? ease(static_cast<float>(to_seconds(time - *stool.arrives) / growing_seconds)) : 1;
  if (size == 0) return {};
  const Vector3 foot(stool.position.x(), 0, stool.position.y());
  const auto grown = [&](const Vector3& point) -> Vector3 { return foot + size * (point - foot); };
  shown.vertices.clear();
  for (const Vertex& vertex : shown.model->surfaces.front().mesh.vertices)
    shown.vertices.push_back({grown(vertex.position), vertex.normal});
  std::vector<Capsule> capsules = stool_capsules(stool);
  for (Capsule& capsule : capsules) capsule = {grown(capsule.from), grown(capsule.to), size * capsule.radius};
  return {shown.model.get(), {{0, shown.vertices}}, std::move(capsules)};
}

Frame Surroundings::frame_at(const View& view, const StageMoment& moment, const Painter& painter) {
  Frame frame{view, Lights(scenery_ ? scenery_->lighting : std::nullopt, view)};
  frame.lights.background = background_;
  if (set_) {
    // What is just behind the subject stays sharp.
    if (scenery_->structure || scenery_->set_model) frame.focus = 1.15F * view.subject_distance + 0.3F;
    for (std::size_t i = 0; i < props_.size(); ++i) {
      const Prop& prop = scenery_->props[i];
      props_[i].move_to(i < moment.props.size() ? moment.props[i] : resting_pose(prop, prop));
      props_[i].add_to(frame, moment.time, painter);
    }
    set_->add_to(frame, moment.time, painter);
    frame.walls = set_->walls();
  }
  for (ShownStool& stool : stools_) frame.moving.push_back(instance_of(stool, moment.time));
  return frame;
}

}  // namespace troupe
