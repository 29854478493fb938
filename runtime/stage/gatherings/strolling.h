#pragma once

#include "runtime/stage/gatherings/mingling.h"

namespace troupe::gatherings {

/// Where people go and turn while they are alone.
class Strolling {
 public:
  Strolling(const Attendees& attendees, const FloorPlan& floor, Mingling& mingling)
      : attendees_(attendees), floor_(floor), mingling_(mingling) {}

  /// Has a person move away from others who are near, or else turn on the spot or now and then wander.
  void pass_time(std::size_t person, Time now);

  /// Has a person leave: by the set's door if there is one, or else away from the middle of the floor.
  void go_out(std::size_t person, Time earliest);

  void go_where_sent(std::size_t person, const Vector2& goal, Time earliest);

  /// Where one who gets up from a seat would be at ease; nothing if there is no room.
  std::optional<Vector2> spot_on_floor(std::size_t person);

 private:
  /// To the first free spot round `goal`, ending with its back to `behind`.
  void go_near(std::size_t person, const Vector2& goal, const Vector2& behind, Time earliest,
               const std::string& rule);
  float comfort_at(std::size_t person, const Vector2& point) const;
  float heading_into_room(std::size_t person, const Vector2& point);

  const Attendees& attendees_;
  const FloorPlan& floor_;
  Mingling& mingling_;
};

}  // namespace troupe::gatherings
