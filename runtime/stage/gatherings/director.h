#pragma once

#include "runtime/social/groups/sociogram.h"
#include "runtime/stage/gatherings/body_language.h"
#include "runtime/stage/gatherings/conduct.h"
#include "runtime/stage/stimuli.h"

namespace troupe::gatherings {

/// An act that the gathering is to perform, though its engine has not chosen it.
struct SuppliedAct {
  Id<Actor> from;
  std::optional<Id<Actor>> to;  ///< With none, it is to the whole group.
  social::Category category = social::Category::show_solidarity;
  std::optional<double> success;  ///< With none, it is drawn.
  std::string_view why;           ///< A literal, for the trace.
};

/// Runs a group's engine with its members on the floor, a tick at a time. It decides for a tick ahead of the
/// stage, so that its cues are in time on a real clock.
class Director {
 public:
  /// With no `voices`, phrases are only mouthed.
  Director(const Gathering& gathering, social::GroupEngine& engine, TimelineEditor& editor,
           const DeferredCues& deferred, roles::Trace& trace, const Voices* voices);
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  void step(std::span<const Stimulus> stimuli);

  bool has(Id<Actor> actor) const { return people_.person_of(actor).has_value(); }
  const Attendees& people() const { return people_; }
  Talk& talk() { return crew_.talk; }
  const Result<>& status() const { return crew_.talk.status(); }
  /// The acts that have been seen to end since the last time.
  std::vector<PerformedAct> take_performed();

  /// It is performed as soon as its parties are free of loans and of earlier such acts.
  void supply(const SuppliedAct& act);
  /// Begins it between two ticks, whatever the group was doing. Returns when its words will begin.
  Result<Time> interpose(const SuppliedAct& act);
  /// Has an actor walk to a point of the floor.
  void send(Id<Actor> actor, const Vector2& goal);
  /// Gives the engine's newest member a body.
  void admit(Id<Actor> actor);
  /// Multiplies the tempo. At 0 no act begins.
  void set_speed(double speed) { speed_ = speed; }
  /// Has the standings tell how this actor and the others feel about each other.
  void watch_for(Id<Actor> user) { user_ = people_.person_of(user); }

  /// Ahead of a render, once the scene has been played: adds the body language to its program, the
  /// relationships to its society, and to `gathered` each actor's time in the gathering.
  Log finish(Program& program, social::Society& society, std::vector<std::vector<Interval>>& gathered);

 private:
  struct Waiting {
    SuppliedAct act;
    Time since{};
  };

  void open();
  void close();
  void feel(const Stimulus& stimulus);
  void follow_events();
  void start_waiting_acts();
  std::optional<Time> begin(const SuppliedAct& act);
  People parties_to(const SuppliedAct& act) const;
  void run_engine(Time passed);
  void note_standing();

  const DeferredCues& deferred_;
  Attendees people_;
  Crew crew_;
  Turns turns_;
  Conduct conduct_;
  LiveBodyLanguage live_;
  social::Sociogram sociogram_;
  std::vector<Waiting> waiting_;
  std::size_t next_event_ = 0;
  std::optional<std::size_t> user_;
  double speed_ = 1;
  Time now_{};
  Time owed_{};  ///< Of the group's time, which is less than a step.
  enum class Phase : std::uint8_t { before, during, after };
  Phase phase_ = Phase::before;
};

}  // namespace troupe::gatherings
