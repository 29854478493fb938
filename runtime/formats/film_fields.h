#pragma once

#include "runtime/formats/scenery_fields.h"
#include "runtime/program/film.h"

namespace troupe::program_fields {

constexpr const auto& names_of(Transition) { return transition_names; }

void fields(auto& io, Is<SoundCue> auto& sound) {
  io("recording", sound.recording);
  optional_field(io, "music", sound.is_music);
  io("start", sound.start);
  io("end", sound.end);
  io("volume", sound.decibels, {-40, 12});
}

void fields(auto& io, Is<Caption> auto& caption) {
  io("on", caption.on);
  io("text", caption.text);
  io("start", caption.start);
  io("end", caption.end);
}

void fields(auto& io, Is<Card> auto& card) {
  io("title", card.title);
  io("text", card.text);
  io("image", card.image);
  io("background", card.background);
}

void fields(auto& io, Is<Finishing> auto& finishing) {
  io("sounds", finishing.sounds);
  io("captions", finishing.captions);
  io("logo", finishing.logo);
  io("card", finishing.card);
  io("foley", finishing.has_foley);
}

/// Its program is a whole one, with a library and a cast of its own.
void fields(auto& io, Is<FilmScene> auto& scene) {
  io("title", scene.title);
  io("transition", scene.transition);
  io("program", scene.program);
}

void fields(auto& io, Is<Film> auto& film) {
  io("scenes", film.scenes);
  io("fades_out", film.fades_out);
  io.require(!film.scenes.empty(), "a film needs a scene");
}

}  // namespace troupe::program_fields
