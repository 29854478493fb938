#pragma once

#include "compiler/draft/draft.h"
#include "compiler/draft/front_end.h"
#include "runtime/program/film.h"

namespace troupe {

/// A scene or a card of a film, before it is compiled.
struct OutlinedScene {
  XmlElement scene;  ///< With all that it takes from the film.
  std::string title;
  Transition transition = Transition::cut;
};

/// Reads the scenes that a checked `<Film>` names, and gives each a name of its own.
std::vector<OutlinedScene> outline_of(const XmlElement& film, const FrontEnd& front_end);

/// Lowers one of them with the film's cast. `actors` are those that any scene declares.
std::optional<Draft> lower_film_scene(const XmlElement& scene, const XmlElement& film,
                                      std::span<const XmlElement> actors, const FrontEnd& front_end);

/// Puts compiled scenes together, with the film's own music and sounds.
Program assemble_film(const XmlElement& root, Film film, const FrontEnd& front_end);

}  // namespace troupe
