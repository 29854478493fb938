#pragma once

#include "runtime/stage/gatherings/mingling.h"

namespace troupe::gatherings {

/// Where people go and turn while they are alone.
class Strolling {
 public:
  Strolling(const Attendees& attendees, const FloorPlan& floor, Mingling& mingling);

  /// Moves off if it stands by others, and otherwise only turns, or now and then wanders.
  void pass_time(std::size_t person, Time now);

  /// To the door, if the set has one.
  void go_out(std::size_t person, Time earliest);

  void go_where_sent(std::size_t person, const Vector2& goal, Time earliest);

 private:
  /// To the first free spot round `goal`, ending with its back to `behind`.
  void go_near(std::size_t person, const Vector2& goal, const Vector2& behind, Time earliest,
               const std::string& rule);
  float comfort_at(std::size_t person, const Vector2& point) const;
  float heading_into_room(std::size_t person, const Vector2& point);

  const Attendees& attendees_;
  const FloorPlan& floor_;
  Mingling& mingling_;
  std::vector<Dice> dice_;
};

}  // namespace troupe::gatherings
