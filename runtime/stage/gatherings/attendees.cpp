#include "runtime/stage/gatherings/attendees.h"

#include "runtime/motion/travel.h"

namespace troupe::gatherings {
namespace {

constexpr EnumNames<CueTrack, 7> layer_names = {
    {"steps", "attitude", "posture", "displays", "mood", "observation", "talk"}};

/// All are below a written cue's usual 1.
constexpr EnumArray<CueTrack, double, 7> layer_priorities = {{0.15, 0.05, 0.2, 0.3, 0.1, 0.1, 0.1}};

bool holds_up(const Cue& cue, const Actor& owner, const Actor& actor, Id<Actor> id) {
  const auto* speech = std::get_if<SpeechAction>(&cue.action);
  if (&owner == &actor) return speech != nullptr || may_travel(cue.action);
  return speech != nullptr && owner.has_body &&
         (speech->listeners.empty() || std::ranges::count(speech->listeners, id) > 0);
}

}  // namespace

Attendees::Attendees(const Program& scheduled)
    : program(scheduled),
      gathering(*scheduled.direction->gathering),
      group(scheduled.society->groups[gathering.group]),
      span{gathering.start,
           std::min(scheduled.duration,
                    gathering.length ? gathering.start + *gathering.length : scheduled.duration)},
      free_from(size(), gathering.start) {
  for (const Actor& owner : program.actors) {
    for (const Cue& cue : owner.cues) {
      first_track_ =
          std::max(first_track_, cue.track_number + 1 + static_cast<int>(dialogue::channel_names.size()));
      for (std::size_t person = 0; person < size(); ++person) {
        if (holds_up(cue, owner, actor(person), gathering.cast[person].actor))
          free_from[person] = std::max(free_from[person], cue.end);
      }
    }
  }
}

CueWriter Attendees::writer(CueTrack layer) const {
  return {program.library, "encounters", layer_names[layer], first_track_ + static_cast<int>(layer),
          layer_priorities[layer]};
}

}  // namespace troupe::gatherings
