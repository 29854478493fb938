#include "compiler/bml/travel_fitting.h"

#include "runtime/schedule/schedule.h"

namespace troupe {
namespace {

Action at_speed(Action action, double speed) {
  std::visit(
      [&](auto& any) {
        if constexpr (requires { any.speed; }) any.speed = speed;
      },
      action);
  return action;
}

}  // namespace

Trip::Trip(Action action, Repertoire& repertoire)
    : lowering_(&repertoire.lowering),
      action_(std::move(action)),
      from_(repertoire.place),
      seated_(repertoire.seated) {
  std::tie(usual_length_, repertoire.place) = rehearse(action_);
  repertoire.seated = std::holds_alternative<SitAction>(action_);
}

// The scheduler knows the way around furniture, so it is given this one cue to time.
std::pair<Time, Placement> Trip::rehearse(const Action& action) const {
  Script script{lowering_->draft.program};
  script.constraints.resize(script.program.actors.size());
  const std::uint32_t index = lowering_->actor.index;
  Actor& actor = script.program.actors[index];
  if (const std::optional<Path>& avatar = lowering_->options.avatar)
    actor.avatar = lowering_->assets.avatar_at(*avatar, lowering_->options.bones, {});
  script.program.library.avatars = lowering_->assets.library().avatars;
  actor.start = from_;
  actor.seated = seated_ ? std::optional(actor.seated.value_or(SitAction())) : std::nullopt;
  actor.cues = {{.action = action}};
  script.constraints[index].emplace_back();
  const Schedule solved = schedule(script);
  return {script.program.actors[index].cues[0].phases[Point::end], solved.travels[index][0].arrival};
}

std::pair<Action, Time> Trip::fitted(Time length) const {
  if (length == usual_length_ || length <= Time()) return {action_, usual_length_};
  constexpr int halvings = 16;
  double slow = 1.0 / 16;
  double fast = 16;
  for (int i = 0; i < halvings; ++i) {
    const double speed = std::sqrt(slow * fast);
    (rehearse(at_speed(action_, speed)).first <= length ? fast : slow) = speed;
  }
  const Action action = at_speed(action_, fast);
  return {action, rehearse(action).first};
}

}  // namespace troupe
