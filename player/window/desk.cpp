#include "player/window/desk.h"

#include "player/window/widgets.h"

namespace troupe::window {

void Desk::refresh() {
  const std::shared_ptr<const preview::Reel> before = state.reel;
  state = show.state();
  if (!state.reel) return;
  if (actor.index >= program().actors.size()) actor = {};
  if (cue && cue_reel->edition != reel().edition) cue.reset();
  const bool has_joined = reel().user && !(before && before->user);
  if (has_joined) sight.shows_acts = true;
  if (has_joined || (!reel().cameras && !sight.orbit))
    sight.orbit = preview::Orbit::around(*reel().performance, state.live_time.value_or(now()));
  if (!plays_when_ready || state.awaited || is_live()) return;
  plays_when_ready = false;
  playback.head.fit(program().duration, reel().rate);
  if (now() + reel().rate.time_of(1) < program().duration) playback.head.play();
}

void Desk::attempt(decltype(preview::Trial::what) what) {
  // The picture is drawn ahead, and the directors need a moment.
  constexpr Time lead = std::chrono::milliseconds(250);
  show.attempt(
      {std::min(now() + (playback.head.is_playing() ? lead : Time()), program().duration), std::move(what)});
  plays_when_ready = true;
}

preview::Orbit& Desk::orbit() {
  if (!sight.orbit) {
    const Slide* slide = playback.slide();
    sight.orbit = slide != nullptr ? preview::Orbit::from(slide->camera)
                                   : preview::Orbit::around(*reel().performance, now());
  }
  return *sight.orbit;
}

void Desk::switch_camera() {
  if (sight.orbit && reel().cameras) {
    sight.orbit.reset();
  } else {
    sight.orbit = preview::Orbit::around(*reel().performance, now());
  }
}

const std::string& shown_name(const Actor& actor) { return actor.name.empty() ? actor.id : actor.name; }

void choose_actor(const char* name, Desk& desk) {
  const std::vector<Actor>& cast = desk.program().actors;
  std::size_t chosen = desk.actor.index;
  if (choice(name, chosen, cast.size(), [&](std::size_t i) { return shown_name(cast[i]); }))
    desk.actor = {static_cast<std::uint32_t>(chosen)};
}

}  // namespace troupe::window
