#include "runtime/program/gathering_cues.h"

namespace troupe {

Foreground::Foreground(const Program& program) {
  std::vector<Interval> lines;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (std::holds_alternative<SpeechAction>(cue.action) && !is_of_gathering(cue))
        lines.push_back({cue.start, cue.end});
    }
  }
  lines_ = IntervalIndex(lines);
}

bool Foreground::drowns(const Cue& cue) const {
  constexpr int fifths = 5;
  bool is_drowned = false;
  for (int i = 1; i < fifths && is_of_gathering(cue); ++i)
    lines_.for_each_at(cue.start + (cue.end - cue.start) * i / fifths,
                       [&](std::size_t) { is_drowned = true; });
  return is_drowned;
}

}  // namespace troupe
