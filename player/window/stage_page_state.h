#pragma once

#include "player/film/overlay.h"
#include "player/window/playback.h"

namespace troupe::window {

/// What all the parts of the stage's page share.
struct StagePageState {
  StagePageState(preview::Show& shown, SoundOutput* sound) : show(shown), playback(sound) {}

  const preview::Playable& playable() const { return *state.playable; }
  const Program& program() const { return state.playable->program(); }
  Time now() const { return playback.head.position(); }
  bool is_live() const { return state.live_time.has_value(); }

  /// Takes up the show's latest state.
  void refresh();

  /// Makes a trial at the playhead, and plays on to show it.
  void attempt(decltype(preview::Trial::what) what);

  /// Plays a scene of a film from its start.
  void turn_to(std::size_t scene);

  /// Switches to the orbit camera if the chosen actor is out of the picture.
  void bring_into_view();

  /// The orbit camera. If the performance's own cameras were in use, it takes over from their present view.
  preview::Orbit& orbit();
  void switch_camera();

  preview::Show& show;
  preview::ShowState state;
  Playback playback;
  ViewSettings view_settings;
  Id<Actor> actor;         ///< Who is to try things, or whom the user's member addresses.
  std::optional<Cue> cue;  ///< The chosen one, which outlasts a live stage's memory of it.
  std::shared_ptr<const preview::Playable> cue_playable;
  Id<Actor> cue_actor;
  std::vector<std::string> notices;
  bool has_new_cue = false;
  bool plays_when_ready = false;
};

/// Draws a list from which the user chooses `page_state.actor`.
void choose_actor(const char* name, StagePageState& page_state);

}  // namespace troupe::window
