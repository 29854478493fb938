#include "compiler/screenplay/marks.h"

#include <fmt/core.h>

#include "runtime/scenery/resting_spots.h"

namespace troupe::screenplay {
namespace {

/// Lengths are metres.
struct Marking {
  float step = 0.8F;
  float short_step = 0.55F;   ///< A share of that, toward one who may stand near,
  float turning_step = 0.3F;  ///< and in turning away.
  float turned_back = radians(140);
  float onto_top = 0.1F;  ///< From the edge of a desk that is sat on.
  Vector3 body = {0.45F, 1.7F, 0.45F};
  Vector3 ledge = {0.7F, 0.01F, 0.16F};
  float highest_ledge = 1.4F;
  float from_door = 0.55F;
  float knee_room = 0.35F;
  float highest_table = 0.8F;
  float along_wall = 0.2F;
  float furniture_room = 0.45F;  ///< From its middle to any other.
  float frontmost = 3.5F;        ///< Beyond this the camera seldom looks.
};

const Marking marking;

XmlElement& set_measures(XmlElement& prop, const std::array<const char*, 3>& names, const Vector3& values) {
  for (std::size_t i = 0; i < names.size(); ++i)
    prop.set(names[i], fmt::format("{:.2f}", values[static_cast<Eigen::Index>(i)]));
  return prop;
}

XmlElement& set_place(XmlElement& prop, const Placement& place, float lift) {
  return set_measures(prop, {"x", "y", "z"}, {place.position.x(), lift, place.position.y()})
      .set("heading", fmt::format("{:.0f}", degrees(wrap_angle(place.heading))));
}

XmlElement& add_unseen(const char* kind, const Placement& place, float lift, Room& room, const Span& span) {
  return set_place(room.add_prop(kind, {}, span), place, lift);
}

Placement placement_of(const XmlElement& prop) {
  return {{prop.number_or("x", 0), prop.number_or("z", 0)}, radians(prop.number_or("heading", 0))};
}

/// No wall parts it from the middle, as one does a corridor.
bool is_in_the_room(const Vector2& point, const Room& room) {
  return std::ranges::none_of(room.layout().obstacles, [&](const Obstacle& each) {
    const auto side_of = [&](const Vector2& other) {
      return turned(other - each.place.position, -each.place.heading);
    };
    return each.name == "wall" && side_of(point).y() < 0 && side_of(Vector2::Zero()).y() > 0 &&
           std::abs(each.place.position.dot(turned({0, 1}, each.place.heading))) > marking.step;
  });
}

/// With room to stand before it, and off every place.
bool is_free_for_furniture(const Placement& spot, const Room& room) {
  const Vector2 before = spot.position + turned({0, marking.step}, spot.heading);
  const auto is_in = [&](const Obstacle& each) {
    return each.bottom < marking.body.y() &&
           ((each.name != "wall" && distance_to(each, spot.position) < marking.furniture_room) ||
            distance_to(each, before) < marking.furniture_room);
  };
  const auto is_on = [&](const Place& each) {
    return (each.stand.position - spot.position).norm() < marking.step + (each.outside ? marking.step : 0);
  };
  const auto is_taken = [&](const XmlElement& each) {
    return each.value("x") != nullptr &&
           (placement_of(each).position - spot.position).norm() < 2 * marking.furniture_room;
  };
  return is_in_the_room(before, room) && before.norm() < spot.position.norm() &&
         spot.position.y() < marking.frontmost && std::ranges::none_of(room.layout().obstacles, is_in) &&
         std::ranges::none_of(room.layout().places, is_on) && std::ranges::none_of(room.props, is_taken);
}

}  // namespace

void stand_by_a_wall(XmlElement& prop, float depth, const Room& room) {
  std::optional<Placement> best;
  for (const Obstacle& wall : room.layout().obstacles) {
    const int steps =
        wall.name == "wall"
            ? static_cast<int>((wall.half_size.x() - marking.furniture_room) / marking.along_wall)
            : -1;
    for (int i = -steps; i <= steps; ++i) {
      const Vector2 offset(marking.along_wall * static_cast<float>(i), wall.half_size.y() + depth / 2);
      const Placement spot{wall.place.position + turned(offset, wall.place.heading), wall.place.heading};
      if ((!best || spot.position.y() < best->position.y()) && is_free_for_furniture(spot, room)) best = spot;
    }
  }
  if (best) set_place(prop, *best, 0);
}

std::optional<Placement> stand_at(const std::string& place, Room& room) {
  if (const Place* own = room.find_place(place)) return own->stand;
  const XmlElement* prop = room.prop(place);
  if (prop == nullptr) return std::nullopt;
  Placement spot = placement_of(*prop);
  if (is_among(prop->text_or("kind"), "floor_mark perch")) return spot;
  return Placement{spot.position + turned({0, marking.step}, spot.heading), spot.heading + pi};
}

std::string mark_beside(const Placement& from, std::string_view way, Room& room, const Span& span) {
  const Vector2 step = way == "aside"   ? Vector2(1, 0)
                       : way == "about" ? Vector2(0, -marking.turning_step)
                                        : Vector2(0, way == "back"      ? -1
                                                     : way == "forward" ? marking.short_step
                                                                        : 1);
  const Vector2 wished = from.position + turned(marking.step * step, from.heading);
  const Vector2 spot = spot_on_floor(room.layout(), marking.body, wished).value_or(wished);
  // A back is turned so that the camera still has the face.
  const float away =
      from.heading + (way == "about" ? -std::copysign(marking.turned_back, wrap_angle(from.heading)) : 0);
  return add_unseen("floor_mark", {spot, away}, 0, room, span).text_or("id");
}

std::optional<std::string> perch_on(const std::string& top, Room& room, const Span& span) {
  const auto found = std::ranges::find(room.layout().tabletops, top, &Tabletop::name);
  if (found == room.layout().tabletops.end()) return std::nullopt;
  // Of the sides with free floor before them, the one that is nearest to the front is best seen.
  std::optional<Placement> best;
  for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
    const float heading = found->place.heading + quarter * pi / 2;
    const float half = std::fmod(quarter, 2.0F) == 0 ? found->half_size.y() : found->half_size.x();
    const Vector2 before = found->place.position + turned({0, half + marking.furniture_room}, heading);
    const std::optional<Vector2> free = spot_on_floor(room.layout(), marking.body, before);
    if (free && (*free - before).norm() < marking.along_wall &&
        (!best || std::cos(heading) > std::cos(best->heading)))
      best = Placement{found->place.position + turned({0, half - marking.onto_top}, heading), heading};
  }
  if (!best) return std::nullopt;
  return add_unseen("perch", *best, 0, room, span)
      .set("height", fmt::format("{:.2f}", found->height))
      .text_or("id");
}

