#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// The id of the voice that has no body, unless an actor takes it.
inline constexpr std::string_view narrator_id = "narrator";

/// The actors who have bodies, which is all but a narrator.
inline std::vector<Id<Actor>> cast_of(const Program& program) {
  std::vector<Id<Actor>> cast;
  for (Id<Actor> id; id.index < program.actors.size(); ++id.index) {
    if (program.actors[id.index].has_body) cast.push_back(id);
  }
  return cast;
}

}  // namespace troupe
