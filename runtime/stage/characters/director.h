#pragma once

#include <deque>

#include "runtime/stage/characters/behaviour_runner.h"
#include "runtime/stage/characters/demeanour_director.h"
#include "runtime/stage/stimuli.h"

namespace troupe::characters {

/// What keeps a scene from being played.
struct RuleFault {
  Error error;
  std::vector<Id<roles::Behaviour>> behaviours;
};

/// Has each character perceive, decide and act, once a tick.
class Director {
 public:
  /// The editor's opening must have characters. No spoken line runs past `end_time`.
  Director(TimelineEditor& editor, roles::Trace& trace, const Voices& voices, Time end_time);
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  /// Runs one tick. An actor whose rules loop without end is reported, and no longer acts on its roles.
  std::optional<RuleFault> step(std::span<const Stimulus> stimuli);

  /// An actor who is driven keeps its role and its demeanour, but chooses no behaviour.
  void drive(Id<Actor> actor, bool is_driven);

  /// Sets a parameter of an actor's network, as a command would. False where the actor has no demeanour.
  bool adjust(Id<Actor> actor, const demeanour::Setting& setting);

  /// Of each term of an actor's network; none where it has no demeanour.
  std::span<const double> attitudes_of(Id<Actor> actor) const;

  /// The caller may empty them once it has read them.
  BehaviourResults& behaviour_results() { return behaviour_results_; }

  std::optional<Id<roles::Behaviour>> last_chosen() const { return last_chosen_; }

  /// Everyone's profile with what commands have changed, as the text of a `.demeanour` file.
  std::string changed_profiles(demeanour::ProfileLevel into) const;

 private:
  struct CharacterState {
    Id<Actor> actor;
    std::optional<roles::Mind> mind;
    std::optional<BehaviourRunner> runner;
    std::optional<demeanour::Controller> controller;
    std::optional<DemeanourDirector> demeanour_director;
    std::optional<Id<Actor>> partner;
    Time last_exchange{};
    DemeanourDirector::Situation situation;
    std::vector<std::size_t> seen;
  };

  void notice(const Stimulus& stimulus);
  void take_in_act(const Stimulus& stimulus, CharacterState& other, bool is_addressed);
  void note_custody();
  void obey(CharacterState& player, const std::string& text);
  void introduce(CharacterState& sender, CharacterState& receiver);
  void deliver_messages();
  void look_round(CharacterState& player);
  std::optional<RuleFault> act(CharacterState& player);
  DemeanourDirector::Situation situation_of(const CharacterState& player) const;
  demeanour::Context context_of(const CharacterState& player) const;
  void update_networks();
  Disposition disposition_of(const CharacterState& player) const;
  void carry(CharacterState& player);
  roles::TraceEntry& note(const CharacterState& player, roles::Happening kind, std::string what);

  const Program& opening_;
  const Characters& characters_;
  TimelineEditor& editor_;
  roles::Trace& trace_;
  BehaviourResults behaviour_results_;
  std::deque<CharacterState> players_;  ///< By actor.
  std::optional<Id<roles::Behaviour>> last_chosen_;
};

}  // namespace troupe::characters
