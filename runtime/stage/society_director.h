#pragma once

#include "runtime/stage/characters/director.h"
#include "runtime/stage/deferred_cues.h"
#include "runtime/stage/gatherings/director.h"

namespace troupe {

/// Whether a program has characters or gatherings, who decide as the scene goes on.
bool has_deciders(const Program& program);
/// Null where the program has no characters.
const Characters* characters_of(const Program& program);
/// The first; null where the program has none.
const Gathering* gathering_of(const Program& program);

struct SocietyOptions {
  Time end_time = Time::max();  ///< No line of a role runs past it.
  bool is_live = false;         ///< Gatherings speak aloud, as on a live stage.
  bool is_mute = false;         ///< Gatherings only move their lips.
  social::GroupEngine* engine =
      nullptr;  ///< Of the first gathering, where the caller runs it as a group too.
};

/// Runs all who decide for themselves on one clock, a tick at a time: characters, and the members of
/// gatherings. It tells each of what the others do, and adds the author's cues that had to wait for them.
class SocietyDirector {
 public:
  /// `opening` must outlive the director. The venue's timeline has none of its deferred cues.
  SocietyDirector(const Program& opening, Venue& venue, const Voices& voices, const SocietyOptions& options);
  SocietyDirector(const SocietyDirector&) = delete;
  SocietyDirector& operator=(const SocietyDirector&) = delete;

  /// An actor whose rules loop without end is reported, and no longer acts on its roles.
  std::optional<characters::RuleFault> step(Time now);
  /// An actor who is driven keeps its role, its demeanour and its place in a gathering, but chooses nothing.
  void drive(Id<Actor> actor, bool is_driven);

  /// Null where there are none.
  characters::Director* characters() { return characters_ ? &*characters_ : nullptr; }
  std::deque<gatherings::Director>& gatherings() { return gatherings_; }
  /// Null where the actor is in none.
  gatherings::Director* gathering_with(Id<Actor> actor);
  TimelineEditor& editor() { return editor_; }
  const DeferredCues& deferred() const { return deferred_; }
  /// The caller may empty it once it has read it.
  roles::Trace& trace() { return trace_; }

 private:
  void hand_over_acts();

  TimelineEditor editor_;
  DeferredCues deferred_;
  StimulusWatch stimuli_;
  roles::Trace trace_;
  std::optional<characters::Director> characters_;
  std::deque<social::GroupEngine> engines_;
  std::deque<gatherings::Director> gatherings_;
};

}  // namespace troupe
