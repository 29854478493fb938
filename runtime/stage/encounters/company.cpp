#include "runtime/stage/encounters/company.h"

#include "runtime/motion/plan.h"

namespace troupe::encounters {
namespace {

constexpr EnumNames<Layer, 7> layer_names = {
    {"steps", "attitude", "posture", "displays", "mood", "observation", "talk"}};

/// All are below a written cue's usual 1.
constexpr EnumArray<Layer, double, 7> layer_priorities = {{0.15, 0.05, 0.2, 0.3, 0.1, 0.1, 0.1}};

bool holds_up(const Cue& cue, const Actor& owner, const Actor& actor, Id<Actor> id) {
  const auto* speech = std::get_if<SpeechAction>(&cue.action);
  if (&owner == &actor) return speech != nullptr || may_travel(cue.action);
  return speech != nullptr && (speech->listeners.empty() || std::ranges::count(speech->listeners, id) > 0);
}

}  // namespace

Company::Company(const Program& scheduled)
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
          std::max(first_track_, cue.track_number + 1 + static_cast<int>(acting::channel_names.size()));
      for (std::size_t person = 0; person < size(); ++person) {
        if (holds_up(cue, owner, actor(person), gathering.cast[person].actor))
          free_from[person] = std::max(free_from[person], cue.end);
      }
    }
  }
}

Cue Company::cue_for(Layer layer, Action action, Time start, std::string rule, Time travel) const {
  Cue cue{.track = "auto " + std::string(layer_names[layer]),
          .track_number = first_track_ + static_cast<int>(layer),
          .action = std::move(action),
          .priority = layer_priorities[layer],
          .start = start,
          .reason = {.director = "encounters", .rule = std::move(rule)}};
  cue.phases = phases_of(cue.action, program.library, travel);
  cue.end = time_of(cue, Point::end);
  return cue;
}

}  // namespace troupe::encounters
