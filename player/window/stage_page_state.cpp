#include "player/window/stage_page_state.h"

#include <fmt/core.h>

#include "player/window/widgets.h"
#include "runtime/base/text.h"

namespace troupe::window {

void StagePageState::refresh() {
  const std::shared_ptr<const preview::Playable> before = state.playable;
  state = show.state();
  if (!state.playable) return;
  if (actor.index >= program().actors.size()) actor = {};
  if (cue && cue_playable->edition != playable().edition) cue.reset();
  const bool has_joined = playable().user && !(before && before->user);
  if (has_joined) view_settings.shows_acts = true;
  if (has_joined || (!playable().cameras && !view_settings.orbit))
    view_settings.orbit = preview::Orbit::around(*playable().performance, state.live_time.value_or(now()));
  if (!plays_when_ready || state.awaited || is_live()) return;
  plays_when_ready = false;
  playback.head.fit(program().duration, playable().rate);
  if (now() + playable().rate.time_of(1) < program().duration) playback.head.play();
}

void StagePageState::attempt(decltype(preview::Trial::what) what) {
  // The picture is drawn ahead, and the directors need a moment.
  constexpr Time lead = std::chrono::milliseconds(250);
  if (const auto* act = std::get_if<preview::Acted>(&what)) {
    notices.push_back(fmt::format("{} goes to {}: {}", shown_name(program().actors[act->from.index]),
                                  act->to ? shown_name(program().actors[act->to->index]) : "everyone",
                                  lower_case(words_of(act->category))));
  } else if (!std::holds_alternative<preview::Sent>(what) && !std::holds_alternative<preview::Joined>(what)) {
    bring_into_view();
  }
  show.attempt(
      {std::min(now() + (playback.head.is_playing() ? lead : Time()), program().duration), std::move(what)});
  plays_when_ready = true;
}

void StagePageState::turn_to(std::size_t scene) {
  show.turn_to(scene);
  playback.head.pause();
  playback.head.seek(Time());
  view_settings.orbit.reset();
  plays_when_ready = true;
}

void StagePageState::bring_into_view() {
  constexpr Time watched_for = std::chrono::seconds(2);
  if (view_settings.orbit) return;
  for (const Time time : {now(), now() + watched_for}) {
    const Lens lens(playable().cameras->plan().camera_at(time));
    const std::optional<Vector2> face =
        lens.place_of(playable().performance->presence(actor.index).eyes_at(time));
    if (!face || std::abs(face->x()) > 0.75F || std::abs(face->y()) > 0.5F)
      view_settings.orbit = preview::Orbit::around(*playable().performance, now());
  }
}

preview::Orbit& StagePageState::orbit() {
  if (!view_settings.orbit) {
    const DrawnFrame* drawn_frame = playback.drawn_frame();
    view_settings.orbit = drawn_frame != nullptr ? preview::Orbit::from(drawn_frame->camera)
                                                 : preview::Orbit::around(*playable().performance, now());
  }
  return *view_settings.orbit;
}

void StagePageState::switch_camera() {
  if (view_settings.orbit && playable().cameras) {
    view_settings.orbit.reset();
  } else {
    view_settings.orbit = preview::Orbit::around(*playable().performance, now());
  }
}

void choose_actor(const char* name, StagePageState& page_state) {
  const std::vector<Actor>& cast = page_state.program().actors;
  std::size_t chosen = page_state.actor.index;
  if (choice(name, chosen, cast.size(), [&](std::size_t i) { return shown_name(cast[i]); }))
    page_state.actor = {static_cast<std::uint32_t>(chosen)};
}

}  // namespace troupe::window
