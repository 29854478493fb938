#include "runtime/stage/redirection.h"

#include "runtime/motion/walking.h"
#include "runtime/program/adoption.h"
#include "runtime/stage/interruption.h"

namespace troupe {
namespace {

/// Metres. A look may have turned someone on the spot.
constexpr float farthest_from_plan = 0.3F;

bool follows(const Program& live, std::size_t index, const Redirection& redirection) {
  const Time from = redirection.from;
  const std::vector<Cue>& cues = live.actors[index].cues;
  const auto is_to_come = [&](const Cue& cue) { return is_of_gathering(cue) && cue.start >= from; };
  const auto leads_away = [&](const Cue& cue) {
    return cue.arrival.script > 0 && !is_of_gathering(cue) && is_travel(cue.action) && cue.end > from;
  };
  if (std::ranges::count_if(cues, is_to_come) !=
          std::ranges::count_if(redirection.before[index], is_to_come) ||
      std::ranges::any_of(cues, leads_away))
    return false;
  Actor planned = redirection.opening.actors[index];
  std::ranges::copy(redirection.before[index], std::back_inserter(planned.cues));
  const Vector2 meant = plan_travel(planned, redirection.opening.library).ground.place_at(from).position;
  const Vector2 actual = plan_travel(live.actors[index], live.library).ground.place_at(from).position;
  return (actual - meant).norm() < farthest_from_plan;
}

}  // namespace

bool is_of_gathering(const Cue& cue) { return cue.reason.director == "encounters"; }

bool can_change_at(const Program& live, Time shown, Time from) {
  return std::ranges::all_of(live.actors, [&](const Actor& actor) {
    return feet_committed_until(plan_travel(actor, live.library).travels, shown) < from;
  });
}

std::vector<Id<Actor>> followers_of(const Program& live, const Redirection& redirection) {
  std::vector<Id<Actor>> followers;
  for (Id<Actor> actor; actor.index < live.actors.size(); ++actor.index) {
    if (follows(live, actor.index, redirection)) followers.push_back(actor);
  }
  return followers;
}

std::vector<Cue> make_way(Program& live, Id<Actor> id, const Redirection& redirection) {
  const Time from = redirection.from;
  const std::vector<Cue>& after = redirection.after[id.index];
  Actor& actor = live.actors[id.index];
  std::erase_if(actor.cues, [&](const Cue& cue) { return is_of_gathering(cue) && cue.start >= from; });
  const TravelPlan plan = plan_travel(actor, live.library);
  for (std::size_t i = 0; i < actor.cues.size(); ++i) {
    Cue& cue = actor.cues[i];
    // A walk is decided whole before it starts, so one that is under way is the same in both.
    if (!is_of_gathering(cue) || cue.end <= from || is_travel(cue.action)) continue;
    const auto anew = std::ranges::find_if(
        after, [&](const Cue& other) { return other.start == cue.start && other.track == cue.track; });
    if (anew == after.end() || anew->end < cue.end)
      fade_out(cue, plan, i, from, anew != after.end() ? anew->end : from);
  }
  std::vector<Cue> added;
  Adoption adoption(redirection.opening.library, live.library);
  for (const Cue& cue : after) {
    if (cue.start >= from) adoption.adopt(added.emplace_back(cue).action);
  }
  std::ranges::stable_sort(added, {}, &Cue::start);
  return added;
}

}  // namespace troupe
