#pragma once

#include "runtime/social/roles/mind.h"
#include "runtime/stage/characters/beats.h"

namespace troupe::characters {

/// An action line that could not be carried out.
struct Failure {
  Time time{};
  Id<Actor> actor;
  Id<roles::Behaviour> behaviour;
  std::size_t step = 0;
  Error why;
};

/// What running the actors' behaviours leaves for the director.
struct BehaviourResults {
  std::vector<std::pair<Id<Actor>, Message>> messages;
  std::vector<std::pair<Id<Actor>, GroupAct>> acts;
  std::vector<Failure> failures;
  Time busy_until{};
};

/// Carries out what one mind intends. It plans one beat at a time, so that each beat uses the other actors'
/// latest positions.
class BehaviourRunner {
 public:
  /// No line is begun that would run past `end_time`.
  BehaviourRunner(const Characters& characters, const Character& character, TimelineEditor& editor,
                  const Voices& voices, Time end_time);

  /// Begins each beat that can begin now, and tells the mind when its intention is finished or has failed.
  void go_on(roles::Mind& mind, BehaviourResults& behaviour_results);

  /// Whom the next beat is waiting to touch or to speak to; for a line to nobody, the actor itself.
  std::optional<Id<Actor>> awaited() const;
  /// Interrupts what is under way.
  void stop();

 private:
  /// Nothing while it has to wait for the floor, or for someone to stand still.
  std::optional<Time> start_of(const Beat& beat) const;
  Result<bool> begin_beat(roles::Mind& mind, std::span<const RoleStep> steps,
                          BehaviourResults& behaviour_results);
  bool was_interrupted() const;
  void forget();

  const Characters& characters_;
  Id<Actor> actor_;
  TimelineEditor& editor_;
  BeatMaker maker_;
  Time end_time_;
  std::size_t next_step_ = 0;
  std::optional<Beat> beat_;
  Time waiting_since_{};
  AddedScript latest_;
  std::set<std::uint64_t> scripts_;
  std::set<Id<Actor>> moved_;
};

}  // namespace troupe::characters
