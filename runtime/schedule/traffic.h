#pragma once

#include "runtime/motion/journey.h"
#include "runtime/motion/obstruction.h"
#include "runtime/schedule/cast_plan.h"

namespace troupe {

/// How soon after the start of a walk whose way is still to be found its actor is taken to have left. With
/// none, the actor is taken to stay.
using DepartureDelay = std::optional<Time>;

/// Where everyone else is, for the actor of one open cue: a cue whose way is still to be found.
class Traffic {
 public:
  struct Encounter {
    std::size_t actor = 0;
    Time time{};
    bool walks = false;
  };

  Traffic(const CastPlan& plan, CueId id, DepartureDelay departure_delay);

  /// Whether someone comes to rest on a spot and stays, so that it is no use waiting for it.
  bool is_taken_for_good(const Vector2& spot) const;

  /// The first time that the actor would run into someone, on the route or while standing at its end.
  std::optional<Encounter> first_encounter(const Route& route) const;

  /// The patches of floor that a way must avoid to miss the encounter's actor.
  std::vector<FloorPatch> patches_for(const Encounter& encounter) const;

  /// The floor that a courteous walker keeps off on the way between two points: the personal space of those
  /// who stand by, and the space between two who face each other.
  std::vector<FloorPatch> social_spaces(const Vector2& from, const Vector2& to, Time time) const;

  /// From then on nobody else moves, as far as is planned.
  Time still_from() const { return still_from_; }

  /// Whether `first_encounter` has used up its budget of position checks, which grows with the cast.
  bool is_over_budget() const;

 private:
  float room_from(std::size_t actor) const;

  const CastPlan& plan_;
  std::size_t actor_;
  bool is_written_;
  Time stays_ = Time::max();  ///< How long the actor stays at the walk's end.
  Time still_from_{};
  Time routed_until_{};       ///< The end of the travel that cannot give way to this one.
  std::vector<Time> leaves_;  ///< By actor: when an open walk will have taken it from where it stands.
  float fastest_ = 0;         ///< Metres a second, of anyone.
  mutable std::size_t looks_ = 0;
};

}  // namespace troupe
