#pragma once

#include <deque>

#include "runtime/stage/characters/conduct.h"
#include "runtime/stage/characters/demeanour_director.h"
#include "runtime/stage/characters/signs.h"

namespace troupe::characters {

/// What keeps a scene from being played.
struct RuleFault {
  Error error;
  std::vector<Id<roles::Behaviour>> behaviours;
};

/// Has each character perceive, decide and act, once a tick.
class Director {
 public:
  /// `opening` must have characters, and must outlive the director. No spoken line runs past `curtain`.
  Director(const Program& opening, Venue& venue, const Voices& voices, Time curtain = Time::max());
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  /// Runs one tick. An actor whose rules loop without end is reported, and no longer acts on its roles.
  std::optional<RuleFault> step(Time now);

  /// An actor who is driven keeps its role and its demeanour, but chooses no behaviour.
  void drive(Id<Actor> actor, bool is_driven);

  /// Sets a parameter of an actor's network, as a command would. False where the actor has no demeanour.
  bool adjust(Id<Actor> actor, const demeanour::Setting& setting);

  /// Of each term of an actor's network; none where it has no demeanour.
  std::span<const double> attitudes_of(Id<Actor> actor) const;

  /// The caller may empty the trace and the aftermath once it has read them.
  roles::Trace& trace() { return trace_; }
  Aftermath& aftermath() { return aftermath_; }

  std::optional<Id<roles::Behaviour>> last_chosen() const { return last_chosen_; }

  /// Everyone's profile with what commands have changed, as the text of a `.demeanour` file.
  std::string changed_profiles(demeanour::Layer into) const;

 private:
  struct Player {
    Id<Actor> actor;
    std::optional<roles::Mind> mind;
    std::optional<Conduct> conduct;
    std::optional<demeanour::Controller> controller;
    std::optional<DemeanourDirector> demeanour_director;
    std::optional<Id<Actor>> partner;
    Time last_exchange{};
    DemeanourDirector::Situation situation;
    std::vector<std::size_t> seen;
    bool is_driven = false;
  };

  void notice(const Sign& sign);
  void obey(Player& player, const std::string& text);
  void introduce(Player& sender, Player& receiver);
  void deliver_messages();
  void look_round(Player& player);
  std::optional<RuleFault> act(Player& player);
  DemeanourDirector::Situation situation_of(const Player& player) const;
  demeanour::Context context_of(const Player& player) const;
  void update_networks();
  void carry(Player& player);
  roles::TraceEntry& note(const Player& player, roles::Happening kind, std::string what);

  const Program& opening_;
  const Characters& characters_;
  TimelineEditor stage_;
  SignWatch signs_;
  roles::Trace trace_;
  Aftermath aftermath_;
  std::deque<Player> players_;  ///< By actor.
  std::optional<Id<roles::Behaviour>> last_chosen_;
};

}  // namespace troupe::characters
