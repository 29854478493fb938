#pragma once

#include "runtime/program/prop.h"

namespace troupe {

/// Something that can be named as a target: a spot to stand on, a seat, a prop or a part of the set.
struct Place {
  std::string name;
  /// Where one stands at it, and which way one then faces. For a seat, its middle when it is pulled out.
  Placement stand;
  Vector3 sight = Vector3::Zero();  ///< What one looks or points at.
  std::optional<float> seat_height;
  std::optional<Placement>
      berth;  ///< Where the hips of one who lies on it are, and which way the feet point.
  std::optional<Vector2> outside;  ///< For a way in and out: the spot beyond it that is out of sight.
};

/// An upright box that nobody walks or sees through.
struct Obstacle {
  std::string name;
  Placement place;  ///< Of its middle.
  Vector2 half_size;
  float bottom = 0;
  float top = 0;
};

/// A level surface that things rest on, and that hands keep above.
struct Tabletop {
  std::string name;
  Placement place;  ///< Of its middle.
  Vector2 half_size = Vector2::Zero();
  float height = 0;
  bool is_round = false;
  bool has_knee_room = false;
};

/// What actors know of a set or a prop.
struct Layout {
  std::vector<Place> places;
  std::vector<Obstacle> obstacles;
  std::vector<Tabletop> tabletops;
};

/// Where a scene is played. Its layout is that of the set and the props together, in which the place called
/// `middle` is where people gather.
struct Scenery : Layout {
  std::string set = "studio";
  std::shared_ptr<const Structure>
      structure;  ///< Null for a set with nothing in it. A model has at most its outer walls.
  std::optional<ModelAsset> set_model;
  std::optional<Lighting> lighting;  ///< With none, the studio's by day.
  std::vector<Prop> props;
  std::optional<Colour> background;  ///< In place of the studio's floor and sky.
  bool is_transparent = false;       ///< The background is left out of a format that can do without one.
};

/// Null where the scenery has none of that name.
const Place* place_named(const Scenery* scenery, std::string_view name);
const Prop* prop_named(const Scenery* scenery, std::string_view id);

inline std::span<const Prop> props_of(const Scenery* scenery) {
  return scenery != nullptr ? std::span(scenery->props) : std::span<const Prop>();
}

/// From a point of the floor to the outline, in metres; negative inside it.
float distance_to(const Tabletop& tabletop, const Vector2& point);

/// Sitting on a seat, or lying on it.
SitAction sitting_on(const Place& seat, const Scenery& scenery, Stance stance = Stance::sit);

}  // namespace troupe
