#include "runtime/stage/cue_writer.h"

#include "runtime/motion/plan.h"

namespace troupe {

Cue CueWriter::cue(Action action, Point own, Time time, std::string rule, Time travel) const {
  Cue made{.track = "auto " + std::string(track),
           .track_number = track_number,
           .action = std::move(action),
           .priority = priority,
           .reason = {.director = std::string(director), .rule = std::move(rule)}};
  made.phases = phases_of(made.action, library, travel);
  made.start = time - made.phases[own];
  made.end = time_of(made, Point::end);
  return made;
}

}  // namespace troupe
