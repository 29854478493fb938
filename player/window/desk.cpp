#include "player/window/desk.h"

#include <fmt/core.h>

#include "player/window/widgets.h"
#include "runtime/base/text.h"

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
  if (const auto* act = std::get_if<preview::Acted>(&what)) {
    notices.push_back(fmt::format("{} goes to {}: {}", shown_name(program().actors[act->from.index]),
                                  act->to ? shown_name(program().actors[act->to->index]) : "everyone",
                                  lower_case(words_of(act->category))));
  } else if (!std::holds_alternative<preview::Sent>(what)) {
    bring_into_view();
  }
  show.attempt(
      {std::min(now() + (playback.head.is_playing() ? lead : Time()), program().duration), std::move(what)});
  plays_when_ready = true;
}

void Desk::bring_into_view() {
  constexpr Time watched_for = std::chrono::seconds(2);
  if (sight.orbit) return;
  for (const Time time : {now(), now() + watched_for}) {
    const preview::Lens lens(reel().cameras->framing().camera_at(time));
    const std::optional<Vector2> face =
        lens.place_of(reel().performance->presence(actor.index).eyes_at(time));
    if (!face || std::abs(face->x()) > 0.75F || std::abs(face->y()) > 0.5F)
      sight.orbit = preview::Orbit::around(*reel().performance, now());
  }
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

void choose_actor(const char* name, Desk& desk) {
  const std::vector<Actor>& cast = desk.program().actors;
  std::size_t chosen = desk.actor.index;
  if (choice(name, chosen, cast.size(), [&](std::size_t i) { return shown_name(cast[i]); }))
    desk.actor = {static_cast<std::uint32_t>(chosen)};
}

}  // namespace troupe::window
