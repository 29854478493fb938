#include "player/render/surroundings.h"

#include "runtime/scenery/sets.h"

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
  for (const Stool& stool : setting.stools) {
    auto model = model_of({plain_surface(stool_mesh(stool), Shading::finished)});
    if (const Result<> loaded = painter.load(*model); !loaded) return loaded.error();
    surroundings.stools_.push_back({stool, std::move(model)});
  }
  if (setting.scenery) {
    if (const Result<> added = surroundings.add_scenery(setting, painter); !added) return added.error();
  }
  return surroundings;
}

Result<> Surroundings::add_scenery(const StageSetting& setting, Painter& painter) {
  const Scenery& scenery = *setting.scenery;
  has_set_ = scenery.structure || scenery.set_model;
  for (std::size_t i = 0; i < scenery.props.size(); ++i) {
    const bool is_carried = i < setting.carried.size() && setting.carried[i];
    Result<SetPiece> prop = SetPiece::of_prop(scenery.props[i], is_carried, painter);
    if (!prop) return prop.error();
    if (is_carried) {
      carried_.emplace(i, std::move(*prop));
    } else {
      still_.push_back(std::move(*prop));
    }
  }
  if (!has_set_) return {};
  Result<SetPiece> set = SetPiece::of_set(scenery, painter);
  if (!set) return set.error();
  still_.push_back(std::move(*set));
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

void Surroundings::add_to(Frame& frame, const StageMoment& moment) {
  // What is just behind the subject stays sharp, and so does a screen, which is there to be read.
  float focus = 1.15F * frame.view.subject_distance + 0.3F;
  for (SetPiece& piece : still_) {
    piece.add_to(frame.still, frame.view, moment.time);
    focus = std::max(focus, piece.picture_distance(frame.view));
  }
  if (has_set_) frame.focus = focus;
  for (auto& [prop, piece] : carried_) {
    if (!moment.props[prop].is_seen) continue;
    piece.move_to(moment.props[prop]);
    piece.add_to(frame.moving, frame.view, moment.time);
  }
  for (ShownStool& stool : stools_) frame.moving.push_back(instance_of(stool, moment.time));
}

}  // namespace troupe
