#include "runtime/stage/gatherings/doorway.h"

#include "runtime/motion/preparing.h"

namespace troupe::gatherings {

bool Doorway::is_needed(Id<Actor> actor) const {
  const auto concerns_it = [&](const DeferredCues::Pending& each) {
    const auto* speech = std::get_if<SpeechAction>(&each.cue->action);
    return each.actor == actor || (speech != nullptr && std::ranges::count(speech->listeners, actor) > 0);
  };
  const Custody& custody = attendees_.editor.custody(actor);
  return custody.is_driven || custody.is_intent || custody.is_awaited ||
         std::ranges::any_of(deferred_.pending(), concerns_it);
}

void Doorway::follow(std::size_t person, Time now) {
  const auto found = absences_.find(person);
  if (found == absences_.end()) return;
  Absence& absence = found->second;
  const Id<Actor> actor = attendees_.actor_id(person);
  const Scenery* scenery = attendees_.program.scenery.get();
  const bool is_on_stage = attendees_.editor.is_present(actor);
  const bool has_joined = attendees_.is_present(person);
  if (absence == Absence::gone && has_joined) absence = Absence::returning;
  if (place_named(scenery, "door") == nullptr || (absence == Absence::leaving && has_joined)) {
    absences_.erase(found);
    return;
  }
  const Placement outside = entrance_of(nullptr, *scenery);
  const auto walk_to = [](const Vector2& spot) {
    return WalkAction{.goal = Target{Vector3(spot.x(), 0, spot.y())}};
  };
  if (absence == Absence::returning && !is_on_stage) {
    const Vector2 inside = place_named(scenery, "door")->stand.position;
    if (floor_.run_errand(actor, {PresenceAction{outside}, walk_to(inside)}, now, "come back"))
      absences_.erase(found);
  } else if (absence == Absence::leaving && floor_.still_from(actor.index) <= now + director_tick &&
             !is_needed(actor)) {
    // Where the door is blocked, it stays by it.
    absence = Absence::gone;
    if (!floor_.run_errand(actor, {walk_to(outside.position), PresenceAction()}, now, "leave"))
      absences_.erase(found);
  }
}

}  // namespace troupe::gatherings
