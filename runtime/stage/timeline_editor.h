#pragma once

#include "runtime/motion/ground_track.h"
#include "runtime/motion/prop_tracks.h"
#include "runtime/motion/travel.h"
#include "runtime/program/characters.h"
#include "runtime/social/roles/situation.h"
#include "runtime/stage/custody.h"
#include "runtime/stage/venue.h"

namespace troupe {

/// Moves that were added together.
struct AddedScript {
  std::uint64_t script = 0;
  Time end{};
};

/// Adds the actions of one move in turn, and the partner's part in a touch.
void add_in_turn(Move move, std::vector<Action> actions, Id<Actor> actor, std::vector<Move>& moves);

/// The directors' view of the timeline, and their only way of changing it.
class TimelineEditor {
 public:
  /// Moves refer to the library of `opening`.
  TimelineEditor(const Program& opening, Venue& venue);

  /// Takes in what has changed, and where everyone is.
  void look(Time now);

  Time now() const { return now_; }
  bool is_live() const { return venue_.is_live(); }
  bool is_voiced(const SpeechRequest& request) const { return venue_.is_voiced(request); }
  const std::shared_ptr<const Timeline>& timeline() const { return timeline_; }
  const Program& program() const { return timeline_->program(); }

  /// What the ids in a `Move` refer to.
  const Program& opening() const { return opening_; }
  const Library& move_library() const { return opening_.library; }

  const std::vector<Cue>& cues(Id<Actor> actor) const { return program().actors[actor.index].cues; }
  const Presence& presence(Id<Actor> actor) const { return cast_[actor.index]; }

  bool is_present(Id<Actor> actor) const { return presence(actor).ground.is_present_at(now_); }

  /// Whether a line to no one in particular carries. One from off the stage does, and so does a narrator's.
  bool is_in_earshot(Id<Actor> speaker, Id<Actor> hearer) const;

  /// The actors in their order, and then props and places.
  std::span<const roles::Thing> things() const { return things_; }
  const std::string& name(Id<Actor> actor) const { return things_[actor.index].name; }
  Vector2 position(Id<Actor> actor) const { return {things_[actor.index].x, things_[actor.index].z}; }
  float distance(Id<Actor> one, Id<Actor> other) const { return (position(one) - position(other)).norm(); }

  /// By its name in lower case.
  std::optional<Target> target(const std::string& name) const;
  Target target(Id<Actor> actor) const;

  /// Places in `things`, nearest first.
  std::vector<std::size_t> seen_by(Id<Actor> actor, const roles::Sight& sight) const;

  const std::vector<PropTrack>& prop_tracks() const { return tracks_; }

  Custody& custody(Id<Actor> actor) { return custodies_[actor.index]; }
  const Custody& custody(Id<Actor> actor) const { return custodies_[actor.index]; }
  /// How much of an actor the author and clients leave free.
  roles::Reach freedom(Id<Actor> actor) const;
  /// From when a new walk would change no step that is planned or has been seen.
  Time still_from(Id<Actor> actor) const;

  /// When the travel is over that is under way, or that a director has planned.
  Time travels_until(Id<Actor> actor) const;

  /// Schedules moves as one script. An error says what is in the way. With `is_wary`, a walk also fails if it
  /// would go through furniture or have to give way to someone.
  Result<AddedScript> add(Id<Actor> actor, std::span<const Move> moves, const Reason& reason, Time earliest,
                          bool is_wary = false);
  void amend(const Amendment& amendment);
  void stop(std::span<const Id<Actor>> actors, const std::set<std::uint64_t>& scripts);

 private:
  const Program& opening_;
  Venue& venue_;
  Time now_{};
  std::shared_ptr<const Timeline> timeline_;
  std::vector<Presence> cast_;
  std::vector<std::vector<Travel>> travels_;  ///< By actor and cue.
  std::vector<Custody> custodies_;
  std::vector<PropTrack> tracks_;
  std::vector<roles::Thing> things_;
  std::vector<Target> targets_;  ///< By thing.
};

}  // namespace troupe
