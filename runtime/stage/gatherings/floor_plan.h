#pragma once

#include "runtime/motion/journey.h"
#include "runtime/motion/obstruction.h"
#include "runtime/stage/gatherings/attendees.h"

namespace troupe::gatherings {

/// A walk, and where it takes its walker when.
struct Way {
  WalkAction walk;
  Route route;
};

/// Where every actor is and will be, as far as is decided. Each way is kept clear of those before it, and
/// ends with its walker standing for good, so no two can ever meet or wait for each other.
class FloorPlan {
 public:
  /// The least distance that is planned between two roots, in metres.
  static constexpr float bodily_room = 0.5F;

  explicit FloorPlan(const Attendees& attendees);

  /// Takes in what others have done to the timeline.
  void look();
  /// Puts the walks and the other pending cues on the timeline.
  void flush();
  /// Has the scheduler plan actions in turn, as it would a role's.
  Result<AddedScript> run_errand(Id<Actor> actor, std::vector<Action> actions, Time earliest,
                                 std::string rule);

  std::size_t size() const { return cast_.size(); }
  std::span<const Presence> cast() const { return cast_; }
  const Presence& presence(std::size_t actor) const { return cast_[actor]; }

  /// When an actor's last planned step ends. The next three describe the actor from then on.
  Time still_from(std::size_t actor) const { return still_from_[actor]; }
  Placement rest(std::size_t actor) const { return cast_[actor].ground.place_at(still_from_[actor]); }
  Vector2 resting_middle(std::size_t actor) const { return body_middle(cast_[actor], still_from_[actor]); }
  bool is_seated(std::size_t actor) const {
    return cast_[actor].ground.seating_at(still_from_[actor]).depth > 0;
  }

  /// The furniture in this actor's way, with each patch grown by the radius of the actor's body.
  const std::vector<FloorPatch>& furniture(std::size_t actor) const { return furniture_[actor]; }

  /// Metres to spare between a body at that point and the nearest furniture.
  float clearance(std::size_t actor, const Vector2& point) const;

  /// The floor that the gathering keeps to is an oval round where it began, wide and shallow as a stage is.
  const Vector2& middle() const { return middle_; }
  const Vector2& reach() const { return reach_; }
  float beyond_reach(const Vector2& point) const {
    return std::max(0.0F, (point - middle_).cwiseQuotient(reach_).norm() - 1);
  }

  /// Plans a walk from where the actor rests. `start` must not be before `still_from(actor)`.
  Way way_of(std::size_t actor, WalkAction walk, Time start) const;

  /// When an actor on that route, or standing at its end, first comes nearer to another than `room`, or than
  /// it was at the start.
  std::optional<Time> first_within(const Route& route, std::size_t other, float room, Time until) const;

  bool is_safe(std::size_t actor, const Route& route) const;

  void commit(std::size_t actor, const Way& way, std::string rule);

  /// The space between two who stand together, in which no one else is to stop.
  struct Talk {
    std::array<std::size_t, 2> actors;
    FloorPatch patch;
  };
  std::vector<Talk> talks() const;

  bool are_together(std::size_t a, std::size_t b) const { return formation_[a] == formation_[b]; }
  void unite(std::size_t actor, std::size_t with) { formation_[actor] = formation_[with]; }
  /// Lays the floor round those who are there, as the gathering begins.
  void centre_on_people();
  void detach(std::size_t actor) { formation_[actor] = formations_++; }

  Amendment pending;

 private:
  const Attendees& attendees_;
  std::shared_ptr<const Timeline> seen_;
  std::vector<Presence> cast_;
  std::vector<Time> still_from_;
  std::vector<std::vector<FloorPatch>> furniture_;
  std::vector<std::size_t> formation_;  ///< By actor: a number shared by all who stand together.
  std::size_t formations_ = 0;
  Vector2 middle_ = Vector2::Zero();
  Vector2 reach_ = Vector2::Ones();
};

}  // namespace troupe::gatherings
