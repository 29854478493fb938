#include "runtime/camera/exhibit.h"

#include "runtime/camera/sight_lines.h"

namespace troupe {
namespace {

/// Metres from the middle of an exhibit: the least that each kind of shot shows.
struct Surroundings {
  float close = 0.16F;
  float medium = 0.35F;
  float wide = 1.4F;
  float bare_place = 0.9F;  ///< The size that is taken for a place with no furniture, such as a door.
};

constexpr Surroundings exhibit_room;

Exhibit exhibit_of_place(const Target& target, const Scenery& scenery) {
  Exhibit exhibit{target.name, target.point.value_or(Vector3::Zero()),
                  exhibit_room.bare_place * Vector3(0.7F, 1, 0.1F)};
  const auto place = std::ranges::find(scenery.places, target.name, &Place::name);
  if (place == scenery.places.end()) return exhibit;
  const Vector2 to_viewer = place->stand.position - on_floor(place->sight);
  exhibit.heading = to_viewer.norm() > 0.1F ? heading_of(to_viewer) : place->stand.heading;
  // A set may have several things of one name, and one thing may be several boxes.
  const Placement front{on_floor(place->sight), exhibit.heading};
  Eigen::AlignedBox3f box;
  for (const Obstacle& part : scenery.obstacles) {
    if (part.name != target.name || (part.place.position - front.position).norm() > part.half_size.norm())
      continue;
    for (const float x : {-1.0F, 1.0F}) {
      for (const float z : {-1.0F, 1.0F}) {
        const Vector2 corner =
            part.place.position + turned(part.half_size.cwiseProduct(Vector2(x, z)), part.place.heading);
        for (const float y : {part.bottom, part.top})
          box.extend(seen_from(front, Vector3(corner.x(), y, corner.y())));
      }
    }
  }
  if (box.isEmpty()) return exhibit;
  const Vector2 middle = front.position + turned(on_floor(box.center()), front.heading);
  exhibit.centre = {middle.x(), box.center().y(), middle.y()};
  exhibit.half_size = box.sizes() / 2;
  return exhibit;
}

}  // namespace

Vector3 Exhibit::point(const Vector3& shares) const {
  return centre + turn_about(Vector3::UnitY(), heading) * Vector3(half_size.cwiseProduct(shares));
}

Exhibit exhibit_of(const Prop& prop, const StandIns& stand_ins, Time time) {
  const JointFrame frame = stand_ins.at(prop, time);
  std::optional<Vector3> read_from;
  if (prop.page && !prop.showings.empty()) {
    const Rotation page = frame.rotation * prop.page->rotation;
    read_from = page * Vector3(0, -0.6F * std::max((page * Vector3::UnitZ()).y(), 0.0F), 1);
  }
  // One that can be held turns with the wrist, and has no front to speak of.
  return {prop.id,
          frame.position + frame.rotation * Vector3(0, prop.size.y() / 2, 0),
          prop.grip ? Vector3(Vector3::Constant(prop.size.maxCoeff() / 2)) : Vector3(prop.size / 2),
          prop.grip ? 0 : prop.heading,
          prop.page && !prop.grip,
          prop.grip.has_value(),
          read_from};
}

std::optional<Exhibit> exhibit_of(const Shot& shot, const StandIns& stand_ins, Time time) {
  if (!has_exhibit(shot)) return std::nullopt;
  const Scenery* scenery = stand_ins.program().scenery.get();
  if (scenery == nullptr) return exhibit_of_place(*shot.look, Scenery());
  const Prop* prop = prop_named(scenery, shot.look->name);
  return prop != nullptr ? exhibit_of(*prop, stand_ins, time) : exhibit_of_place(*shot.look, *scenery);
}

void hold_exhibit(Exhibit exhibit, const Vector3& drift, ShotKind kind, bool is_alone, Composition& wanted) {
  exhibit.centre -= drift;
  // By itself it keeps above the subtitles as a face does, unless it is to fill the picture.
  std::vector<Ball>& corners = is_alone && kind == ShotKind::medium ? wanted.faces : wanted.rest;
  const Eigen::AlignedBox3f unit(-Vector3::Ones(), Vector3::Ones());
  for (int corner = 0; corner < 8; ++corner)
    corners.push_back({exhibit.point(unit.corner(static_cast<Eigen::AlignedBox3f::CornerType>(corner))), 0});
  if (!is_alone) return;
  wanted.faces.push_back({exhibit.centre, 0});
  wanted.rest.push_back({exhibit.centre, kind == ShotKind::close  ? exhibit_room.close
                                         : kind == ShotKind::wide ? exhibit_room.wide
                                                                  : exhibit_room.medium});
}

float hidden_share(const Exhibit& exhibit, std::span<const Silhouette> cast,
                   std::span<const Obstacle* const> obstacles, const Vector3& eye) {
  constexpr std::array<float, 3> across = {-0.7F, 0, 0.7F};
  // Only a screen must be seen to its lower edge; a table may stand behind its chairs.
  const std::array<float, 2> up = {exhibit.is_flat ? -0.7F : 0.5F, 0.9F};
  float hidden = 0;
  for (const float x : across) {
    for (const float y : up) {
      const Ball spot{exhibit.point({x, y, 0}), 0.2F * exhibit.half_size.x()};
      const auto stands_before = [&](const Silhouette& body) { return covers(body, spot, eye); };
      const auto blocks = [&](const Obstacle* obstacle) {
        return lies_between(*obstacle, 0, eye, spot.centre) && obstacle->name != exhibit.name &&
               !lies_between(*obstacle, 0.02F, spot.centre, spot.centre);
      };
      if (std::ranges::any_of(cast, stands_before) || std::ranges::any_of(obstacles, blocks)) ++hidden;
    }
  }
  return hidden / static_cast<float>(across.size() * up.size());
}

}  // namespace troupe