std::string mark_at_door(const Place& door, Room& room, const Span& span) {
  const Vector2 spot = on_floor(door.sight) + turned({0, marking.from_door}, door.stand.heading);
  return add_unseen("floor_mark", {spot, door.stand.heading + pi}, 0, room, span).text_or("id");
}

std::string seat_at(const Place& place, Room& room, const Span& span) {
  const char* kind = place.sight.y() > marking.highest_table ? "stool" : "chair";
  const Vector2 spot = place.stand.position - turned({0, marking.knee_room}, place.stand.heading);
  return set_place(room.add_prop(kind, {}, span), {spot, place.stand.heading}, 0).text_or("id");
}

std::string outline_of(const Obstacle& fitting, Room& room, const Span& span) {
  if (room.prop(fitting.name) != nullptr) return fitting.name;
  const Vector3 size(2 * fitting.half_size.x(), fitting.top - fitting.bottom, 2 * fitting.half_size.y());
  set_measures(add_unseen("outline", fitting.place, fitting.bottom, room, span), {"width", "height", "depth"},
               size)
      .set("id", fitting.name);
  return fitting.name;
}

std::string support_at(const std::string& place, Room& room, const Span& span) {
  const std::optional<double> height = parse_number(room.lexicon().meaning("ledges", place).value_or(""));
  // A fitting such as a printer has no top of its own.
  if (const XmlElement* fitting = room.prop(place); fitting != nullptr &&
                                                    fitting->text_or("kind") == "outline" &&
                                                    fitting->number_or("height", 0) > marking.ledge.y()) {
    std::string id = place + "_ledge";
    if (room.prop(id) != nullptr) return id;
    const Vector3 size(fitting->number_or("width", 0), marking.ledge.y(), fitting->number_or("depth", 0));
    const float top = fitting->number_or("y", 0) + fitting->number_or("height", 0);
    if (top > marking.highest_ledge) return place;
    set_measures(add_unseen("outline", placement_of(*fitting), top, room, span), {"width", "height", "depth"},
                 size)
        .set("id", id);
    return id;
  }
  const Place* shelves = height ? room.find_place(place) : nullptr;
  if (shelves == nullptr) return place;
  std::string id = place + "_ledge";
  if (room.prop(id) != nullptr) return id;
  const Placement front{on_floor(shelves->sight) - turned({0, marking.ledge.z() / 2}, shelves->stand.heading),
                        shelves->stand.heading + pi};
  set_measures(add_unseen("outline", front, static_cast<float>(*height), room, span),
               {"width", "height", "depth"}, marking.ledge)
      .set("id", id);
  return id;
}

}  // namespace troupe::screenplay
