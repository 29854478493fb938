#include "runtime/stage/gatherings/strolling.h"

#include "runtime/stage/gatherings/layout.h"

namespace troupe::gatherings {
namespace {

/// Lengths are metres.
struct Idling {
  float ample_room = 0.9F;     ///< Beyond the least from others.
  float wandering = 0.25F;     ///< How often one who has room moves all the same.
  float worth_a_walk = 0.25F;  ///< In comfort.
  float astray = 0.8F;         ///< Of the floor's reach, beyond it.
  int spots = 24;
  float widest_turn = radians(35);
  float within_notice = 1.5F;  ///< The user ends a walk facing whoever is this near.
};

constexpr Idling idling;

}  // namespace

float Strolling::comfort_at(std::size_t person, const Vector2& point) const {
  const std::size_t actor = attendees_.actor_index(person);
  if (spare_room(floor_, actor, point, {}) < 0) return -HUGE_VALF;
  float comfort = idling.ample_room;
  for (std::size_t other = 0; other < attendees_.size(); ++other) {
    if (other == person || !attendees_.is_present(other)) continue;
    const Vector2 apart = mingling_.position(other) - point;
    // One keeps further from those one dislikes.
    const auto coolness = static_cast<float>(std::max(0.0, 0.5 - mingling_.scores(person, other).immediacy));
    comfort = std::min(comfort, apart.norm() - 0.75F - 8 * coolness);
  }
  return comfort - 3 * floor_.beyond_reach(point) - 0.6F * hiding_at(floor_, actor, point);
}

float Strolling::heading_into_room(std::size_t person, const Vector2& point) {
  // The audience is in the room too.
  return heading_of(floor_.middle() + Vector2(0, 3 * floor_.reach().y()) - point) +
         attendees_.dice(person, "strolling").between(-idling.widest_turn, idling.widest_turn);
}

void Strolling::pass_time(std::size_t person, Time now) {
  Dice& dice = attendees_.dice(person, "strolling");
  const Vector2 here = mingling_.position(person);
  const float present = std::max(comfort_at(person, here), -2.0F);
  float best = present + (dice.chance(idling.wandering) ? -1.0F : 1.0F) * idling.worth_a_walk;
  std::optional<Vector2> goal;
  for (int i = 0; i < idling.spots; ++i) {
    const float distance = dice.between(1, 2.8F);
    const Vector2 spot = here + turned({0, distance}, dice.between(-pi, pi));
    const float comfort = comfort_at(person, spot) - 0.1F * distance;
    if (comfort > best) std::tie(best, goal) = std::pair(comfort, spot);
  }
  // One who has come in, or has been sent away, makes for the others.
  if (floor_.beyond_reach(here) > idling.astray) goal = spot_on_floor(person);
  if (goal && mingling_.go_to(person, {*goal, heading_into_room(person, *goal)}, now, "stroll")) {
    attendees_.note(person, roles::Happening::moves, "to another spot", "it is alone");
    return;
  }
  const float heading = heading_into_room(person, here);
  if (std::abs(wrap_angle(heading - floor_.rest(attendees_.actor_index(person)).heading)) > radians(30))
    mingling_.go_to(person, {here, heading}, now, "face elsewhere");
}

std::optional<Vector2> Strolling::spot_on_floor(std::size_t person) {
  Dice& dice = attendees_.dice(person, "strolling");
  std::optional<Vector2> best;
  float most = -HUGE_VALF;
  for (int i = 0; i < idling.spots; ++i) {
    const Vector2 spot =
        floor_.middle() + turned({0, dice.roll()}, dice.between(-pi, pi)).cwiseProduct(floor_.reach());
    const float comfort = comfort_at(person, spot) - 0.3F * (spot - mingling_.position(person)).norm();
    if (comfort > most) std::tie(most, best) = std::pair(comfort, spot);
  }
  return best;
}

void Strolling::go_out(std::size_t person, Time earliest) {
  const Vector2 here = mingling_.position(person);
  Vector2 exit = floor_.middle() + (here - floor_.middle()).normalized() * (floor_.reach().x() + 2);
  if (const auto& scenery = attendees_.program.scenery) {
    const auto door = std::ranges::find(scenery->places, "door", &Place::name);
    if (door != scenery->places.end()) exit = door->stand.position;
  }
  go_near(person, exit, floor_.middle(), earliest, "leave");
}

void Strolling::go_where_sent(std::size_t person, const Vector2& goal, Time earliest) {
  Vector2 behind = mingling_.position(person);
  float nearest = idling.within_notice;
  for (std::size_t other = 0; other < attendees_.size(); ++other) {
    const Vector2 away = goal - mingling_.position(other);
    if (other != person && away.norm() < nearest)
      std::tie(nearest, behind) = std::pair(away.norm(), goal + 9 * away);
  }
  go_near(person, goal, behind, earliest, "sent by the user");
}

void Strolling::go_near(std::size_t person, const Vector2& goal, const Vector2& behind, Time earliest,
                        const std::string& rule) {
  for (int ring = 0; ring < 4; ++ring) {
    for (int step = 0; step < (ring == 0 ? 1 : 8); ++step) {
      const Vector2 spot =
          goal + turned({0, 0.8F * static_cast<float>(ring)}, static_cast<float>(step) * pi / 4);
      if (spare_room(floor_, attendees_.actor_index(person), spot, {}) > 0 &&
          mingling_.go_to(person, {spot, heading_of(spot - behind)}, earliest, rule))
        return;
    }
  }
}

}  // namespace troupe::gatherings
